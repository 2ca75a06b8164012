//! Looking positions up in a solved game.

use std::{fmt, sync::Arc};

use super::{cell::Cell, index::Index};
use crate::{
    agent::{self, decision},
    error::RunError,
    game::{Action, Game, Side, successor},
    puluc::{Puluc, State},
};

/// The largest error bound that needs no warning.
pub const TRUSTED_ERROR: f64 = 1e-6;

/// The value of every position of one rule set. As an [`Agent`](agent::Agent) it plays its best action.
///
/// Clones share one table.
#[derive(Clone)]
pub struct Solution(pub(crate) Arc<Solved>);

pub(crate) struct Solved {
    pub index: Index,
    /// By view, position and throws left after playing.
    pub values: Vec<Cell>,
    /// The side that plays as a given agent does, in a best response.
    pub opponent: Option<Side>,
    /// That side's value before each of its choices.
    pub replies: Vec<i32>,
    pub residual: f64,
    /// A table of version 1 has none.
    pub error_bound: Option<f64>,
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

    /// The most by which any value can be wrong. It is infinite if that is not known.
    pub fn error_bound(&self) -> f64 {
        self.0.error_bound.unwrap_or(f64::INFINITY)
    }

    /// Whether the solver could not bound the error by [`TRUSTED_ERROR`], so that a user should
    /// be warned. It is false for a table of version 1, whose bound was never worked out.
    pub fn is_doubtful(&self) -> bool {
        self.0.error_bound.is_some_and(|bound| bound > TRUSTED_ERROR)
    }

    /// The most that one more step of the iteration would change any value. It does not bound
    /// the error: see [`Solution::error_bound`].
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
    ///
    /// The values are `side`'s whoever is to move. The largest is the best move only if `side` is
    /// the mover, whose choice [`Solution::best_action`] gives.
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

    /// Refuses rules other than those solved.
    pub(crate) fn check_rules(&self, game: &Puluc) -> Result<(), RunError> {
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

pub(crate) fn score(margin: f64) -> f64 {
    ((1.0 + margin) / 2.0).clamp(0.0, 1.0)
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
            .field("error_bound", &self.error_bound())
            .finish_non_exhaustive()
    }
}
