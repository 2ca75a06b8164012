//! A position as numbers, seen from one team's end. `docs/teams.md` lists the cells.
//!
//! They come in three blocks: the spaces, the players, and the turn. Under `idle="helps"` a cell
//! for each player follows, which says whose turn it is.

use alloc::vec::Vec;
use core::hint::select_unpredictable;

use super::{
    pile::team,
    round::Round,
    rules::{Idle, MAX_PLAYERS, THROWS_PER_TURN, TeamPuluc},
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
const IS_TO_ACT: usize = 6;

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
        if self.idle == Idle::Helps {
            limits.extend([1].repeat(players));
        }
        limits
    }
}

impl State {
    /// Writes nothing if the cells are too few, as they can be for a state of other rules.
    #[inline(always)]
    pub(super) fn cells(&self, observer: Side, cells: &mut [i8]) {
        let (road, players) = (self.road(), usize::from(self.players));
        let after_spaces = PER_SPACE * usize::from(road.length);
        let after_players = after_spaces + (PER_PLAYER + players) * players;
        if cells.len() >= after_players + TURN {
            let (spaces, rest) = cells.split_at_mut(after_spaces);
            let spaces = spaces.as_chunks_mut().0;
            match players {
                ..=16 => self.player_cells::<false>(&road, observer, spaces, rest),
                _ => self.player_cells::<true>(&road, observer, spaces, rest),
            }
            self.mark_spaces(&road, observer, spaces);
            self.turn_cells(&road, observer, &mut cells[after_players..][..TURN]);
            if let Some(turn) = self.turn {
                let row = usize::from(team(turn) != observer) * players / 2 + usize::from(turn / 2);
                if let Some(cell) = cells.get_mut(after_players + TURN + row) {
                    *cell = 1;
                }
            }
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
    fn mark_spaces(&self, road: &Road, observer: Side, spaces: &mut [[i8; PER_SPACE]]) {
        let mover = self.seen_at(road, observer, self.player);
        spaces[usize::from(mover.max(1) - 1)][MOVER_HERE] =
            ((mover != 0) & !self.phase.is_over()).into();
        for space in bits(road.fires) {
            spaces[usize::from(road.space(observer, space) - 1)][FIRE] = 1;
        }
    }

    /// Writes each player's cells, and adds its pile to its space. A player with no pile adds
    /// zeros, which is quicker than asking. Teams are `LARGE` if they have more than eight players.
    ///
    /// A team's counts are written at their longest, and their zeros run on into the cells that
    /// come next. So `cells` has the turn's at its end, and the order of writing matters.
    #[inline(always)]
    fn player_cells<const LARGE: bool>(
        &self,
        road: &Road,
        observer: Side,
        spaces: &mut [[i8; PER_SPACE]],
        cells: &mut [i8],
    ) {
        const SEATS: usize = MAX_PLAYERS / 2;
        let (teams, seats) =
            ([observer, observer.other()], usize::from(self.players / 2).min(SEATS));
        let row_of = |enemy: usize, seat: usize| (enemy * seats + seat) * (PER_PLAYER + 2 * seats);
        let mut piles = [(0, 0); SEATS];
        for enemy in [0, 1] {
            for (seat, noted) in piles[..seats].iter_mut().enumerate() {
                let at = 2 * seat + teams[enemy].index();
                let row = &mut cells[row_of(enemy, seat)..][..PER_PLAYER + 2 * SEATS];
                let (seen, homeward) = (self.seen_at(road, observer, at as u8), self.homeward[at]);
                row[0] = self.hands[at] as i8;
                row[1] = self.eaten[at] as i8;
                row[2] = self.burnt[at] as i8;
                row[3] = self.retired[at] as i8;
                (row[4], row[5]) = (seen as i8, homeward.into());
                let mut riders = [0; 2];
                for (nth, side) in teams.into_iter().enumerate() {
                    let ([mut counts, others], first) =
                        (self.loads[at].by_seat(side), PER_PLAYER + nth * seats);
                    write(&mut row[first..], counts.to_le_bytes());
                    if LARGE {
                        write(&mut row[first + 8..], (others as u16).to_le_bytes());
                        counts += others;
                    }
                    // The product adds up the bytes in its top one.
                    riders[nth] = (counts.wrapping_mul(u64::MAX / 255) >> 56) as u8;
                }
                let pile = [(seen != 0).into(), homeward.into(), riders[enemy], riders[1 - enemy]];
                *noted = (seen.max(1) - 1, u32::from_le_bytes(pile));
            }
            // Partners' piles on one space are added up, four cells at once. None passes 150.
            for &(space, pile) in &piles[..seats] {
                let totals = &mut spaces[usize::from(space)][PER_TEAM * enemy..];
                let held = u32::from_le_bytes(core::array::from_fn(|n| totals[n] as u8));
                write(totals, held.wrapping_add(pile).to_le_bytes());
            }
        }
        if LARGE {
            spaces.as_flattened_mut().iter_mut().for_each(|n| *n = (*n as u8).min(MOST) as i8);
        }
        let (enemy, seat) = (team(self.player) != observer, usize::from(self.player / 2));
        cells[row_of(enemy.into(), seat) + IS_TO_ACT] = (!self.phase.is_over()).into();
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
