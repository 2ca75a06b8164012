//! Why a move cannot be made.

use alloc::{format, string::String};

use super::{
    board::{Move, name},
    rules::{BULLS, STONES},
    state::State,
};
use crate::game::Side;

impl State {
    /// Why `side` cannot make this move, given that it cannot.
    pub(super) fn why_not(&self, side: Side, attempt: Move) -> String {
        let has = |points: u64, point: u8| points >> point & 1 == 1;
        let (mine, piece) =
            if side == BULLS { (self.bulls, "bull") } else { (self.stones, "stone") };
        match attempt {
            Move::Pass => "you may not pass while you can place or move".into(),
            Move::Place { .. } if side == BULLS => "only stones are placed".into(),
            Move::Place { .. } if self.hand == 0 => "you have no stone in hand".into(),
            Move::Hop { .. } if side == STONES => "only bulls hop".into(),
            Move::Step { .. } if side == STONES && self.hand > 0 => {
                "no stone steps until all have been placed".into()
            }
            Move::Step { from, .. } | Move::Hop { from, .. } if !has(mine, from) => {
                format!("you have no {piece} on {}", name(from))
            }
            Move::Hop { over, .. } if has(self.bulls, over) => {
                "a bull cannot hop over a bull".into()
            }
            Move::Hop { over, .. } if !has(self.stones, over) => {
                format!("there is no stone on {} to hop over", name(over))
            }
            Move::Place { to } | Move::Step { to, .. } | Move::Hop { to, .. } => {
                format!("{} is not empty", name(to))
            }
        }
    }
}
