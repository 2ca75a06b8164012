//! Reading a position's value from a table.

use super::solution::{Solution, Solved, score};
use crate::{
    agent,
    error::{IllegalAction, RunError},
    game::{Action, Actions, Game, Phase, Side, successor},
    puluc::State,
    run::memory::allocate,
};

impl Solution {
    /// The [`value`](Solution::value) of each state to `side`. With no side, it is to the side
    /// whose throw or choice it is, or to side 0 where the game is over.
    pub fn values(&self, states: &[State], side: Option<Side>) -> Result<Vec<f64>, RunError> {
        let mut values = allocate(states.len(), || Ok(()))?;
        for (state, value) in states.iter().zip(&mut values) {
            agent::check(self.game(), state)?;
            *value = score(self.margin(state, side.or(state.phase.side()).unwrap_or(Side::Zero)));
        }
        Ok(values)
    }

    /// The [`best_action`](Solution::best_action) of each state. All must wait for a choice.
    pub fn best_actions(&self, states: &[State]) -> Result<Vec<Action>, RunError> {
        let mut actions = allocate(states.len(), || Ok(()))?;
        for (at, (state, action)) in states.iter().zip(&mut actions).enumerate() {
            *action = self.best_action(state).map_err(|error| match error {
                RunError::Illegal(why) => IllegalAction::new(format!("state {at}: {why}")).into(),
                other => other,
            })?;
        }
        Ok(actions)
    }

    pub(super) fn best(&self, state: &State, side: Side, choices: Actions) -> (Action, f64) {
        let margins = choices
            .iter()
            .map(|action| (action, self.margin(&successor(self.game(), state, action), side)));
        margins.fold((0, f64::NEG_INFINITY), |best, next| if next.1 > best.1 { next } else { best })
    }

    /// `side`'s chance of winning less its chance of losing, in a valid state.
    pub(crate) fn margin(&self, state: &State, side: Side) -> f64 {
        let Solved { index, values, opponent, replies, .. } = &*self.0;
        let (turn, left) =
            (usize::from(index.game.throws_per_turn), usize::from(state.throws_left));
        let (viewer, margin) = match state.phase {
            Phase::Over(outcome) => return 2.0 * outcome.score(side) - 1.0,
            Phase::Throw(thrower) => {
                let last_mover = if left == turn { thrower.other() } else { thrower };
                let row =
                    index.view(last_mover) * index.positions + index.position(state, last_mover);
                (last_mover, values[row * turn + left % turn].get())
            }
            Phase::Choice(mover) if Some(mover) == *opponent => {
                let throws = || index.game.corn.outcomes().map(|(throw, _)| throw);
                let earlier = throws().filter(|&throw| throw < state.throw).count();
                let reply = replies
                    [(index.position(state, mover) * turn + left) * throws().count() + earlier];
                (mover, f64::from(reply) / f64::from(i32::MAX))
            }
            Phase::Choice(mover) => (mover, self.best(state, mover, index.game.choices(state)).1),
        };
        if viewer == side { margin } else { -margin }
    }
}
