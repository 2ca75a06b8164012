//! Placing, stepping and hopping. This follows "Play" and "The end" in `docs/bouge-shodra.md`.

use super::{
    board::{MOVES, Move, PASS, name},
    rules::{BULLS, BougeShodra, STONES},
    state::State,
    tables::{FROM, HOPS, NEIGHBOURS, OVER, TO},
};
use crate::game::{Action, Actions, EventKind, Outcome, Phase, Side};

impl State {
    /// The steps and hops that the bulls would have on their turn.
    #[inline]
    pub(super) fn bull_actions(&self) -> Actions {
        let barred = TO.of(!self.empty()).union(OVER.of(!self.stones));
        FROM.of(self.bulls).without(barred)
    }

    /// Whether neither bull could step or hop. Nearly always, the first can simply step.
    #[inline]
    fn bulls_are_shut_in(&self) -> bool {
        let first = self.bulls.trailing_zeros() as usize % NEIGHBOURS.len();
        NEIGHBOURS[first] & self.empty() == 0 && self.bull_actions().is_empty()
    }

    #[inline]
    pub(super) fn stone_actions(&self) -> Actions {
        if self.hand > 0 {
            // A placing has the number of its point.
            return Actions::from_bits(self.empty());
        }
        let steps = FROM.of(self.stones).without(TO.of(!self.empty()).union(HOPS));
        if steps.is_empty() { Actions::EMPTY.with(PASS as Action) } else { steps }
    }
}

impl BougeShodra {
    /// Plays a legal action of `side`, and says what happened.
    #[inline]
    pub(super) fn play(&self, state: &mut State, side: Side, action: Action) -> EventKind {
        let happened = match MOVES[usize::from(action)] {
            Move::Place { to } => {
                state.stones |= 1 << to;
                state.hand -= 1;
                EventKind::Placed { to: name(to) }
            }
            Move::Step { from, to } => {
                let mine = if side == BULLS { &mut state.bulls } else { &mut state.stones };
                *mine ^= 1 << from | 1 << to;
                EventKind::Stepped { from: name(from), to: name(to) }
            }
            Move::Hop { from, over, to } => {
                state.bulls ^= 1 << from | 1 << to;
                state.stones ^= 1 << over;
                state.taken += 1;
                EventKind::Hopped { from: name(from), over: name(over), to: name(to) }
            }
            Move::Pass => EventKind::Passed,
        };
        let next = side.other();
        state.phase = self.outcome(state, next).map_or(Phase::Choice(next), Phase::Over);
        happened
    }

    /// How the game has ended in this position, if it has, when `next` would be the next to act.
    #[inline]
    pub(super) fn outcome(&self, state: &State, next: Side) -> Option<Outcome> {
        if state.taken >= self.stones_to_take {
            Some(Outcome::Win(BULLS))
        } else {
            (next == BULLS && state.bulls_are_shut_in()).then_some(Outcome::Win(STONES))
        }
    }
}
