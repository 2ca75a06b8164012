//! One throw, played in every lane. Compare `puluc/moves.rs`.
//!
//! Each side has `N` slots for piles. A slot's `at` is the pile's distance, negative if it heads
//! home, so that every move adds the throw. An empty slot is at 0, like a counter in hand, and
//! entering is the move of the first empty slot.

#![expect(clippy::needless_range_loop, reason = "one slot number indexes several arrays")]

use fearless_simd::prelude::*;

use crate::{
    game::Side,
    puluc::{Ending, FarEnd, Puluc},
};

/// A small number for each game.
pub(super) type Each<S> = <S as Simd>::i8s;
/// A truth for each game.
pub(super) type Mask<S> = <S as Simd>::mask8s;

/// A load is the owner's counters in the low half of a byte, and the captives in the high.
const LONE: i8 = 1;

/// One side's counters.
#[derive(Clone, Copy)]
pub(super) struct Camp<S: Simd, const N: usize> {
    pub at: [Each<S>; N],
    /// Meaningless in an empty slot.
    pub load: [Each<S>; N],
    pub hand: Each<S>,
    /// The counters that keep the side from being out, under the rule for the ending.
    pub left: Each<S>,
}

/// What has happened in each lane since these were last read.
#[derive(Clone, Copy)]
pub(super) struct Counts<S: Simd> {
    pub catches: Each<S>,
    pub freed: Each<S>,
    pub burnt: Each<S>,
    pub passes: Each<S>,
}

/// The rules, as the kernel uses them.
pub(super) struct Rules<S: Simd> {
    simd: S,
    length: Each<S>,
    /// What a lone counter past the far end takes off its distance.
    turn_back: Each<S>,
    /// All ones if it then stays on the road.
    stays: Each<S>,
    carries_home: bool,
    ends_when_caught: bool,
    /// Each side's distances to the fires.
    fires: [Vec<Each<S>>; 2],
}

/// What each slot would do with the throw.
pub(super) struct Moves<S: Simd, const N: usize> {
    /// Where it would end, as an `at`. 0 is off the road.
    to: [Each<S>; N],
    /// Its place among the legal actions. The illegal ones come last.
    rank: [Each<S>; N],
    /// How many are legal.
    pub count: Each<S>,
}

impl<S: Simd> Rules<S> {
    #[inline(always)]
    pub fn new(simd: S, rules: &Puluc) -> Self {
        let road = rules.road;
        let laps = if road.far_end == FarEnd::Bounce { 2 } else { 1 };
        let fires = Side::BOTH.map(|side| {
            rules.fires().map(|fire| Each::<S>::splat(simd, road.space(side, fire) as i8)).collect()
        });
        Rules {
            simd,
            length: Each::<S>::splat(simd, road.length as i8),
            turn_back: Each::<S>::splat(simd, laps * road.length as i8),
            stays: Each::<S>::splat(simd, -i8::from(road.far_end != FarEnd::Leave)),
            carries_home: road.carries_home(),
            ends_when_caught: rules.ending == Ending::Caught,
            fires,
        }
    }

    #[inline(always)]
    fn all(&self, number: i8) -> Each<S> {
        Each::<S>::splat(self.simd, number)
    }

    /// Where the throw takes a pile, if it would turn at the far end as a lone counter does.
    #[inline(always)]
    fn advance(&self, at: Each<S>, throw: Each<S>) -> Each<S> {
        let ahead = at + throw;
        let past_the_end = (ahead - self.turn_back) & self.stays;
        let outward = ahead.simd_gt(self.length).select(past_the_end, ahead);
        at.simd_lt(0).select(ahead.min(0), outward)
    }

