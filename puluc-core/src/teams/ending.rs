//! The end of a round and of a game, and who is ahead before it.

use core::cmp::Ordering;

use super::{rules::TeamPuluc, state::State};
use crate::{
    event::EventKind,
    side::{Outcome, Phase, Side},
};

/// What a round won counts in the lead. The board counts for 600 at most.
const ROUND_WON: i32 = 1000;

/// A win for the team with the higher count, or a draw.
#[inline]
pub(super) fn more_wins([zero, one]: [u8; 2]) -> Outcome {
    match zero.cmp(&one) {
        Ordering::Greater => Outcome::Win(Side::Zero),
        Ordering::Less => Outcome::Win(Side::One),
        Ordering::Equal => Outcome::Draw,
    }
}

impl State {
    /// Each team's counters that are in hand or in its own piles, and those that are captives.
    #[inline]
    fn free_and_captive(&self) -> ([u8; 2], [u8; 2]) {
        let (hands, carried) = (self.hands(), Side::BOTH.map(|side| self.carried_by(side)));
        (
            Side::BOTH.map(|side| hands[side.index()] + carried[side.index()].of_team(side)),
            Side::BOTH.map(|side| carried[side.other().index()].of_team(side)),
        )
    }

    /// The enemy counters that each team has eaten or holds captive.
    #[inline]
    fn taken(&self, captive: [u8; 2]) -> [u8; 2] {
        let eaten = self.eaten();
        [eaten[1] + captive[1], eaten[0] + captive[0]]
    }

    /// How the round, or Collins' game, has ended in this position, if it has.
    #[inline]
    pub(super) fn board_outcome(&self) -> Option<Outcome> {
        let (free, captive) = self.free_and_captive();
        if self.round.is_some() {
            free.contains(&0).then(|| more_wins(self.taken(captive)))
        } else {
            let uneaten = [free[0] + captive[0], free[1] + captive[1]];
            uneaten.contains(&0).then(|| more_wins(uneaten))
        }
    }

    /// How far team 0 is ahead on the board.
    #[inline]
    fn board_lead(&self) -> i32 {
        let (free, captive) = self.free_and_captive();
        let taken = if self.round.is_some() { self.taken(captive) } else { [0, 0] };
        2 * margin(free) + margin(captive) + 2 * margin(taken)
    }

    #[inline]
    pub(super) fn lead(&self) -> i32 {
        self.board_lead() + ROUND_WON * margin(self.rounds_won)
    }
}

impl TeamPuluc {
    /// If a team is out, ends the round, and then starts the next or ends the game.
    pub(super) fn settle(&self, state: &mut State, report: &mut impl FnMut(EventKind)) {
        let Some(mut outcome) = state.board_outcome() else { return };
        if let Some(round) = state.round {
            if let Outcome::Win(side) = outcome {
                state.rounds_won[side.index()] += 1;
            }
            if self.rounds.len() > 1 {
                report(EventKind::RoundEnded { round: round.name(), outcome });
            }
            if let Some(&next) = self.rounds_after(round).first() {
                let fresh = State::new(self.players, self.counters, Some(next));
                *state = State { rounds_won: state.rounds_won, ..fresh };
                return;
            }
            outcome = more_wins(state.rounds_won);
        }
        state.phase = Phase::Over(outcome);
        (state.player, state.pending, state.throws_left) = (0, [0; 2], 0);
    }

    /// A guess at team 0's score, from 0 to 1, that takes each round to come as an even chance.
    pub(super) fn prospects(&self, state: &State) -> f64 {
        if let Some(outcome) = state.phase.outcome() {
            return outcome.score(Side::Zero);
        }
        // The lead that wins three times in four. A catch counts for more in a round,
        // and matters less in a larger team.
        let scale = f64::from(3 + self.players / 2) * if state.round.is_some() { 2.0 } else { 1.0 };
        let lead = f64::from(state.board_lead());
        let chance = 0.5 + 0.5 * lead / (lead.abs() + scale);
        let to_come = state.round.map_or(0, |round| self.rounds_after(round).len());
        let ahead = margin(state.rounds_won);
        chance * by_luck(ahead + 1, to_come) + (1.0 - chance) * by_luck(ahead - 1, to_come)
    }
}

/// The expected score of a team that is `ahead` by so many rounds, with even chances in the rest.
fn by_luck(ahead: i32, rounds: usize) -> f64 {
    match rounds {
        0 => 0.5 + 0.5 * f64::from(ahead.signum()),
        _ => 0.5 * (by_luck(ahead + 1, rounds - 1) + by_luck(ahead - 1, rounds - 1)),
    }
}

#[inline]
fn margin([zero, one]: [u8; 2]) -> i32 {
    i32::from(zero) - i32::from(one)
}
