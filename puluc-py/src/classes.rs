//! The classes that hand out one another. Each has its methods in a file of its own.

use std::sync::Mutex;

use puluc_core::{self as core, AnyGame, AnyState, Position, RunReason};
use pyo3::prelude::*;

use crate::{
    errors::{OrRaise, Raise, refuse},
    kinds::Native,
};

/// A validated, immutable rule set: the base of Puluc, TeamPuluc and BougeShodra.
#[pyclass(module = "puluc", frozen, subclass)]
pub struct Game {
    pub rules: AnyGame,
}

/// An immutable, hashable position. It waits for a throw, waits for a choice, or is over.
///
/// str(state) is one line that game.parse reads. An attribute of another game's states, such as
/// bulls in Puluc, raises AttributeError.
#[pyclass(module = "puluc", frozen)]
pub struct State {
    /// The rules.
    #[pyo3(get)]
    pub game: Py<Game>,
    pub position: Position<AnyGame>,
}

impl State {
    pub fn of(py: Python<'_>, game: &Py<Game>, state: AnyState) -> PyResult<State> {
        Ok(State {
            game: game.clone_ref(py),
            position: Position::new(game.get().rules, state).or_raise()?,
        })
    }

    pub fn rules(&self) -> &AnyGame {
        self.position.game()
    }

    /// The state inside, as a start for `game`.
    pub fn start_of<G: Native>(&self, game: &G) -> PyResult<G::State> {
        let Some(inside) = game.inside(self.state()).filter(|_| *self.rules() == game.any()) else {
            let (wanted, given) = Python::attach(|py| {
                let wanted = Game::object(py, game.any())?.bind(py).repr()?.to_string();
                PyResult::Ok((wanted, self.game.bind(py).repr()?.to_string()))
            })?;
            return Err(
                refuse!(RulesError, "foreign-start", given = &given, expected = &wanted; "the start is a state of {given}, not of {wanted}"),
            );
        };
        match game.phase(inside).is_over() {
            true => Err(RunReason::StartOver.raise()),
            false => Ok(inside.clone()),
        }
    }

    pub fn state(&self) -> &AnyState {
        self.position.state()
    }
}

/// A game in progress, from game.start. It throws the corn itself, unless it is manual.
///
/// A copy or a pickle goes on with the same corn.
#[pyclass(module = "puluc", frozen)]
pub struct Match {
    /// The rules.
    #[pyo3(get)]
    pub game: Py<Game>,
    /// Never held while Python code can run, so threads that share a match cannot deadlock.
    pub playing: Mutex<core::Match<AnyGame>>,
}

impl Match {
    pub fn new(game: Py<Game>, playing: core::Match<AnyGame>) -> Match {
        Match { game, playing: Mutex::new(playing) }
    }
}
