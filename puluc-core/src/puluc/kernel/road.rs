//! The road's arithmetic in every lane. Compare `puluc/road.rs`. Team play uses it too.
//!
//! A pile's place is twice its distance, and negative if it heads home. So every move adds twice
//! the throw, and the odd numbers are left to mean "off the road". A counter in hand is at 0.

use fearless_simd::prelude::*;

use crate::{
    base::bits,
    game::{
        Side,
        kernel::vector::{Each, Mask, all, ones, only},
    },
    puluc::road::{self, FarEnd, Traveller},
};

pub(crate) struct Road<S: Simd> {
    /// The place of the last space.
    pub last: Each<S>,
    /// What a lone counter past the far end takes off its place.
    turn_back: Each<S>,
    /// Whether piles leave the road in ways that [`Road::advance`] does not know.
    pub has_other_exits: bool,
    carries_home: bool,
    lets_all_leave: bool,
    /// Each side's places of the fires.
    fires: [Vec<i8>; 2],
}

/// The place of a pile.
pub(crate) fn place(pile: Traveller) -> i8 {
    2 * pile.distance as i8 * if pile.homeward { -1 } else { 1 }
}

/// The lanes where a move to `place` leaves the road.
#[inline(always)]
pub(crate) fn is_off<S: Simd>(place: Each<S>) -> Mask<S> {
    (place & 1).simd_eq(1)
}

impl<S: Simd> Road<S> {
    #[inline(always)]
    pub fn new(simd: S, road: road::Road) -> Self {
        let turn_back = match road.far_end {
            FarEnd::Loop => 2 * road.length,
            FarEnd::Leave => 1,
            FarEnd::Bounce => 4 * road.length,
        };
        let carries_past_a_turn = !road.carries_home() && road.far_end != FarEnd::Leave;
        let bounces_off = road.far_end == FarEnd::Bounce && road.length == road::Road::SHORTEST;
        let fires = |side| bits(road.fires).map(|fire| 2 * road.space(side, fire) as i8).collect();
        Road {
            last: all(simd, 2 * road.length as i8),
            turn_back: all(simd, turn_back as i8),
            has_other_exits: carries_past_a_turn || bounces_off,
            carries_home: road.carries_home(),
            lets_all_leave: road.far_end == FarEnd::Leave,
            fires: Side::BOTH.map(fires),
        }
    }

    /// Where `throw` takes the pile at `place`.
    #[inline(always)]
    pub fn advance(&self, place: Each<S>, throw: Each<S>) -> Each<S> {
        // As bytes with no sign, a pile that gets home stops at 255, which is odd.
        let ahead = place.cast_unsigned().saturating_add((throw + throw).cast_unsigned());
        let ahead: Each<S> = ahead.bitcast();
        ahead - only::<S>(ahead.simd_gt(self.last), self.turn_back)
    }

    /// As [`Road::advance`], on any road: captives leave at the far end, and a bounce may get home.
    #[inline(always)]
    pub fn advance_or_exit(&self, place: Each<S>, is_lone: Mask<S>, throw: Each<S>) -> Each<S> {
        let (to, past_the_end) =
            (self.advance(place, throw), (place + throw + throw).simd_gt(self.last));
        to | ones::<S>(past_the_end & !is_lone | to.simd_eq(0))
    }

    /// The lanes where `throw` takes the pile at `place` off the road with pips to spare.
    #[inline(always)]
    pub fn overshoots(&self, place: Each<S>, is_lone: Mask<S>, throw: Each<S>) -> Mask<S> {
        let ahead = place + throw + throw;
        let leaves = !is_lone | Mask::<S>::splat(place.token(), self.lets_all_leave);
        place.simd_lt(0) & ahead.simd_gt(0) | ahead.simd_gt(self.last + 2) & leaves
    }

    /// The other side's outward place for the same space. In hand gives no place on the road.
    #[inline(always)]
    pub fn facing(&self, place: Each<S>) -> Each<S> {
        self.last + 2 - place.abs()
    }

    /// The place of a pile that has made a catch at `place`.
    #[inline(always)]
    pub fn carrying(&self, place: Each<S>) -> Each<S> {
        if self.carries_home { -place.abs() } else { place.abs() }
    }

    #[inline(always)]
    pub fn has_fires(&self) -> bool {
        !self.fires[0].is_empty()
    }

    #[inline(always)]
    pub fn burns(&self, side: Side, place: Each<S>) -> Mask<S> {
        let mut burns = Mask::<S>::splat(place.token(), false);
        for &fire in &self.fires[side.index()] {
            burns |= place.abs().simd_eq(fire);
        }
        burns
    }
}
