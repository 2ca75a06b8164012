//! The random streams of `rng.rs`, for every lane.
//!
//! Four vectors of 32-bit words serve one vector of bytes: word `j` of vector `r` belongs to lane
//! `4j + r`. So words narrow to halves and to bytes by shifts, and never cross lanes.

use fearless_simd::{i8x16, prelude::*};

use super::step::Each;
use crate::{base::rng::Purpose, game::Corn};

/// The 16-bit leads of a draw: those of the even lanes, and those of the odd.
pub(super) type Leads<S> = [<S as Simd>::u16s; 2];

/// Works out a draw in full where its lead leaves it in doubt: `(lane, purpose, lead, bound)`.
pub(super) trait Settle: Fn(usize, Purpose, u16, u32) -> u32 {}
impl<F: Fn(usize, Purpose, u16, u32) -> u32> Settle for F {}

/// A xoshiro128++ generator for each lane.
#[derive(Clone, Copy)]
pub(super) struct Generators<S: Simd>([[S::u32s; 4]; 4]);

impl<S: Simd> Generators<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Generators([[S::u32s::splat(simd, 0); 4]; 4])
    }

    #[inline(always)]
    pub fn start(&mut self, lane: usize, state: [u32; 4]) {
        for (words, word) in self.0[lane % 4].iter_mut().zip(state) {
            words[lane / 4] = word;
        }
    }

    /// The leads of the next throw, and of the next choice.
    #[inline(always)]
    pub fn leads(&mut self) -> (Leads<S>, Leads<S>) {
        let [a, b, c, d] = &mut self.0;
        let [a, b, c, d] = [word::<S>(a), word::<S>(b), word::<S>(c), word::<S>(d)];
        let high = [(a >> 16 | c & 0xffff_0000).bitcast(), (b >> 16 | d & 0xffff_0000).bitcast()];
        let low = [(a & 0xffff | c << 16).bitcast(), (b & 0xffff | d << 16).bitcast()];
        (high, low)
    }
}

#[inline(always)]
fn word<S: Simd>(state: &mut [S::u32s; 4]) -> S::u32s {
    let [a, b, c, d] = *state;
    *state = [a ^ b ^ d, a ^ b ^ c, a ^ c ^ b << 9, rotate::<S>(b ^ d, 11)];
    rotate::<S>(a + d, 7) + a
}

#[inline(always)]
fn rotate<S: Simd>(words: S::u32s, by: u32) -> S::u32s {
    words << by | words >> (32 - by)
}

/// The corn, as tables for turning leads into throws.
pub(super) struct CornTables<S: Simd> {
    corn: Corn,
    /// The throw for each sixteenth of the chances, if the weights fall into sixteenths.
    by_sixteenths: Option<Each<S>>,
    by_black_faces: Each<S>,
    /// The leads at which one more face is black.
    bounds: [u16; 4],
}

impl<S: Simd> CornTables<S> {
    #[inline(always)]
    pub fn new(simd: S, corn: Corn) -> Self {
        let (total, weights) = (corn.total_weight(), corn.weights());
        let sixteenths = i8x16::from_fn(simd, |n| corn.sixteenths[n] as i8);
        let faces = i8x16::from_fn(simd, |n| corn.throws()[n.min(4)] as i8);
        let in_sixteenths = !corn.sixteenths.contains(&0);
        CornTables {
            corn,
            by_sixteenths: in_sixteenths.then_some(Each::<S>::block_splat(sixteenths)),
            by_black_faces: Each::<S>::block_splat(faces),
            bounds: [1, 2, 3, 4].map(|n| ((weights[..n].iter().sum::<u32>() << 16) / total) as u16),
        }
    }

    #[inline(always)]
    pub fn throws(&self, leads: Leads<S>, settle: impl Settle) -> Each<S> {
        if let Some(table) = self.by_sixteenths {
            return table
                .swizzle_dyn_within_blocks(weave::<S>(leads[0] >> 12, leads[1] >> 12).to_bytes());
        }
        let mut black = [S::u16s::splat(leads[0].token(), 0); 2];
        let mut doubt = S::mask16s::splat(leads[0].token(), false);
        for bound in self.bounds {
            for half in 0..2 {
                black[half] += leads[half].saturating_sub(bound).min(1);
                doubt |= leads[half].simd_eq(bound);
            }
        }
        let black = weave::<S>(black[0], black[1]);
        let mut throws = self.by_black_faces.swizzle_dyn_within_blocks(black.to_bytes());
        if doubt.any_true() {
            throws = settle_lanes::<S>(throws, leads, doubt, |lane, lead| {
                self.corn.throw(settle(lane, Purpose::Throw, lead, self.corn.total_weight())) as i8
            });
        }
        throws
    }
}

/// A number below each lane's `count`, which is at most 8. A count of 0 gives 0.
#[inline(always)]
pub(super) fn below<S: Simd>(leads: Leads<S>, count: Each<S>, settle: impl Settle) -> Each<S> {
    // Thirteen bits of the lead times the count fit in sixteen.
    let pairs: S::u16s = count.bitcast();
    let counts = [pairs & 0xff, pairs >> 8];
    let scaled = [(leads[0] >> 3) * counts[0], (leads[1] >> 3) * counts[1]];
    let picks = weave::<S>(scaled[0] >> 13, scaled[1] >> 13);
    let reach = ((scaled[0] & 0x1fff) + counts[0])
        .cast_signed()
        .max(((scaled[1] & 0x1fff) + counts[1]).cast_signed());
    let doubt = reach.simd_gt(0x2000);
    if doubt.any_true() {
        return settle_lanes::<S>(picks, leads, doubt, |lane, lead| {
            settle(lane, Purpose::Choice, lead, count[lane] as u32) as i8
        });
    }
    picks
}

/// Small numbers of the even and the odd lanes, as bytes.
#[inline(always)]
fn weave<S: Simd>(even: S::u16s, odd: S::u16s) -> Each<S> {
    (even | odd << 8).bitcast()
}

/// Replaces both lanes of each pair in `doubt` with the `exact` result for its lead.
#[inline(always)]
fn settle_lanes<S: Simd>(
    mut results: Each<S>,
    leads: Leads<S>,
    doubt: S::mask16s,
    exact: impl Fn(usize, u16) -> i8,
) -> Each<S> {
    for pair in crate::base::bits(doubt.to_bitmask()).map(usize::from) {
        for (lane, leads) in (2 * pair..).zip(leads) {
            results[lane] = exact(lane, leads[pair]);
        }
    }
    results
}
