//! A position as numbers, seen from one team's end. `docs/teams.md` lists the cells.
//!
//! They come in three blocks: the spaces, the players, and the turn.

use alloc::vec::Vec;
use core::hint::select_unpredictable;

use super::{
    pile::team,
    round::Round,
    rules::{THROWS_PER_TURN, TeamPuluc},
    state::State,
};
use crate::{base::bits, game::Side, puluc::road::Road};

/// The cells of a space: piles, piles heading home, own counters and captives for the observer's
/// team, the same for the enemy, the pile of the player to act, fire.
const PER_SPACE: usize = 10;
const PER_TEAM: usize = 4;
const MOVER_HERE: usize = 8;
const FIRE: usize = 9;

/// The cells of a player that come before its pile's counters: hand, eaten, burnt, retired,
/// its pile's distance and heading, whether it is to act.
const PER_PLAYER: usize = 7;

// The cells of the turn. It starts with the hand of the player to act, and then its pile's
// distance, heading, own counters and captives. Pairs are the observer's, then the enemy's.
const TO_ACT: usize = 5;
const PENDING: usize = 7;
const THROWS_LEFT: usize = 12;
const OBSERVER: usize = 13;
const ROUND: usize = 14;
const ROUNDS_WON: usize = 19;
const TURN: usize = 21;

/// A team can have 150 counters, which is more than a cell holds. The players' cells stay exact.
const MOST: u8 = i8::MAX as u8;

impl TeamPuluc {
    pub(super) fn cell_limits(&self) -> Vec<i8> {
        let (players, length) = (usize::from(self.players), self.road() as i8);
        let (n, partners) = (self.counters as i8, self.players as i8 / 2);
        let (all, throws) = (n.saturating_mul(partners), THROWS_PER_TURN as i8);
        let space = [partners, partners, all, all, partners, partners, all, all, 1, 1];
        let mut limits = space.repeat(self.road().into());
        for _ in 0..players {
            limits.extend([n, n, n, n, length, 1, 1]);
            limits.extend([n].repeat(players));
        }
        limits.extend([n, length, 1, all, all, 1, 1]);
        limits.extend([throws; OBSERVER - PENDING]);
        limits.extend([1; ROUNDS_WON - OBSERVER]);
        limits.extend([Round::ALL.len() as i8; 2]);
        limits
    }
}

impl State {
    /// Writes nothing if the cells are too few, as they can be for a state of other rules.
    #[inline]
    pub(super) fn cells(&self, observer: Side, cells: &mut [i8]) {
        let (road, players) = (self.road(), usize::from(self.players));
        let after_spaces = PER_SPACE * usize::from(road.length);
        let after_players = after_spaces + (PER_PLAYER + players) * players;
        if cells.len() >= after_players + TURN {
            self.space_cells(&road, observer, &mut cells[..after_spaces]);
            self.player_cells(&road, observer, &mut cells[after_spaces..]);
            self.turn_cells(&road, observer, &mut cells[after_players..][..TURN]);
        }
    }

    /// The distance of `player`'s pile from the observer's end, or 0.
    #[inline]
    fn seen_at(&self, road: &Road, observer: Side, player: u8) -> u8 {
        let space = self.spaces[usize::from(player)];
        select_unpredictable(space == 0, 0, road.space(observer, space))
    }

    /// Of `player`'s pile: 1 if it heads home, its own counters and its captives.
    #[inline]
    fn pile_cells(&self, player: u8) -> [i8; 3] {
        let (at, side) = (usize::from(player), team(player));
        let count = |side| self.loads[at].of_team(side).min(MOST) as i8;
        [self.homeward[at].into(), count(side), count(side.other())]
    }

    #[inline]
    fn space_cells(&self, road: &Road, observer: Side, cells: &mut [i8]) {
        let spaces = cells.as_chunks_mut::<PER_SPACE>().0;
        let seen = |space: u8| usize::from(road.space(observer, space) - 1);
        for player in bits(self.owners()) {
            let space = &mut spaces[seen(self.spaces[usize::from(player)])];
            let [homeward, own, captives] = self.pile_cells(player);
            let totals = &mut space[PER_TEAM * usize::from(team(player) != observer)..];
            // Partners' piles on one space are added up.
            for (total, more) in totals.iter_mut().zip([1, homeward, own, captives]) {
                *total = total.saturating_add(more);
            }
        }
        let mover = self.spaces[usize::from(self.player)];
        if mover != 0 && !self.phase.is_over() {
            spaces[seen(mover)][MOVER_HERE] = 1;
        }
        for space in bits(road.fires) {
            spaces[seen(space)][FIRE] = 1;
        }
    }

    /// A team's counts are written at their longest, and their zeros run on into the cells that
    /// come next. So `cells` has the turn's at its end, and the order of writing matters.
    #[inline]
    fn player_cells(&self, road: &Road, observer: Side, mut cells: &mut [i8]) {
        let teams = [observer, observer.other()];
        for side in teams {
            for player in (0..self.players / 2).map(|seat| 2 * seat + side as u8) {
                let at = usize::from(player);
                let values: [u8; PER_PLAYER] = [
                    self.hands[at],
                    self.eaten[at],
                    self.burnt[at],
                    self.retired[at],
                    self.seen_at(road, observer, player),
                    self.homeward[at].into(),
                    ((player == self.player) & !self.phase.is_over()).into(),
                ];
                write(cells, values);
                cells = &mut cells[PER_PLAYER..];
                for riders in teams {
                    let [first_eight, others] = self.loads[at].by_seat(riders);
                    write(&mut cells[8..], (others as u16).to_le_bytes());
                    write(cells, first_eight.to_le_bytes());
                    cells = &mut cells[usize::from(self.players / 2)..];
                }
            }
        }
    }

    #[inline]
    fn turn_cells(&self, road: &Road, observer: Side, cells: &mut [i8]) {
        if let Some(side) = self.phase.side() {
            cells[0] = self.hands[usize::from(self.player)] as i8;
            cells[1] = self.seen_at(road, observer, self.player) as i8;
            cells[2..TO_ACT].copy_from_slice(&self.pile_cells(self.player));
            cells[TO_ACT + usize::from(side != observer)] = 1;
        }
        for throw in self.pending {
            let count = &mut cells[PENDING + usize::from(throw) - 1];
            *count = count.saturating_add((throw > 0).into());
        }
        cells[THROWS_LEFT] = self.throws_left as i8;
        cells[OBSERVER] = observer as i8;
        if let Some(round) = self.round {
            cells[ROUND + round as usize] = 1;
        }
        cells[ROUNDS_WON] = self.rounds_won[observer.index()] as i8;
        cells[ROUNDS_WON + 1] = self.rounds_won[observer.other().index()] as i8;
    }
}

#[inline]
fn write<const N: usize>(cells: &mut [i8], values: [u8; N]) {
    cells[..N].copy_from_slice(&values.map(u8::cast_signed));
}
