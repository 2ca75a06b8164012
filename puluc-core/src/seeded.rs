//! One seeded game being played, with no history: what simulations and batches are made of.

use crate::{
    actions::Action,
    error::IllegalAction,
    event::Event,
    game::{Game, Legal, admit_action},
    rng::{Seed, Stream},
    side::{Phase, Side},
    watch::{RunError, within},
};

/// Checks a cap on a game's length. The limit keeps the numbers of its draws within 32 bits.
pub(crate) fn check_max_length(max_length: u32) -> Result<(), RunError> {
    within("max_length", max_length.into(), 1, 1_000_000_000)
}

#[derive(Clone, Debug)]
pub(crate) struct SeededGame<G: Game> {
    pub state: G::State,
    pub length: u32,
    pub throws: Stream,
    pub choices: Stream,
}

impl<G: Game> SeededGame<G> {
    #[inline]
    pub fn new(game: &G, seed: Seed) -> Self {
        let (throws, choices) = seed.streams();
        SeededGame { state: game.initial_state(), length: 0, throws, choices }
    }

    /// Throws until a choice is due, and says whose. There is none if the game is over.
    #[inline]
    pub fn throw_while_due(&mut self, game: &G, mut thrown: impl FnMut(Action)) -> Option<Side> {
        loop {
            match (game.phase(&self.state), game.corn()) {
                (Phase::Throw(_), Some(corn)) => {
                    let throw = corn.throw(self.throws.draw().below(corn.total_weight())).into();
                    game.apply_throw(&mut self.state, Legal(throw));
                    thrown(throw);
                }
                (phase, _) => return phase.side(),
            }
        }
    }

    /// Checks a choice that came from outside.
    #[inline]
    pub fn admit(&self, game: &G, action: Action) -> Result<Legal, IllegalAction> {
        admit_action(game, &self.state, action)
    }

    #[inline]
    pub fn play(&mut self, game: &G, choice: Legal, mut report: impl FnMut(Event)) {
        game.apply_choice(&mut self.state, choice, &mut report);
        self.length += 1;
    }
}
