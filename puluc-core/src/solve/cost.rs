//! What a table will cost, worked out before any of it is built.

use super::{graph::SINKS, order::Entry};
use crate::{
    error::RunError,
    puluc::{FarEnd, house::House},
    run::memory::{address_space, available_memory, in_units},
    table::index::Plan,
};

/// The most rows in a table, since links are 32 bits.
const MAX_ROWS: u128 = u32::MAX as u128;
/// The address space that is left alone, and that a new thread takes.
const HEADROOM: u64 = 16 << 20;
const STACK: u64 = 3 << 20;
/// One thread's time for each position and possible throw, measured on an AMD EPYC (Zen 3).
const SECONDS_A_THROW: f64 = 2.5e-7;

/// What solving would take.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The positions in the table. This is exact.
    pub num_states: u128,
    /// The most memory in use at once.
    pub bytes: u128,
    /// The time on a recent desktop core for each thread. Expect it to be within a few times.
    pub seconds: f64,
}

/// What is kept beside the table.
#[derive(Clone, Copy)]
pub(super) enum Extras {
    None,
    /// Every node, with the policies of so many agents, and for a best response their values.
    Agents {
        policies: usize,
        replies: bool,
    },
}

pub(super) fn of(plan: &Plan, extras: Extras, threads: usize) -> Estimate {
    let ((lineups, positions), views) = (plan.totals(), plan.views() as u128);
    let (cells, throws) =
        (u128::from(plan.game.throws_per_turn), plan.game.corn.outcomes().count() as u128);
    let sizes = || {
        (0..=plan.census.most_piles)
            .map(|piles| (u128::from(piles), plan.spaces.width(piles) as u128))
    };
    let motions = if plan.game.road.carries_home() { 2 } else { 3 };

    let table = 8
        * cells
        * (views * positions + SINKS as u128 * sizes().map(|(_, width)| width).max().unwrap_or(1));
    let routes: u128 = sizes()
        .map(|(piles, width)| 4 * width * (1 + views * throws * (1 + motions * piles)))
        .sum();
    let order = 2 * size_of::<Entry>() as u128 * lineups;
    let decisions = positions * cells * throws;
    // A family is copied while it is worked on, and the largest can be most of a table.
    let (family_lineups, family) = largest_family(plan);
    let nodes = if plan.game.house.stacks() { 1024 * views * family_lineups } else { 0 };
    let copies = (20 * cells * views * family).min(2 * table) + nodes;
    let extras = copies
        + match extras {
            Extras::None => table / 16,
            Extras::Agents { policies, replies } => {
                1024 * lineups + decisions * (2 * policies as u128 + 4 * u128::from(replies))
            }
        };
    // Counters that go back to hand make larger families, which take more sweeps.
    let effort = if plan.game.road.far_end == FarEnd::Loop { 1.0 } else { 1.5 };
    let effort = effort * if plan.game.house == House::NONE { 1.0 } else { 3.0 };
    Estimate {
        num_states: views * positions,
        bytes: table + routes + order + plan.census.ranking_bytes() as u128 + extras + (4 << 20),
        seconds: (views * positions * throws) as f64 * effort * SECONDS_A_THROW / threads as f64,
    }
}

/// At least the line-ups and the positions of the largest family. No counter is lost in it, and
/// unless piles split, none is captive.
fn largest_family(plan: &Plan) -> (u128, u128) {
    let (counters, house) = (plan.game.counters, plan.game.house);
    let headings = 1 + u128::from(plan.game.road.far_end == FarEnd::Bounce);
    // The ways to give so many of a side's piles their heights.
    let heights = |piles: u8| match house.stacks() {
        true => choose(counters, piles),
        false => (piles <= counters).into(),
    };
    let lineups = |piles: u8| {
        if house.splits() {
            return plan.census.count([counters; 2], piles);
        }
        let orders =
            (0..=piles).map(|own| choose(piles, own) * heights(own) * heights(piles - own));
        orders.sum::<u128>() * headings.pow(piles.into())
    };
    (0..=plan.census.most_piles).fold((0, 0), |(all, positions), piles| {
        (all + lineups(piles), positions + lineups(piles) * plan.spaces.width(piles) as u128)
    })
}

fn choose(all: u8, some: u8) -> u128 {
    (0..some).fold(1, |ways, at| ways * u128::from(all.saturating_sub(at)) / u128::from(at + 1))
}

/// Refuses what cannot fit, and otherwise gives the bytes to spare.
pub(super) fn admit(
    estimate: &Estimate,
    max_memory: Option<u64>,
    new_threads: usize,
) -> Result<u64, RunError> {
    let asked = match max_memory {
        Some(limit) => (limit, "max_memory"),
        None => (available_memory(), "the memory available"),
    };
    // Past this limit even a small allocation fails, and that would abort. So keep clear of it.
    let room = address_space().saturating_sub(HEADROOM + STACK * new_threads as u64);
    let (limit, source) = if room < asked.0 { (room, "the address space left") } else { asked };
    let Estimate { num_states, bytes, .. } = *estimate;
    let size = format!(
        "these rules have {:.2e} positions, which need {}",
        num_states as f64,
        in_units(bytes)
    );
    if bytes > limit.into() {
        Err(RunError::TooLarge(format!(
            "{size}; the limit is {} ({source})",
            in_units(limit.into())
        )))
    } else if num_states > MAX_ROWS * 15 / 16 {
        Err(RunError::TooLarge(format!("{size}; the limit is 4.0e9 positions")))
    } else {
        Ok(limit - bytes as u64)
    }
}
