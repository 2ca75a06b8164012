//! Agents that are asked about many games at once, so that their waits on memory overlap.

use crate::{
    base::rng::Draw,
    game::{Action, Game},
};

/// An agent that cannot fail, and need not be asked about a forced action.
pub trait InStep<G: Game>: Sync {
    /// Sets the action of each question's slot to the one that `choose` would give.
    fn answer(&self, questions: &[Question<'_, G>], actions: &mut [Action]);

    /// Fills a row for each state: each action's value to the mover, or NaN if it is illegal.
    fn action_values(&self, states: &[G::State], rows: &mut [f64]);
}

/// A valid state that waits for a choice. Only this crate makes one.
#[cfg_attr(not(feature = "solve"), allow(dead_code))]
pub struct Question<'a, G: Game> {
    pub(crate) slot: usize,
    pub(crate) state: &'a G::State,
    pub(crate) draw: &'a Draw,
}

impl<G: Game> Clone for Question<'_, G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game> Copy for Question<'_, G> {}
