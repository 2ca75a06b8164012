//! Playing by a solved game.

use super::solution::Solution;
use crate::{
    agent::{self, Agent, Context, share_evenly},
    error::RunError,
    game::{Action, Actions, Game},
    puluc::{Puluc, State},
};

impl Solution {
    /// The agent that plays at random with probability `noise`, and otherwise its best action.
    pub fn noisy(&self, noise: f64) -> Result<Noisy, RunError> {
        if !(0.0..=1.0).contains(&noise) {
            return Err(RunError::Invalid(format!("noise must be from 0 to 1, not {noise}")));
        }
        Ok(Noisy { solution: self.clone(), noise })
    }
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
