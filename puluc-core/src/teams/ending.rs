//! The end of a round and of a game.

use core::cmp::Ordering;

use super::{rules::TeamPuluc, state::State};
use crate::game::{EventKind, Outcome, Phase, Side};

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
    pub(super) fn free_and_captive(&self) -> ([u8; 2], [u8; 2]) {
        let (hands, carried) = (self.hands(), Side::BOTH.map(|side| self.carried_by(side)));
        (
            Side::BOTH.map(|side| hands[side.index()] + carried[side.index()].of_team(side)),
            Side::BOTH.map(|side| carried[side.other().index()].of_team(side)),
        )
    }

    /// The enemy counters that each team has eaten or holds captive.
    #[inline]
    pub(super) fn taken(&self, captive: [u8; 2]) -> [u8; 2] {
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
                let fresh = State::new(self, Some(next));
                *state = State { rounds_won: state.rounds_won, ..fresh };
                return;
            }
            outcome = more_wins(state.rounds_won);
        }
        state.phase = Phase::Over(outcome);
        (state.player, state.turn, state.pending, state.throws_left) = (0, None, [0; 2], 0);
    }
}