    /// Lists the mover's actions.
    #[inline(always)]
    pub fn moves<const N: usize>(&self, mine: &Camp<S, N>, throw: Each<S>) -> Moves<S, N> {
        const NOWHERE: i8 = -1;
        const LAST: i8 = i8::MAX;
        let [mut to, mut stands, mut key, mut rank] = [[self.all(0); N]; 4];
        for i in 0..N {
            to[i] = self.advance(mine.at[i], throw);
            stands[i] = mine.at[i].simd_eq(0).select(self.all(NOWHERE), mine.at[i].abs());
        }
        if !self.carries_home {
            for i in 0..N {
                let past_the_end = (mine.at[i] + throw).simd_gt(self.length);
                to[i] = only::<S>(!past_the_end | mine.load[i].simd_eq(LONE), to[i]);
            }
        }

        let mut count = self.all(N as i8);
        let mut may_not_enter = mine.hand.simd_eq(0);
        for i in 0..N {
            let empty = mine.at[i].simd_eq(0);
            let mut illegal = empty & may_not_enter;
            may_not_enter |= empty;
            for j in 0..N {
                if j != i {
                    illegal |= to[i].abs().simd_eq(stands[j]);
                }
            }
            key[i] = illegal.select(self.all(LAST), stands[i]);
            count -= ones::<S>(illegal);
        }

        // Actions are numbered by distance, so a slot's rank is the number of smaller keys.
        for i in 0..N {
            rank[i] += self.all(i as i8);
            for j in 0..i {
                let comes_first = ones::<S>(key[i].simd_lt(key[j]));
                rank[i] -= comes_first;
                rank[j] += comes_first;
            }
        }
        Moves { to, rank, count }
    }

    /// Plays the action of rank `choice`. Where that is negative, nothing moves.
    #[inline(always)]
    pub fn play<const N: usize>(
        &self,
        side: Side,
        [mine, theirs]: [&mut Camp<S, N>; 2],
        moves: &Moves<S, N>,
        choice: Each<S>,
        counts: &mut Counts<S>,
    ) {
        let moved = choice.simd_ge(0);
        let [mut from, mut to, mut load] = [self.all(0); 3];
        for i in 0..N {
            let chosen = moves.rank[i].simd_eq(choice);
            from |= only::<S>(chosen, mine.at[i]);
            to |= only::<S>(chosen, moves.to[i]);
            load |= only::<S>(chosen, mine.load[i]);
        }
        let entered = moved & from.simd_eq(0);
        load = entered.select(self.all(LONE), load);
        mine.hand -= ones::<S>(entered);

        let distance = to.abs();
        let prey = self.catch(theirs, distance);
        let caught = prey.simd_ne(0);
        let off_road = moved & to.simd_eq(0);
        to = caught.select(if self.carries_home { -distance } else { distance }, to);
        counts.catches += ones::<S>(caught);

        let (own, captives) = halves::<S>(load);
        mine.hand += only::<S>(off_road, own);
        counts.freed += only::<S>(off_road, own - 1);
        let mut captives_gone = off_road;
        for &fire in &self.fires[side.index()] {
            let burnt = distance.simd_eq(fire);
            to = only::<S>(!burnt, to);
            mine.left -= only::<S>(burnt, own);
            counts.burnt += only::<S>(burnt, own + captives);
            captives_gone |= burnt;
        }

        let (taken, regained) = halves::<S>(prey);
        if self.ends_when_caught {
            theirs.left -= taken;
            mine.left += regained;
        } else {
            theirs.left -= only::<S>(captives_gone, captives);
        }
        load += regained + (taken << 4);
        for i in 0..N {
            let chosen = moves.rank[i].simd_eq(choice);
            mine.at[i] = chosen.select(to, mine.at[i]);
            mine.load[i] = chosen.select(load, mine.load[i]);
        }
    }

    /// Lifts the enemy pile at the mover's `distance`, and gives its load, or 0 if there is none.
    #[inline(always)]
    fn catch<const N: usize>(&self, theirs: &mut Camp<S, N>, distance: Each<S>) -> Each<S> {
        let facing = self.length + 1 - distance;
        let mut prey = self.all(0);
        for i in 0..N {
            let hit = theirs.at[i].abs().simd_eq(facing);
            prey |= only::<S>(hit, theirs.load[i]);
            theirs.at[i] = only::<S>(!hit, theirs.at[i]);
        }
        prey
    }
}

/// `numbers` where `mask` holds, and 0 elsewhere.
#[inline(always)]
pub(super) fn only<S: Simd>(mask: Mask<S>, numbers: Each<S>) -> Each<S> {
    mask.to_vector() & numbers
}

/// 1 where `mask` holds, and 0 elsewhere.
#[inline(always)]
pub(super) fn ones<S: Simd>(mask: Mask<S>) -> Each<S> {
    -mask.to_vector()
}

/// The owner's counters and the captives of a load.
#[inline(always)]
fn halves<S: Simd>(load: Each<S>) -> (Each<S>, Each<S>) {
    (load & 15, (load.bitcast::<S::u16s>() >> 4).bitcast::<Each<S>>() & 15)
}
