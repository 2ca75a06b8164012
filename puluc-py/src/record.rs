//! `Record`: a whole game.

use std::path::PathBuf;

use puluc_core::{self as core, Action, AnyGame, Game as _, MAX_RECORD_ACTIONS, Seed, files};
use pyo3::{
    prelude::*,
    types::{PyString, PyTuple, PyType},
};

use crate::{
    args::{self, Int, Reduced, hash_of},
    classes::{Game, Match, State},
    errors::{OrRaise, TooLargeError},
    events,
};

/// The rules and every throw and choice of one game, finished or not. It is immutable.
///
/// The actions are numbers or names, and are replayed and checked. With a seed, the throws must
/// be those of game `index` of that seed.
#[pyclass(module = "puluc", frozen)]
pub struct Record {
    /// The rules.
    #[pyo3(get)]
    game: Py<Game>,
    pub record: core::Record<AnyGame>,
}

impl Record {
    pub fn of(py: Python<'_>, record: core::Record<AnyGame>) -> PyResult<Record> {
        Ok(Record { game: Game::object(py, *record.game())?, record })
    }
}

#[pymethods]
impl Record {
    #[new]
    #[pyo3(signature = (game, actions, *, seed=None, index=Int(0)), text_signature = "(game, actions, *, seed=None, index=0)")]
    fn new(
        game: Py<Game>,
        actions: &Bound<'_, PyAny>,
        seed: Option<Int>,
        index: Int,
    ) -> PyResult<Record> {
        let (rules, index) = (game.get().rules, index.bits("index")?);
        let seed =
            seed.map(|seed| seed.bits("seed")).transpose()?.map(|seed| Seed::new(seed, index));
        let (mut state, mut numbers) = (rules.initial_state(), Vec::new());
        for action in actions.try_iter()? {
            if numbers.len() == MAX_RECORD_ACTIONS {
                return Err(TooLargeError::new_err(format!(
                    "a record holds at most {MAX_RECORD_ACTIONS} actions"
                )));
            }
            let action = args::action(&rules, &state, &action?)?;
            state = rules.after(&state, action).or_raise()?;
            numbers.push(action);
        }
        Ok(Record { game, record: core::Record::new(rules, seed, &numbers).or_raise()? })
    }

    /// The seed of the corn. None if the throws were given.
    #[getter]
    fn seed(&self) -> Option<u64> {
        self.record.seed().map(|seed| seed.seed)
    }

    /// The game's number in its seed's run. None if the throws were given.
    #[getter]
    fn index(&self) -> Option<u64> {
        self.record.seed().map(|seed| seed.index)
    }

    /// Every throw and choice in order. Each is an argument for state.after.
    #[getter]
    fn actions(&self) -> &[Action] {
        self.record.actions()
    }

    /// The state after the last action.
    #[getter]
    fn final_state(&self, py: Python<'_>) -> PyResult<State> {
        State::of(py, &self.game, self.record.final_state().clone())
    }

    /// The game's length: its choices, passes included.
    #[getter]
    fn length(&self) -> usize {
        self.record.length()
    }

    /// Every state from the first to the last: one more than there are actions.
    fn states(&self, py: Python<'_>) -> PyResult<Vec<State>> {
        self.record.states().map(|state| State::of(py, &self.game, state)).collect()
    }

    /// The name of each action.
    fn action_names(&self) -> Vec<String> {
        self.record.action_names().collect()
    }

    /// Everything that happened, in order.
    fn events<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        events::to_python(py, self.record.events())
    }

    /// The Match that goes on from here: with the same corn if there is a seed, and else manual.
    fn resume(&self, py: Python<'_>) -> Match {
        Match::new(self.game.clone_ref(py), self.record.resume())
    }

    /// Writes the record as JSON, atomically.
    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        py.detach(|| files::save_record(&self.record, path)).or_raise()
    }

    /// The text of a record file.
    fn to_json(&self) -> String {
        files::record_to_json(&self.record)
    }

    /// Reads the text of a record file, and checks every action.
    #[classmethod]
    fn from_json(class: &Bound<'_, PyType>, text: &Bound<'_, PyString>) -> PyResult<Record> {
        Record::of(
            class.py(),
            files::record_from_bytes(text.to_string_lossy().as_bytes()).or_raise()?,
        )
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.record == other.record
    }

    fn __hash__(&self) -> u64 {
        hash_of(&self.record)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("<Record of {}>", summary(self.game.bind(py), &self.record)?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        Ok((py.get_type::<Self>().getattr("from_json")?, PyTuple::new(py, [self.to_json()])?))
    }
}

/// A few words on a game so far, for a repr.
pub fn summary(game: &Bound<'_, Game>, record: &core::Record<AnyGame>) -> PyResult<String> {
    let corn = record
        .seed()
        .map_or("no seed".into(), |Seed { seed, index }| format!("seed {seed}, index {index}"));
    Ok(format!(
        "{}, {corn}, {} actions: {}",
        game.repr()?,
        record.actions().len(),
        record.final_state()
    ))
}

/// The Record in a file. Every action is replayed and checked.
#[pyfunction]
pub fn load_record(py: Python<'_>, path: PathBuf) -> PyResult<Record> {
    Record::of(py, py.detach(|| files::load_record(path)).or_raise()?)
}
