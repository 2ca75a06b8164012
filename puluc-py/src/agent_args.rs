//! Turning whatever Python gives as an agent into one of the core's.

use std::any::Any;

use numpy::{PyArray1, PyArrayMethods, PyReadonlyArrayDyn, PyUntypedArrayMethods};
use puluc_core::{
    self as core, Action, Game as _, RunError,
    agent::{self, Agent, Context, Greedy, Manner, Random},
    solve,
};
use pyo3::{
    intern,
    prelude::*,
    sync::PyOnceLock,
    types::{IntoPyDict, PyString},
};

use crate::{
    agents::{EXPECTIMAX_NODES, Expectimax, MCTS_NODES, Mcts, Policy},
    args::{self, Int, wrong_type},
    classes::{Game, State},
    errors::{IllegalActionError, OrRaise, PulucError, RulesError},
    kinds::Native,
    solution::{Noisy, Solution},
};

const NAMES: &str = "\"random\", \"greedy\", \"expectimax\" or \"mcts\", the last two with any budget as in \"mcts:5000\"";

pub enum Player {
    Random,
    Greedy,
    Expectimax(agent::Expectimax),
    Mcts(agent::Mcts),
    Solution(solve::Solution),
    Noisy(solve::Noisy),
    Policy(Py<PyAny>),
    Function(Py<PyAny>),
}

impl Player {
    pub fn read(given: &Bound<'_, PyAny>) -> PyResult<Player> {
        Ok(if let Ok(name) = given.cast::<PyString>() {
            Player::named(&name.to_string_lossy())?
        } else if let Ok(search) = given.cast::<Expectimax>() {
            Player::Expectimax(search.get().0)
        } else if let Ok(search) = given.cast::<Mcts>() {
            Player::Mcts(search.get().0)
        } else if let Ok(solution) = given.cast::<Solution>() {
            Player::Solution(solution.get().0.clone())
        } else if let Ok(noisy) = given.cast::<Noisy>() {
            Player::Noisy(noisy.get().0.clone())
        } else if let Ok(policy) = given.cast::<Policy>() {
            Player::Policy(policy.get().function.clone_ref(given.py()))
        } else if given.is_callable() && !given.is_instance_of::<pyo3::types::PyType>() {
            Player::Function(given.clone().unbind())
        } else {
            return Err(wrong_type(
                "an agent: a name, a search, a solution, a Policy or a function",
                given,
            ));
        })
    }

    /// The agents of both sides, from a pair. Both are random by default.
    pub fn read_pair(given: Option<&Bound<'_, PyAny>>) -> PyResult<[Player; 2]> {
        let Some(given) = given else { return Ok([Player::Random, Player::Random]) };
        let refusal = || wrong_type("a pair of agents, one for each side", given);
        if given.is_instance_of::<PyString>() {
            return Err(refusal());
        }
        match given.len().map_err(|_| refusal())? {
            2 => Ok([Player::read(&given.get_item(0)?)?, Player::read(&given.get_item(1)?)?]),
            count => {
                Err(PulucError::new_err(format!("give two agents, one for each side, not {count}")))
            }
        }
    }

    fn named(text: &str) -> PyResult<Player> {
        let unknown = || {
            let shown: String = text.chars().take(40).collect();
            PulucError::new_err(format!("unknown agent {shown:?}; use {NAMES}"))
        };
        let (name, budget) = match text.split_once(':') {
            Some((name, budget)) => {
                (name, Some(Int(budget.trim().parse().map_err(|_| unknown())?)))
            }
            None => (text, None),
        };
        Ok(match (name.trim().to_lowercase().as_str(), budget) {
            ("random", None) => Player::Random,
            ("greedy", None) => Player::Greedy,
            ("expectimax", _) => {
                Player::Expectimax(Expectimax::new(budget.unwrap_or(EXPECTIMAX_NODES), None)?.0)
            }
            ("mcts", _) => Player::Mcts(Mcts::new(budget.unwrap_or(MCTS_NODES))?.0),
            ("best", _) => {
                return Err(PulucError::new_err(
                    "for best play, give puluc.solve(game) as the agent",
                ));
            }
            _ => return Err(unknown()),
        })
    }

    /// The agent for `game`, whose rules are a `G`.
    pub fn agent<G: Native>(&self, py: Python<'_>, game: &Py<Game>) -> PyResult<Box<dyn Agent<G>>> {
        Ok(match self {
            Player::Random => Box::new(Random),
            Player::Greedy => Box::new(Greedy),
            Player::Expectimax(search) => Box::new(*search),
            Player::Mcts(search) => Box::new(*search),
            Player::Solution(solution) => two_sided(Box::new(solution.clone()), game.get())?,
            Player::Noisy(noisy) => two_sided(Box::new(noisy.clone()), game.get())?,
            Player::Policy(function) => Box::new(Batches(function.clone_ref(py))),
            Player::Function(function) => {
                Box::new(Calls { function: function.clone_ref(py), game: game.clone_ref(py) })
            }
        })
    }
}

