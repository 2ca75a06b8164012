//! Agents, and asking one about a state.

use puluc_core::{
    AnyGame,
    agent::{self, Agent, AgentSpec, Context},
};
use wasm_bindgen::prelude::*;

use crate::{
    convert::{Object, pair, to_js},
    errors::Answer,
    host::{self, Array},
    state,
};

/// An agent, for the length of one call.
#[wasm_bindgen]
pub struct Player(pub(crate) Box<dyn Agent<AnyGame>>);

#[wasm_bindgen]
impl Player {
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str) -> Answer<Player> {
        Ok(Player(name.parse::<AgentSpec>()?.agent()?))
    }

    pub fn search(&self, rules: &str, state: &str, seed: u64) -> Answer {
        let (game, state) = state::read(rules, state)?;
        agent::decision(&game, &state)?;
        let found = self.0.search(&game, &state, &Context::new(seed, 0).watched(&host::watch))?;
        let found = Object::new()
            .with("action", found.action)
            .with_js("values", Array::from_iter(found.values.iter().map(|it| pair(*it.0, *it.1))))
            .with_js("visits", Array::from_iter(found.visits.iter().map(|it| pair(*it.0, *it.1))))
            .with("stopped", found.stopped);
        Ok(found.into())
    }
}

#[wasm_bindgen(js_name = agentNames)]
pub fn agent_names() -> JsValue {
    to_js(&AgentSpec::NAMES.into())
}
