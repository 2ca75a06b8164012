//! A position as numbers, seen from one team's end. `docs/teams.md` lists the cells.
//!
//! They come in three blocks: the spaces, the players, and the turn.

use alloc::vec::Vec;

use super::{
    pile::team,
    round::Round,
    rules::{THROWS_PER_TURN, TeamPuluc},
    state::State,
};
use crate::{actions::bits, puluc::road::Road, side::Side};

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
    #[inline]
    pub(super) fn cells(&self, observer: Side, cell: &mut impl FnMut(usize, u8)) {
        let (road, players) = (self.road(), usize::from(self.players));
        let after_spaces = PER_SPACE * usize::from(road.length);
        let after_players = after_spaces + (PER_PLAYER + players) * players;
        self.space_cells(&road, observer, cell);
        self.player_cells(&road, observer, &mut |at, value| cell(after_spaces + at, value));
        self.turn_cells(&road, observer, &mut |at, value| cell(after_players + at, value));
    }

    fn is_to_act(&self, player: u8) -> bool {
        player == self.player && !self.phase.is_over()
    }

    /// The distance of `player`'s pile from the observer's end, or 0.
    fn seen_at(&self, road: &Road, observer: Side, player: u8) -> u8 {
        match self.spaces[usize::from(player)] {
            0 => 0,
            space => road.space(observer, space),
        }
    }

    fn space_cells(&self, road: &Road, observer: Side, cell: &mut impl FnMut(usize, u8)) {
        let first_of = |space: u8| PER_SPACE * usize::from(road.space(observer, space) - 1);
        // Partners' piles on one space are added up.
        let mut totals = [[0; PER_TEAM]; Road::LONGEST as usize + 1];
        for (player, &space) in (0..).zip(&self.spaces).filter(|(_, space)| **space != 0) {
            let (at, side) = (usize::from(player), team(player));
            let [own, captives] = [side, side.other()].map(|side| self.loads[at].of_team(side));
            let total = &mut totals[usize::from(space)];
            for (total, more) in total.iter_mut().zip([1, self.homeward[at].into(), own, captives])
            {
                *total += more;
            }
        }
        for (player, &space) in (0..).zip(&self.spaces).filter(|(_, space)| **space != 0) {
            if self.is_to_act(player) {
                cell(first_of(space) + MOVER_HERE, 1);
            }
            // Taken, so that each cell is reported once.
            let total = core::mem::take(&mut totals[usize::from(space)]);
            let first = first_of(space) + PER_TEAM * usize::from(team(player) != observer);
            for (at, value) in total.into_iter().enumerate().filter(|&(_, value)| value > 0) {
                cell(first + at, value.min(MOST));
            }
        }
        for space in bits(road.fires) {
            cell(first_of(space) + FIRE, 1);
        }
    }

    fn player_cells(&self, road: &Road, observer: Side, cell: &mut impl FnMut(usize, u8)) {
        // The observer's team comes first, and each team is in its order of play.
        let seat = |player: u8| {
            usize::from(player / 2 + if team(player) == observer { 0 } else { self.players / 2 })
        };
        for player in 0..self.players {
            let at = usize::from(player);
            let first = (PER_PLAYER + usize::from(self.players)) * seat(player);
            let values: [u8; PER_PLAYER] = [
                self.hands[at],
                self.eaten[at],
                self.burnt[at],
                self.retired[at],
                self.seen_at(road, observer, player),
                self.homeward[at].into(),
                self.is_to_act(player).into(),
            ];
            for (offset, value) in values.into_iter().enumerate() {
                cell(first + offset, value);
            }
            for rider in self.loads[at].riders() {
                cell(first + PER_PLAYER + seat(rider), self.loads[at].of_player(rider));
            }
        }
    }

    fn turn_cells(&self, road: &Road, observer: Side, cell: &mut impl FnMut(usize, u8)) {
        if let Some(side) = self.phase.side() {
            let at = usize::from(self.player);
            let mover: [u8; TO_ACT] = [
                self.hands[at],
                self.seen_at(road, observer, self.player),
                self.homeward[at].into(),
                self.loads[at].of_team(side).min(MOST),
                self.loads[at].of_team(side.other()).min(MOST),
            ];
            for (offset, value) in mover.into_iter().enumerate() {
                cell(offset, value);
            }
            cell(TO_ACT + usize::from(side != observer), 1);
        }
        for same in self.pending().chunk_by(u8::eq) {
            cell(PENDING + usize::from(same[0] - 1), same.len() as u8);
        }
        cell(THROWS_LEFT, self.throws_left);
        cell(OBSERVER, observer.index() as u8);
        if let Some(round) = self.round {
            cell(ROUND + round as usize, 1);
        }
        cell(ROUNDS_WON, self.rounds_won[observer.index()]);
        cell(ROUNDS_WON + 1, self.rounds_won[observer.other().index()]);
    }
}
