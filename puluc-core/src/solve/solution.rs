//! Looking positions up in a solved game, and playing by it.

use std::{fmt, sync::Arc};

use super::{cell::Cell, index::Index};
use crate::{
    actions::{Action, Actions},
    agent::{self, Agent, Context, decision, share_evenly},
    game::{Game, successor},
    puluc::{Puluc, State},
    side::{Phase, Side},
    watch::RunError,
};

/// The value of every position of one rule set. As an [`Agent`] it plays its best action.
///
/// Clones share one table.
#[derive(Clone)]
pub struct Solution(pub(super) Arc<Solved>);

pub(super) struct Solved {
    pub index: Index,
    /// By view, position and throws left after playing.
    pub values: Vec<Cell>,
    /// The side that plays as a given agent does, in a best response.
    pub opponent: Option<Side>,
    /// That side's value before each of its choices.
    pub replies: Vec<i32>,
    pub residual: f64,
}

impl Solution {
    /// The rules that were solved.
    pub fn game(&self) -> &Puluc {
        &self.0.index.game
    }

    /// The positions in the table, not counting the throws. Mirror images count once if the
    /// two sides are alike.
    pub fn num_states(&self) -> usize {
        self.0.index.positions * self.0.index.viewers().len()
    }

    /// The most that one more step of the iteration would change any value.
    pub fn residual(&self) -> f64 {
        self.0.residual
    }

    /// The side that plays its best, if this is a best response to an agent.
    pub fn responder(&self) -> Option<Side> {
        self.0.opponent.map(Side::other)
    }

    /// What `side` expects to score from `state`: 1 for a win, ½ for a draw or endless play.
    pub fn value(&self, state: &State, side: Side) -> Result<f64, RunError> {
        agent::check(self.game(), state).map(|()| score(self.margin(state, side)))
    }

    /// The value to `side` after each legal action or possible throw, in ascending order.
    pub fn action_values(&self, state: &State, side: Side) -> Result<Vec<(Action, f64)>, RunError> {
        agent::check(self.game(), state)?;
        let value =
            |action| (action, score(self.margin(&successor(self.game(), state, action), side)));
        Ok(self.game().legal_actions(state).iter().map(value).collect())
    }

    /// The mover's best action. Of equally good ones, it is one that brings a win nearer.
    pub fn best_action(&self, state: &State) -> Result<Action, RunError> {
        let (side, choices) = decision(self.game(), state)?;
        Ok(self.best(state, side, choices).0)
    }

    /// The agent that plays at random with probability `noise`, and otherwise its best action.
    pub fn noisy(&self, noise: f64) -> Result<Noisy, RunError> {
        if !(0.0..=1.0).contains(&noise) {
            return Err(RunError::Invalid(format!("noise must be from 0 to 1, not {noise}")));
        }
        Ok(Noisy { solution: self.clone(), noise })
    }

    fn best(&self, state: &State, side: Side, choices: Actions) -> (Action, f64) {
        let margins = choices
            .iter()
            .map(|action| (action, self.margin(&successor(self.game(), state, action), side)));
        margins.fold((0, f64::NEG_INFINITY), |best, next| if next.1 > best.1 { next } else { best })
    }

    /// `side`'s chance of winning less its chance of losing, in a valid state.
    pub(super) fn margin(&self, state: &State, side: Side) -> f64 {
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

    /// Refuses rules other than those solved.
    pub(super) fn check_rules(&self, game: &Puluc) -> Result<(), RunError> {
        if game == self.game() {
            return Ok(());
        }
        let (solved, given) = (self.game().options(), game.options());
        let pairs = solved.iter().zip(given.iter()).filter(|(solved, given)| solved != given);
        let differences: Vec<String> = pairs
            .map(|((name, solved), (_, given))| format!("{name} {solved}, not {given}"))
            .collect();
        Err(RunError::OtherRules(format!(
            "the solution is of other rules: {}",
            differences.join("; ")
        )))
    }
}

pub(super) fn score(margin: f64) -> f64 {
    ((1.0 + margin) / 2.0).clamp(0.0, 1.0)
}

impl Agent<Puluc> for Solution {
    fn choose(&self, game: &Puluc, state: &State, _: &Context<'_>) -> Result<Action, RunError> {
        self.check_rules(game)?;
        self.best_action(state)
    }

    fn probabilities(
        &self,
        game: &Puluc,
        states: &[State],
        rows: &mut [f64],
    ) -> Result<(), RunError> {
        self.check_rules(game)?;
        share_evenly(game, states, rows, |state| Ok(Actions::EMPTY.with(self.best_action(state)?)))
    }
}

impl PartialEq for Solution {
    fn eq(&self, other: &Solution) -> bool {
        let (ours, theirs) = (&*self.0, &*other.0);
        let has_same_values =
            || ours.values.iter().map(Cell::get).eq(theirs.values.iter().map(Cell::get));
        (self.game(), ours.opponent, &ours.replies)
            == (other.game(), theirs.opponent, &theirs.replies)
            && has_same_values()
    }
}

impl fmt::Debug for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Solution");
        fields
            .field("game", self.game())
            .field("residual", &self.residual())
            .finish_non_exhaustive()
    }
}

/// A solution that sometimes plays at random: a dial of difficulty. See [`Solution::noisy`].
#[derive(Clone, Debug, PartialEq)]
pub struct Noisy {
    solution: Solution,
    noise: f64,
}

impl Noisy {
    /// The solution that it plays by.
    pub fn solution(&self) -> &Solution {
        &self.solution
    }

    /// The probability that it picks evenly among the legal actions, the best included.
    pub fn noise(&self) -> f64 {
        self.noise
    }
}

impl Agent<Puluc> for Noisy {
    fn choose(
        &self,
        game: &Puluc,
        state: &State,
        context: &Context<'_>,
    ) -> Result<Action, RunError> {
        context.sample(&agent::probabilities(self, game, &[*state])?)
    }

    fn probabilities(
        &self,
        game: &Puluc,
        states: &[State],
        rows: &mut [f64],
    ) -> Result<(), RunError> {
        self.solution.probabilities(game, states, rows)?;
        for (state, row) in states.iter().zip(rows.chunks_exact_mut(game.num_actions())) {
            let choices = game.choices(state);
            for action in choices.iter().map(usize::from) {
                row[action] = (1.0 - self.noise) * row[action] + self.noise / choices.len() as f64;
            }
        }
        Ok(())
    }
}
