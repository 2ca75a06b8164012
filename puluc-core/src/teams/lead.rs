//! Who is ahead, as the greedy agent counts it and as a search guesses it.

use super::{rules::TeamPuluc, state::State};
use crate::game::Side;

/// What a round won counts in the lead. The board counts for less.
pub(super) const ROUND_WON: i32 = 1000;

impl State {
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
