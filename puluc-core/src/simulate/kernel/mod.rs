//! Random play of two-sided Puluc with one game in each byte of a vector.
//!
//! It is written once for all widths. `step` restates the rules, `draws` the random streams, and
//! `lanes` keeps the vectors full. Tests hold it equal to the scalar path, game for game.
//! Everything below the dispatch is `#[inline(always)]`, so that it is compiled for the
//! instructions that the dispatch enables.

mod draws;
mod lanes;
mod step;

use fearless_simd::{Level, Simd, dispatch};

use super::{job::Job, tally::Tally};
use crate::{
    base::spelling,
    error::RunError,
    puluc::{OnRoad, Puluc},
};

/// The instructions that random play of two-sided Puluc runs on. All play the same games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kernel {
    /// 64 games in step, on x86 from Ice Lake and Zen 4.
    Avx512,
    /// 32 games in step, on x86.
    Avx2,
    /// 16 games in step, on what every CPU of the target has, such as SSE2 or NEON.
    Portable,
    /// One game at a time.
    Scalar,
}

impl Kernel {
    /// The kernels that this CPU can run, fastest first.
    pub fn supported() -> impl Iterator<Item = Kernel> {
        let all = [Kernel::Avx512, Kernel::Avx2, Kernel::Portable, Kernel::Scalar];
        all.into_iter().filter(|&kernel| kernel == Kernel::Scalar || kernel.level().is_some())
    }

    /// The fastest kernel that this CPU can run, and the default.
    pub fn best() -> Kernel {
        Kernel::supported().next().unwrap_or(Kernel::Scalar)
    }

    /// `avx512`, `avx2`, `portable` or `scalar`.
    pub fn name(self) -> &'static str {
        match self {
            Kernel::Avx512 => "avx512",
            Kernel::Avx2 => "avx2",
            Kernel::Portable => "portable",
            Kernel::Scalar => "scalar",
        }
    }

    fn level(self) -> Option<Level> {
        match self {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Kernel::Avx512 => Level::new().as_avx512().map(Simd::level),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Kernel::Avx2 => Level::new().as_avx2().map(Simd::level),
            // The kernel finds a game's byte within wider lanes in little-endian order.
            Kernel::Portable if cfg!(target_endian = "little") => Some(Level::baseline()),
            _ => None,
        }
    }

    /// The vector instructions to use, if any. Refuses those that the CPU lacks.
    pub(super) fn prepare(self) -> Result<Option<Level>, RunError> {
        let level = self.level();
        if level.is_none() && self != Kernel::Scalar {
            let names: Vec<&str> = Kernel::supported().map(Kernel::name).collect();
            let (name, others) = (self.name(), spelling::one_of(&names));
            return Err(RunError::Invalid(format!("this CPU cannot run {name}; use {others}")));
        }
        Ok(level)
    }
}

/// The most piles that a side can own. The kernel keeps a slot for each.
fn slots(rules: &Puluc) -> u8 {
    if rules.on_road == OnRoad::One { 1 } else { rules.counters }
}

pub(super) fn covers(rules: &Puluc) -> bool {
    slots(rules) <= 7
}

pub(super) fn play(
    level: Level,
    rules: &Puluc,
    job: &Job<'_>,
    tally: &mut Tally,
) -> Result<(), RunError> {
    let play = match slots(rules) {
        1 => play_in_slots::<1>,
        2 => play_in_slots::<2>,
        3 => play_in_slots::<3>,
        4 => play_in_slots::<4>,
        5 => play_in_slots::<5>,
        6 => play_in_slots::<6>,
        _ => play_in_slots::<7>,
    };
    play(level, rules, job, tally)
}

fn play_in_slots<const N: usize>(
    level: Level,
    rules: &Puluc,
    job: &Job<'_>,
    tally: &mut Tally,
) -> Result<(), RunError> {
    dispatch!(level, simd => lanes::play::<_, N>(simd, rules, job, tally))
}
