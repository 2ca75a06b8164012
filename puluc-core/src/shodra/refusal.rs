//! Why a move cannot be made.

use super::{
    board::{Move, name},
    rules::{BULLS, STONES},
    state::State,
};
use crate::{error::ActionReason, game::Side};

impl State {
    /// Why `side` cannot make this move, given that it cannot.
    pub(super) fn why_not(&self, side: Side, attempt: Move) -> ActionReason {
        let has = |points: u64, point: u8| points >> point & 1 == 1;
        match attempt {
            Move::Pass => ActionReason::MustMove,
            Move::Place { .. } if side == BULLS => ActionReason::OnlyStonesPlace,
            Move::Place { .. } if self.hand == 0 => ActionReason::NoStoneInHand,
            Move::Hop { .. } if side == STONES => ActionReason::OnlyBullsHop,
            Move::Step { .. } if side == STONES && self.hand > 0 => ActionReason::MustPlace,
            Move::Step { from, .. } if side == STONES && !has(self.stones, from) => {
                ActionReason::NoStone { point: name(from) }
            }
            Move::Step { from, .. } | Move::Hop { from, .. }
                if side == BULLS && !has(self.bulls, from) =>
            {
                ActionReason::NoBull { point: name(from) }
            }
            Move::Hop { over, .. } if has(self.bulls, over) => {
                ActionReason::HopOverBull { point: name(over) }
            }
            Move::Hop { over, .. } if !has(self.stones, over) => {
                ActionReason::NothingToHop { point: name(over) }
            }
            Move::Place { to } | Move::Step { to, .. } | Move::Hop { to, .. } => {
                ActionReason::Occupied { point: name(to) }
            }
        }
    }
}