fn two_sided<G: Native>(
    agent: Box<dyn Agent<core::Puluc>>,
    game: &Game,
) -> PyResult<Box<dyn Agent<G>>> {
    let same_game = (Box::new(agent) as Box<dyn Any>).downcast().map(|agent| *agent);
    same_game.map_err(|_| {
        RulesError::new_err(format!("a solution plays two-sided Puluc, not {}", game.rules.name()))
    })
}

fn failed(error: PyErr) -> RunError {
    RunError::Agent(Box::new(error))
}

/// A function from a state to an action.
struct Calls {
    function: Py<PyAny>,
    game: Py<Game>,
}

impl Calls {
    fn call<G: Native>(&self, py: Python<'_>, game: &G, state: &G::State) -> PyResult<Action> {
        let chosen = self.function.bind(py).call1((State::of(py, &self.game, G::wrap(state))?,))?;
        let action = args::action(&self.game.get().rules, &G::wrap(state), &chosen);
        action.and_then(|action| game.after(state, action).map(|_| action).or_raise()).map_err(
            |error| {
                if !error.is_instance_of::<IllegalActionError>(py) {
                    return error;
                }
                IllegalActionError::new_err(format!(
                    "the agent's action in \"{state}\" is illegal: {}",
                    error.value(py)
                ))
            },
        )
    }
}

impl<G: Native> Agent<G> for Calls {
    fn choose(&self, game: &G, state: &G::State, _: &Context<'_>) -> Result<Action, RunError> {
        agent::decision(game, state)?;
        Python::attach(|py| self.call(py, game, state)).map_err(failed)
    }

    fn probabilities(
        &self,
        game: &G,
        states: &[G::State],
        rows: &mut [f64],
    ) -> Result<(), RunError> {
        let mut rows = states.iter().zip(rows.chunks_exact_mut(game.num_actions()));
        Python::attach(|py| {
            rows.try_for_each(|(state, row)| {
                self.call(py, game, state).map(|action| row[usize::from(action)] = 1.0)
            })
        })
        .map_err(failed)
    }

    fn manner(&self) -> Manner {
        Manner::Local
    }
}

/// A function from observations and masks to probabilities.
struct Batches(Py<PyAny>);

impl Batches {
    fn call(
        &self,
        py: Python<'_>,
        observations: Vec<i8>,
        masks: Vec<i8>,
        count: usize,
        rows: &mut [f64],
    ) -> PyResult<()> {
        let table = |cells: Vec<i8>| {
            let width = cells.len() / count;
            PyArray1::from_vec(py, cells).reshape([count, width])
        };
        let answer = self.0.bind(py).call1((table(observations)?, table(masks)?))?;
        static ARRAY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        // The copy is aligned and in rows, and no other thread can write to it.
        let in_rows = [(intern!(py, "order"), intern!(py, "C"))].into_py_dict(py)?;
        let array = ARRAY.import(py, "numpy", "array")?;
        let answer = array.call((answer, numpy::dtype::<f64>(py)), Some(&in_rows))?;
        let answer: PyReadonlyArrayDyn<'_, f64> = answer.extract()?;
        let (shape, wanted) = (answer.shape(), [count, rows.len() / count]);
        if shape != wanted {
            return Err(PulucError::new_err(format!(
                "a policy returns an array of the masks' shape, {wanted:?}, not {shape:?}"
            )));
        }
        rows.copy_from_slice(answer.as_slice()?);
        Ok(())
    }
}

impl<G: Native> Agent<G> for Batches {
    fn choose(
        &self,
        game: &G,
        state: &G::State,
        context: &Context<'_>,
    ) -> Result<Action, RunError> {
        agent::decision(game, state)?;
        context.sample(&agent::probabilities(self, game, std::slice::from_ref(state))?)
    }

    fn probabilities(
        &self,
        game: &G,
        states: &[G::State],
        rows: &mut [f64],
    ) -> Result<(), RunError> {
        let (observations, masks) = core::States::observations_and_masks(game, states)?;
        Python::attach(|py| self.call(py, observations, masks, states.len().max(1), rows))
            .map_err(failed)
    }

    fn manner(&self) -> Manner {
        Manner::Batched
    }
}
