//! A solver with no cleverness: every reachable state in a hash map, swept until nothing changes.

use std::collections::HashMap;

use puluc_core::{
    Game, Phase, Puluc, Side,
    agent::{self, Agent},
    puluc::State,
};

/// Side 0's value of each reachable state. A side with an agent plays as it does.
pub fn values(game: &Puluc, agents: [Option<&dyn Agent<Puluc>>; 2]) -> Vec<(State, f64)> {
    let mut states = vec![game.initial_state()];
    let mut numbers = HashMap::from([(states[0], 0)]);
    // For each state, its successors with their chances; no chances where the best is played.
    let mut moves: Vec<(Vec<usize>, Vec<f64>)> = Vec::new();
    while let Some(&state) = states.get(moves.len()) {
        let legal = game.legal_actions(&state);
        let successors = legal.iter().map(|action| {
            let next = game.after(&state, action).unwrap();
            *numbers.entry(next).or_insert_with(|| {
                states.push(next);
                states.len() - 1
            })
        });
        let chances = match game.phase(&state) {
            Phase::Throw(_) => {
                game.corn().unwrap().probabilities().map(|(_, chance)| chance).collect()
            }
            Phase::Choice(side) => agents[side.index()].map_or(Vec::new(), |agent| {
                let row = agent::probabilities(agent, game, &[state]).unwrap();
                legal.iter().map(|action| row[usize::from(action)]).collect()
            }),
            Phase::Over(_) => Vec::new(),
        };
        moves.push((successors.collect(), chances));
    }

    let mut values = vec![0.5; states.len()];
    let mut change = 1.0;
    while change > 1e-12 {
        change = 0.0;
        for (at, (successors, chances)) in moves.iter().enumerate().rev() {
            let after = successors.iter().map(|&next| values[next]);
            let value = match game.phase(&states[at]) {
                Phase::Over(outcome) => outcome.score(Side::Zero),
                _ if !chances.is_empty() => {
                    after.zip(chances).map(|(value, chance)| value * chance).sum()
                }
                Phase::Choice(Side::Zero) => after.fold(0.0, f64::max),
                _ => after.fold(1.0, f64::min),
            };
            change = f64::max(change, (value - values[at]).abs());
            values[at] = value;
        }
    }
    states.into_iter().zip(values).collect()
}
