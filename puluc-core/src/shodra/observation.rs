//! A position as numbers. `docs/bouge-shodra.md` lists the cells.

use alloc::{vec, vec::Vec};

use super::{
    board::POINTS,
    rules::{BougeShodra, STONES_IN_HAND},
    state::State,
};
use crate::{base::spread, game::Side};

// The cells after the observer's points and the enemy's.
const HAND: usize = 2 * POINTS.len();
const TAKEN: usize = HAND + 1;
const OBSERVER: usize = HAND + 2;
/// A pair: the observer's, then the enemy's.
const TO_ACT: usize = HAND + 3;
const CELLS: usize = TO_ACT + 2;

impl BougeShodra {
    pub(super) fn cell_limits(&self) -> Vec<i8> {
        let mut limits = vec![1; CELLS];
        limits[HAND] = STONES_IN_HAND as i8;
        limits[TAKEN] = self.stones_to_take as i8;
        limits
    }
}

impl State {
    #[inline]
    pub(super) fn cells(&self, observer: Side, cells: &mut [i8]) {
        let Some(cells) = cells.first_chunk_mut::<CELLS>() else { return };
        for (enemy, side) in [observer, observer.other()].into_iter().enumerate() {
            let points = &mut cells[POINTS.len() * enemy..][..POINTS.len()];
            spread(&[self.bulls, self.stones][side.index()].to_le_bytes(), points);
            cells[TO_ACT + enemy] = (self.phase.side() == Some(side)).into();
        }
        cells[HAND] = self.hand as i8;
        cells[TAKEN] = self.taken as i8;
        cells[OBSERVER] = observer as i8;
    }
}
