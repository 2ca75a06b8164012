//! A batch of any game, which is stepped as its own Rust type for speed.

use std::any::Any;

use puluc_core::{Action, AnyGame, IllegalAction, RunError, Seed, VectorEnv, VectorStep};
use serde::Serialize;

use crate::kinds::Native;

pub trait Batch: Send {
    fn rules(&self) -> AnyGame;
    fn seeds(&self) -> Box<dyn ExactSizeIterator<Item = Seed> + '_>;
    fn states(&self) -> Result<Box<dyn Any + Send + Sync>, RunError>;
    fn reset(&mut self, seed: Option<u64>) -> VectorStep;
    fn step(&mut self, actions: &[Action]) -> Result<VectorStep, IllegalAction>;
    fn to_json(&self) -> serde_json::Result<String>;
}

impl<G: Native + Into<AnyGame> + Serialize> Batch for VectorEnv<G> {
    fn rules(&self) -> AnyGame {
        self.game().clone().into()
    }

    fn seeds(&self) -> Box<dyn ExactSizeIterator<Item = Seed> + '_> {
        Box::new(self.seeds())
    }

    fn states(&self) -> Result<Box<dyn Any + Send + Sync>, RunError> {
        Ok(Box::new(self.to_states()?))
    }

    fn reset(&mut self, seed: Option<u64>) -> VectorStep {
        match seed {
            Some(seed) => self.reset_with_seed(seed),
            None => self.reset(),
        }
    }

    fn step(&mut self, actions: &[Action]) -> Result<VectorStep, IllegalAction> {
        self.step(actions)
    }

    fn to_json(&self) -> serde_json::Result<String> {
        serde_json::to_string(self)
    }
}

/// Reads what `to_json` wrote, as a batch of the same type of game as `_rules`.
pub fn from_json<G>(_rules: &G, json: &str) -> serde_json::Result<Box<dyn Batch>>
where
    G: Native + Into<AnyGame> + Serialize + serde::de::DeserializeOwned,
{
    Ok(Box::new(serde_json::from_str::<VectorEnv<G>>(json)?))
}
