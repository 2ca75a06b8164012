//! Which places of its board a state fills.

use crate::{
    game::{Game, Place, Side},
    puluc::Puluc,
    shodra::{BougeShodra, board::POINTS},
    teams::TeamPuluc,
};

/// A game on a board of at most 64 places.
pub trait Board: Game {
    /// The spaces or the points, in order.
    fn places(&self) -> Vec<Place>;

    /// By side, a bit for each of the places on which it has a pile or a piece.
    fn occupied(&self, state: &Self::State) -> [u64; 2];
}

fn by_side(piles: impl Iterator<Item = (Side, u8)>) -> [u64; 2] {
    piles.fold([0; 2], |mut bits, (side, space)| {
        bits[side.index()] |= 1 << (space - 1);
        bits
    })
}

macro_rules! on_a_road {
    ($($game:ty),+) => {$(
        impl Board for $game {
            fn places(&self) -> Vec<Place> {
                (1..=self.road()).map(Place::Space).collect()
            }

            fn occupied(&self, state: &Self::State) -> [u64; 2] {
                by_side(state.piles().map(|pile| (pile.side, pile.space)))
            }
        }
    )+};
}
on_a_road!(Puluc, TeamPuluc);

impl Board for BougeShodra {
    fn places(&self) -> Vec<Place> {
        POINTS.map(Place::Point).into()
    }

    fn occupied(&self, state: &Self::State) -> [u64; 2] {
        [state.bulls, state.stones]
    }
}
