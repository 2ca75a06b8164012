//! How the teams stand, in every lane. Compare `teams/ending.rs` and `teams/lead.rs`.

use fearless_simd::prelude::*;

use crate::{
    game::{
        Side,
        kernel::vector::{Each, Mask, all, facing, ones, only, set, unweave},
    },
    teams::{State, lead::ROUND_WON},
};

/// What a move does to the counters. All numbers here are from 0 to 255.
#[derive(Clone, Copy)]
pub(super) struct Landing<S: Simd> {
    /// The pile's counters of the mover's team, and its captives.
    pub own: Each<S>,
    pub captives: Each<S>,
    /// The enemy counters that it catches, and the captives that those hold.
    pub caught: Each<S>,
    pub regained: Each<S>,
    pub is_off: Mask<S>,
    pub burns: Mask<S>,
}

/// One team's counters that are free, those that are captives, and the enemy's that it has taken.
#[derive(Clone, Copy)]
struct Team<S: Simd> {
    free: Each<S>,
    captive: Each<S>,
    taken: Each<S>,
}

#[derive(Clone, Copy)]
pub(super) struct Score<S: Simd>([Team<S>; 2]);

impl<S: Simd> Score<S> {
    pub fn new(simd: S, state: &State) -> Self {
        let (free, captive) = state.free_and_captive();
        Score([0, 1].map(|team| Team {
            free: all(simd, free[team] as i8),
            captive: all(simd, captive[team] as i8),
            taken: all(simd, state.taken(captive)[team] as i8),
        }))
    }

    #[inline(always)]
    pub fn restart(&mut self, start: &Self, lanes: Mask<S>) {
        for (team, start) in self.0.iter_mut().zip(&start.0) {
            set::<S>(&mut team.free, lanes, start.free);
            set::<S>(&mut team.captive, lanes, start.captive);
            set::<S>(&mut team.taken, lanes, start.taken);
        }
    }

    #[inline(always)]
    pub fn land(&mut self, side: Side, landing: &Landing<S>, is_eagle: bool) {
        let [mine, theirs] = facing(&mut self.0, side);
        theirs.free -= landing.caught;
        mine.taken += landing.caught;
        if is_eagle {
            mine.free -= ones::<S>(landing.caught.simd_ne(0));
            return;
        }
        theirs.captive += landing.caught;
        theirs.taken -= landing.regained;
        mine.captive -= landing.regained;
        mine.free += landing.regained;
        theirs.captive -= only::<S>(landing.is_off | landing.burns, landing.captives);
        mine.free -= only::<S>(landing.burns, landing.own);
        mine.taken -= only::<S>(landing.burns, landing.captives);
    }

    /// In Collins' game, captives keep a team from being out.
    #[inline(always)]
    pub fn is_over(&self, is_collins: bool) -> Mask<S> {
        let [zero, one] = &self.0;
        if is_collins {
            (zero.free + zero.captive).simd_eq(0) | (one.free + one.captive).simd_eq(0)
        } else {
            zero.free.simd_eq(0) | one.free.simd_eq(0)
        }
    }

    /// The team that has taken more wins. In Collins' game, it has taken all.
    #[inline(always)]
    pub fn endings(&self, is_collins: bool) -> Each<S> {
        let [zero, one] = [self.0[0].taken.cast_unsigned(), self.0[1].taken.cast_unsigned()];
        let ending = zero.simd_ge(one).to_vector() & 1 | one.simd_ge(zero).to_vector() & 2;
        only::<S>(self.is_over(is_collins), ending)
    }

    /// What a position in a round is worth to a greedy `side`, in the even or the odd lanes.
    #[inline(always)]
    pub fn worth(&self, side: Side, rounds_ahead: Each<S>, is_last: bool, half: usize) -> S::i16s {
        let (mine, theirs) = (&self.0[side.index()], &self.0[side.other().index()]);
        let free = margin::<S>(mine.free, theirs.free, half);
        let captive = margin::<S>(mine.captive, theirs.captive, half);
        let taken = margin::<S>(mine.taken, theirs.taken, half);
        let mut ahead = [rounds_ahead.max(0), (-rounds_ahead).max(0)];
        let [won, lost] = facing(&mut ahead, side);
        let ahead = margin::<S>(*won, *lost, half);

        let playing_on = ahead * ROUND_WON as i16 + free + free + captive + taken + taken;
        let ahead = ahead + taken.clamp(-1, 1);
        let ended = if is_last { ahead.clamp(-1, 1) * i16::MAX } else { ahead * ROUND_WON as i16 };
        let is_over = unweave::<S>(self.is_over(false).to_vector())[half].simd_ne(0);
        is_over.select(ended, playing_on)
    }
}

#[inline(always)]
fn margin<S: Simd>(mine: Each<S>, theirs: Each<S>, half: usize) -> S::i16s {
    (unweave::<S>(mine)[half] - unweave::<S>(theirs)[half]).bitcast()
}
