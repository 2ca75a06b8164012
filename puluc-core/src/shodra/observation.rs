//! A position as numbers. `docs/bouge-shodra.md` lists the cells.

use alloc::{vec, vec::Vec};

use super::{
    board::POINTS,
    rules::{BougeShodra, STONES_IN_HAND},
    state::State,
};
use crate::{actions::bits, side::Side};

// The cells after the observer's points and the enemy's.
const HAND: usize = 2 * POINTS.len();
const TAKEN: usize = HAND + 1;
const OBSERVER: usize = HAND + 2;
/// A pair: the observer's, then the enemy's.
const TO_ACT: usize = HAND + 3;

impl BougeShodra {
    pub(super) fn cell_limits(&self) -> Vec<i8> {
        let mut limits = vec![1; TO_ACT + 2];
        limits[HAND] = STONES_IN_HAND as i8;
        limits[TAKEN] = self.stones_to_take as i8;
        limits
    }
}

impl State {
    #[inline]
    pub(super) fn cells(&self, observer: Side, cell: &mut impl FnMut(usize, u8)) {
        for (enemy, side) in [observer, observer.other()].into_iter().enumerate() {
            for point in bits([self.bulls, self.stones][side.index()]) {
                cell(POINTS.len() * enemy + usize::from(point), 1);
            }
            cell(TO_ACT + enemy, (self.phase.side() == Some(side)).into());
        }
        cell(HAND, self.hand);
        cell(TAKEN, self.taken);
        cell(OBSERVER, observer.index() as u8);
    }
}
