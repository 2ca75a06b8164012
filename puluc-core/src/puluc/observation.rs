//! A position as numbers, seen from one side's end. `docs/reinforcement-learning.md` lists the cells.

use alloc::vec::Vec;

use super::{rules::Puluc, state::State};
use crate::{base::bits, game::Side};

/// The cells of a space: own, captives and homeward for the observer, the same for the enemy, fire.
const PER_SPACE: usize = 7;
const FIRE: usize = 6;

// The cells after the road. The first four are pairs: the observer's, then the enemy's.
const HAND: usize = 0;
const EATEN: usize = 2;
const BURNT: usize = 4;
const TO_ACT: usize = 6;
const PENDING: usize = 8;
const THROWS_LEFT: usize = 13;

impl Puluc {
    pub(super) fn cell_limits(&self) -> Vec<i8> {
        let n = self.counters as i8;
        let mut limits = [n, n, 1, n, n, 1, 1].repeat(self.road.length.into());
        limits.extend([n; TO_ACT]);
        limits.extend([1; THROWS_LEFT - TO_ACT]);
        limits.push(self.throws_per_turn as i8);
        limits
    }

    #[inline]
    pub(super) fn cells(&self, state: &State, observer: Side, cells: &mut [i8]) {
        // A state of other rules can have piles off this road.
        let mut cell = |index: usize, value: u8| {
            if let Some(cell) = cells.get_mut(index) {
                *cell = value as i8;
            }
        };
        let first_of = |distance: u8| PER_SPACE * usize::from(distance.wrapping_sub(1));
        let rest = PER_SPACE * usize::from(self.road.length);
        for (enemy, side) in [observer, observer.other()].into_iter().enumerate() {
            let camp = &state.camps[side.index()];
            for distance in bits(camp.piles) {
                let seen_at = if enemy == 1 { self.road.facing(distance) } else { distance };
                let (first, load) =
                    (first_of(seen_at) + 3 * enemy, camp.loads[usize::from(distance)]);
                cell(first, load.own());
                cell(first + 1, load.captives());
                cell(first + 2, camp.traveller(distance).homeward.into());
            }
            cell(rest + HAND + enemy, camp.hand);
            cell(rest + EATEN + enemy, camp.eaten);
            cell(rest + BURNT + enemy, camp.burnt);
            cell(rest + TO_ACT + enemy, (state.phase.side() == Some(side)).into());
        }
        for space in self.fires() {
            cell(first_of(self.road.space(observer, space)) + FIRE, 1);
        }
        if state.throw > 0 {
            cell(rest + PENDING + usize::from(state.throw - 1), 1);
        }
        cell(rest + THROWS_LEFT, state.throws_left);
    }
}
