//! Placing, stepping and hopping. This follows "Play" and "The end" in `docs/bouge-shodra.md`.

use alloc::{format, string::String};

use super::{
    board::{MOVES, Move, PASS, name},
    rules::{BULLS, BougeShodra, STONES},
    state::State,
    tables::{FROM, HOPS, NEIGHBOURS, OVER, TO},
};
use crate::{
    actions::{Action, Actions},
    event::EventKind,
    side::{Outcome, Phase, Side},
};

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

    /// Why `side` cannot make this move, given that it cannot.
    pub(super) fn why_not(&self, side: Side, attempt: Move) -> String {
        let has = |points: u64, point: u8| points >> point & 1 == 1;
        let (mine, piece) =
            if side == BULLS { (self.bulls, "bull") } else { (self.stones, "stone") };
        match attempt {
            Move::Pass => "you may not pass while you can place or move".into(),
            Move::Place { .. } if side == BULLS => "only stones are placed".into(),
            Move::Place { .. } if self.hand == 0 => "you have no stone in hand".into(),
            Move::Hop { .. } if side == STONES => "only bulls hop".into(),
            Move::Step { .. } if side == STONES && self.hand > 0 => {
                "no stone steps until all have been placed".into()
            }
            Move::Step { from, .. } | Move::Hop { from, .. } if !has(mine, from) => {
                format!("you have no {piece} on {}", name(from))
            }
            Move::Hop { over, .. } if has(self.bulls, over) => {
                "a bull cannot hop over a bull".into()
            }
            Move::Hop { over, .. } if !has(self.stones, over) => {
                format!("there is no stone on {} to hop over", name(over))
            }
            Move::Place { to } | Move::Step { to, .. } | Move::Hop { to, .. } => {
                format!("{} is not empty", name(to))
            }
        }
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
