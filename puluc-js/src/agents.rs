//! Agents, and asking one about a state.

use puluc_core::{
    AnyGame,
    agent::{self, Agent, AgentSpec, Context},
};
use wasm_bindgen::prelude::*;

use crate::{
    convert::{Object, pair},
    errors::Answer,
    host::{self, Array},
    state,
};

/// An agent, for the length of one call.
#[wasm_bindgen]
pub struct Player(pub(crate) Box<dyn Agent<AnyGame>>);

#[cfg(feature = "full")]
fn named(spec: AgentSpec) -> Answer<Box<dyn Agent<AnyGame>>> {
    Ok(spec.agent()?)
}

/// The other agents would make the small module half as large again.
#[cfg(not(feature = "full"))]
fn named(spec: AgentSpec) -> Answer<Box<dyn Agent<AnyGame>>> {
    Ok(match spec {
        AgentSpec::Random => Box::new(agent::Random),
        AgentSpec::Greedy => Box::new(agent::Greedy),
        AgentSpec::Expectimax(search) => Box::new(search),
        _ => {
            let message = "for this agent, first await init() from \"puluc\"; \"puluc/play\" has \
                           random, greedy and expectimax";
            Err(crate::errors::Refusal::new("not-initialised", &message, Default::default()))?
        }
    })
}

#[wasm_bindgen]
impl Player {
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str) -> Answer<Player> {
        Ok(Player(named(name.parse()?)?))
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

#[cfg(feature = "full")]
#[wasm_bindgen(js_name = agentNames)]
pub fn agent_names() -> JsValue {
    crate::convert::to_js(&AgentSpec::NAMES.into())
}
