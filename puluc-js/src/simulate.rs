//! Runs of many games.

use puluc_core::{Setting, Side, Simulation};
use wasm_bindgen::prelude::*;

use crate::{
    agents::Player,
    convert::{Object, pair},
    errors::Answer,
    host::{self, Array},
    state,
};

#[wasm_bindgen]
#[expect(clippy::too_many_arguments, reason = "its one caller has them by name")]
pub fn simulate(
    rules: &str,
    start: &str,
    zero: &Player,
    one: &Player,
    games: f64,
    seed: u64,
    first_index: u64,
    max_length: Option<f64>,
) -> Answer {
    let (game, start) = state::read(rules, start)?;
    let mut run = Simulation::new(&game, seed).start(start).first_index(first_index);
    run = run.agents(&*zero.0, &*one.0).watch(&host::watch);
    if let Some(given) = max_length {
        run = run.max_length(Setting::MAX_LENGTH.check(given as i128)? as u32);
    }
    let summary = run.run(Setting::GAMES.check(games as i128)?)?;
    let counts = summary.length_counts.iter().map(|(&length, &count)| pair(length, count));
    let summary = Object::new()
        .with("games", summary.games())
        .with("wins", summary.wins)
        .with("draws", summary.draws)
        .with("unfinished", summary.unfinished)
        .with("honourable", summary.honourable)
        .with("catches", summary.catches)
        .with("freed", summary.freed)
        .with("burnt", summary.burnt)
        .with("passes", summary.passes)
        .with("win_intervals", Side::BOTH.map(|side| <[f64; 2]>::from(summary.win_interval(side))))
        .with("mean_length", summary.mean_length())
        .with("length_interval", <[f64; 2]>::from(summary.length_interval()))
        .with_js("length_counts", Array::from_iter(counts))
        .with("path", run.path()?.name());
    Ok(summary.into())
}
