//! One action, played in every lane. Compare `shodra/moves.rs`.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::{
    greedy,
    links::{CELLS, HOPS, LINKS, PLACINGS, STAY, STEPS, for_each_group},
    points::{ByPoint, Points},
};
use crate::{
    base::bits,
    game::{
        Side,
        kernel::{
            Board, Counts,
            vector::{Each, Mask, all, count, ones, only, set},
        },
    },
    shodra::{
        BougeShodra, State,
        board::{EVERY_POINT, TRAPS},
        rules::{BULLS, STONES},
    },
};

pub(super) struct Rules<S: Simd> {
    pub simd: S,
    pub greedy: [bool; 2],
}

/// Who moves at a step of the cycle, and the groups of that side's moves.
#[inline(always)]
fn turn(step: usize) -> (Side, Range<usize>) {
    if step.is_multiple_of(2) {
        (STONES, PLACINGS.start..STEPS.end)
    } else {
        (BULLS, STEPS.start..HOPS.end)
    }
}

impl<S: Simd> Points<S> {
    pub fn new(simd: S, game: &BougeShodra, state: &State) -> Self {
        let spread = |points: u64| {
            ByPoint(std::array::from_fn(|point| all(simd, -((points >> point & 1) as i8))))
        };
        let zero = all(simd, 0);
        Points {
            bulls: spread(state.bulls),
            stones: spread(state.stones),
            empty: spread(state.empty()),
            hand: all(simd, state.hand as i8),
            to_take: all(simd, (game.stones_to_take - state.taken) as i8),
            is_shut_in: Mask::<S>::splat(simd, false),
            listed: [zero; STAY],
            sizes: [zero; STAY],
            hops: zero,
            passes: zero,
        }
    }

    /// The group of the listed move that has `rank` smaller ones, and its place in the group.
    #[inline(always)]
    fn find(&self, simd: S, groups: Range<usize>, mut rank: Each<S>) -> (Each<S>, Each<S>) {
        let mut group = all(simd, groups.start as i8 - 1);
        let [mut moves, mut within, mut place] = [all(simd, 0); 3];
        for (&listed, &size) in self.listed[groups.clone()].iter().zip(&self.sizes[groups]) {
            let reaches = rank.simd_gt(-1);
            group += ones::<S>(reaches);
            set::<S>(&mut moves, reaches, listed);
            set::<S>(&mut within, reaches, rank);
            rank -= size;
        }
        for bit in 0..7 {
            within -= ones::<S>((moves & (1 << bit)).simd_ne(0));
            place += ones::<S>(within.simd_gt(-1));
        }
        (moves.simd_eq(0).select(all(simd, STAY as i8), group), place)
    }
}

impl<S: Simd> Board<S> for Points<S> {
    type Rules = Rules<S>;

    #[inline(always)]
    fn list(&mut self, rules: &Rules<S>, step: usize, _: &[Each<S>]) -> Each<S> {
        let ((side, groups), zero) = (turn(step), all(rules.simd, 0));
        let (mine, places) = match side {
            BULLS => (&self.bulls, zero.simd_ne(0)),
            STONES => (&self.stones, self.hand.simd_ne(0)),
        };
        // Doubling makes room for the next bit, and a truth is -1.
        for_each_group!(group in STEPS => {
            let mut legal = zero;
            for link in LINKS[group].iter().rev() {
                legal = legal + legal - (mine[link.from] & self.empty[link.to]);
            }
            self.listed[group] = only::<S>(!places, legal);
        });
        if side == STONES {
            for_each_group!(group in PLACINGS => {
                let mut legal = zero;
                for link in LINKS[group].iter().rev() {
                    legal = legal + legal - self.empty[link.to];
                }
                self.listed[group] = only::<S>(places, legal);
            });
        } else {
            for_each_group!(group in HOPS => {
                let mut legal = zero;
                for link in LINKS[group].iter().rev() {
                    let hops = mine[link.from] & self.stones[link.over] & self.empty[link.to];
                    legal = legal + legal - hops;
                }
                self.listed[group] = legal;
            });
        }
        if rules.greedy[side.index()] {
            greedy::keep_the_best(self, rules.simd, side, groups.clone());
        }

        let mut listed = zero;
        for group in groups {
            self.sizes[group] = self.listed[group].count_ones();
            listed += self.sizes[group];
        }
        if side == BULLS {
            // After their own move they can always step back, so an idle lane is never shut in.
            self.is_shut_in = listed.simd_eq(0);
        }
        listed
    }

    #[inline(always)]
    fn play(&mut self, rules: &Rules<S>, step: usize, rank: Each<S>, playing: Mask<S>) {
        let (side, groups) = turn(step);
        let (group, place) = self.find(rules.simd, groups, rank);
        self.passes += ones::<S>(playing & group.simd_eq(STAY as i8));
        let group = playing.select(group, all(rules.simd, STAY as i8));
        let hops = ones::<S>(group.simd_ge(HOPS.start as i8) & group.simd_ne(STAY as i8));
        self.hand -= ones::<S>(group.simd_lt(PLACINGS.end as i8));
        self.to_take -= hops;
        self.hops += hops;

        // A move touches three points, so it is cheaper lane by lane than point by point.
        for lane in 0..Each::<S>::LEN {
            let link = LINKS[group[lane] as usize][place[lane] as usize % 8];
            let mine = if side == BULLS { &mut self.bulls } else { &mut self.stones };
            (mine[link.from][lane], self.empty[link.from][lane]) = (0, -1);
            (mine[link.to][lane], self.empty[link.to][lane]) = (-1, 0);
            if side == BULLS {
                (self.stones[link.over][lane], self.empty[link.over][lane]) = (0, -1);
            }
        }
    }

    #[inline(always)]
    fn is_over(&self, _: &Rules<S>) -> Mask<S> {
        self.to_take.simd_eq(0) | self.is_shut_in
    }

    #[inline(always)]
    fn endings(&self, rules: &Rules<S>) -> Each<S> {
        let mut outside_the_traps = all(rules.simd, 0);
        for point in bits(EVERY_POINT & !TRAPS) {
            outside_the_traps |= self.bulls[point];
        }
        ones::<S>(self.to_take.simd_eq(0)) | only::<S>(self.is_shut_in, !outside_the_traps & 4 | 2)
    }

    #[inline(always)]
    fn counts(&self, lane: usize) -> Counts {
        let (catches, passes) = (count::<S>(&self.hops, lane), count::<S>(&self.passes, lane));
        Counts { catches, passes, ..Counts::default() }
    }

    #[inline(always)]
    fn clear_counts(&mut self, lanes: Mask<S>) {
        self.hops = only::<S>(!lanes, self.hops);
        self.passes = only::<S>(!lanes, self.passes);
    }

    #[inline(always)]
    fn restart(&mut self, _: &Rules<S>, start: &Self, lanes: Mask<S>) {
        if !lanes.any_true() {
            return;
        }
        for point in 0..CELLS {
            set::<S>(&mut self.bulls[point], lanes, start.bulls[point]);
            set::<S>(&mut self.stones[point], lanes, start.stones[point]);
            set::<S>(&mut self.empty[point], lanes, start.empty[point]);
        }
        set::<S>(&mut self.hand, lanes, start.hand);
        set::<S>(&mut self.to_take, lanes, start.to_take);
        self.is_shut_in &= !lanes;
    }
}
