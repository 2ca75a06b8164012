//! What the package's Python code needs of the core, and its users do not.

use std::path::PathBuf;

use puluc_core::{agent::AgentSpec, files};
use pyo3::prelude::*;

use crate::{agent_args::Player, args::wrong_type, errors::OrRaise, solution::Solution};

/// The label of an agent's name or of a search, and its noise if it is best play. A search's label
/// leaves out its evaluator, its prior and its exploration.
#[pyfunction]
pub fn _agent_spec(agent: &Bound<'_, PyAny>) -> PyResult<(String, Option<f64>)> {
    let spec = match Player::read(agent)? {
        Player::Named(spec) => spec,
        Player::Expectimax(search, _) => AgentSpec::Expectimax(search),
        Player::Mcts { search, .. } => AgentSpec::Mcts(search),
        _ => return Err(wrong_type("a name or a search", agent)),
    };
    Ok((spec.to_string(), if let AgentSpec::Best { noise } = spec { Some(noise) } else { None }))
}

/// The names of the library's agents.
#[pyfunction]
pub fn _agent_names() -> Vec<&'static str> {
    AgentSpec::NAMES.into()
}

/// A short name for a table's values.
#[pyfunction]
pub fn _digest(py: Python<'_>, solution: &Solution) -> PyResult<String> {
    py.detach(|| solution.0.digest()).or_raise()
}

/// Replaces a file with `data`, or leaves it as it was.
#[pyfunction]
pub fn _write_atomically(py: Python<'_>, path: PathBuf, data: &[u8]) -> PyResult<()> {
    py.detach(|| files::write_atomically(&path, |file| file.write_all(data))).or_raise()
}
