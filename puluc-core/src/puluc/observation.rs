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

    /// Every space is written, pile or no pile, since where the piles stand cannot be guessed.
    #[inline]
    pub(super) fn cells(&self, state: &State, observer: Side, cells: &mut [i8]) {
        let length = usize::from(self.road.length);
        let Some(cells) = cells.get_mut(..=PER_SPACE * length + THROWS_LEFT) else { return };
        let camps = [observer, observer.other()].map(|side| &state.camps[side.index()]);
        let [mine, theirs] = camps;
        // The cells of a space are the bytes of one word, whose last runs on into the next space.
        let loads = mine.loads[1..=length].iter().zip(theirs.loads[1..=length].iter().rev());
        let (mut home, mut their_home) = (mine.homeward, theirs.homeward << (63 - length));
        for (at, (load, their_load)) in loads.enumerate() {
            home >>= 1;
            let word = PILE_CELLS[usize::from(load.own() | load.captives() << 4)]
                | (home & 1) << 16
                | PILE_CELLS[usize::from(their_load.own() | their_load.captives() << 4)] << 24
                | (their_home >> 63) << 40;
            their_home <<= 1;
            cells[PER_SPACE * at..][..8].copy_from_slice(&word.to_le_bytes().map(u8::cast_signed));
        }
        for space in bits(self.road.fires) {
            cells[PER_SPACE * usize::from(self.road.space(observer, space) - 1) + FIRE] = 1;
        }
        let rest = &mut cells[PER_SPACE * length..];
        for (enemy, side) in [observer, observer.other()].into_iter().enumerate() {
            rest[HAND + enemy] = camps[enemy].hand as i8;
            rest[EATEN + enemy] = camps[enemy].eaten as i8;
            rest[BURNT + enemy] = camps[enemy].burnt as i8;
            rest[TO_ACT + enemy] = (state.phase.side() == Some(side)).into();
        }
        rest[PENDING + usize::from(state.throw.saturating_sub(1))] = (state.throw > 0).into();
        rest[THROWS_LEFT] = state.throws_left as i8;
    }
}

/// The first two cells of a pile as the bytes of a word, by its own counters plus 16 for each captive.
static PILE_CELLS: [u64; 256] = {
    let (mut words, mut load) = ([0; 256], 0);
    while load < 256 {
        words[load] = (load % 16 + ((load / 16) << 8)) as u64;
        load += 1;
    }
    words
};
