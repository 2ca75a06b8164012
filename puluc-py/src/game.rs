//! The methods of `Game`, and the functions that give games.

use std::path::PathBuf;

use numpy::PyArray1;
use puluc_core::{self as core, AnyGame, Game as _, Options, Seed, files};
use pyo3::{
    prelude::*,
    types::{PyDict, PyString, PyTuple, PyType},
};

use crate::{
    args::{Int, Real, Reduced, hash_of, seed_or_new},
    classes::{Game, Match, State},
    errors::{OrRaise, PulucError},
    options,
};

#[pymethods]
impl Game {
    /// The game's name in files: "puluc", "team-puluc" or "bouge-shodra".
    #[getter]
    fn name(&self) -> &'static str {
        self.rules.name()
    }

    /// Every option and its value, as a new dict.
    #[getter]
    fn options<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        options::to_dict(py, &self.rules.options())
    }

    /// One more than the largest number of a choice.
    #[getter]
    fn num_actions(&self) -> usize {
        self.rules.num_actions()
    }

    /// How many play. Player n is on side n % 2.
    #[getter]
    fn num_players(&self) -> usize {
        self.rules.num_players()
    }

    /// The shape of an observation.
    #[getter]
    fn observation_shape(&self) -> (usize,) {
        (self.rules.observation_limits().len(),)
    }

    /// The largest value of each cell of an observation. The smallest is 0.
    #[getter]
    fn observation_limits<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i8>> {
        PyArray1::from_vec(py, self.rules.observation_limits())
    }

    /// These rules with some options changed. A preset, if given, replaces all the old options.
    #[pyo3(signature = (**options))]
    fn replace(&self, py: Python<'_>, options: Option<&Bound<'_, PyDict>>) -> PyResult<Py<Game>> {
        Game::object(py, self.rules.replace(options::from_keywords(options)?).or_raise()?)
    }

    /// The position before any throw or choice.
    fn initial_state(this: Py<Self>, py: Python<'_>) -> PyResult<State> {
        State::of(py, &this, this.get().rules.initial_state())
    }

    /// The state that str(state) describes. An impossible one is a FormatError.
    fn parse(this: Py<Self>, text: &Bound<'_, PyString>) -> PyResult<State> {
        State::of(text.py(), &this, this.get().rules.parse(&text.to_string_lossy()).or_raise()?)
    }

    /// A Match with the corn of game `index` of `seed`, or of a new seed.
    ///
    /// With manual=True the caller gives the throws of real corn instead.
    #[pyo3(signature = (seed=None, *, index=Int(0), manual=false), text_signature = "($self, seed=None, *, index=0, manual=False)")]
    fn start(
        this: Py<Self>,
        py: Python<'_>,
        seed: Option<Int>,
        index: Int,
        manual: bool,
    ) -> PyResult<Match> {
        let rules = this.get().rules;
        if manual && (seed.is_some() || index.0 != 0) {
            return Err(PulucError::new_err(
                "a manual match has no seed or index; the caller throws",
            ));
        }
        let playing = match manual {
            true => core::Match::manual(rules),
            false => {
                core::Match::new(rules, Seed::new(seed_or_new(py, seed)?, index.bits("index")?))
            }
        };
        Ok(Match::new(this, playing))
    }

    /// Writes the rules to a .toml or .json file, atomically.
    fn save(&self, path: PathBuf) -> PyResult<()> {
        files::save_rules(&self.rules, path).or_raise()
    }

    /// The text of a .toml rules file.
    fn to_toml(&self) -> String {
        files::rules_to_toml(&self.rules)
    }

    /// The text of a .json rules file.
    fn to_json(&self) -> String {
        files::rules_to_json(&self.rules)
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.rules == other.rules
    }

    fn __hash__(&self) -> u64 {
        hash_of(self.rules)
    }

    fn __repr__(this: &Bound<'_, Self>) -> PyResult<String> {
        let rules = this.get().rules;
        let usual =
            AnyGame::from_options(&Options::new().with("game", rules.name())).or_raise()?.options();
        let mut unusual = Vec::new();
        for (name, value) in
            rules.options().iter().filter(|&(name, value)| usual.get(name) != Some(value))
        {
            unusual.push(format!("{name}={}", options::to_python(this.py(), value)?.repr()?));
        }
        Ok(format!("{}({})", this.get_type().name()?, unusual.join(", ")))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        Ok((py.get_type::<Self>().getattr("_restore")?, PyTuple::new(py, [self.to_json()])?))
    }

    #[classmethod]
    fn _restore(class: &Bound<'_, PyType>, json: &str) -> PyResult<Py<Game>> {
        Game::object(class.py(), files::rules_from_bytes(json.as_bytes()).or_raise()?)
    }
}

/// The game in a .toml or .json rules file.
#[pyfunction]
pub fn load_rules(py: Python<'_>, path: PathBuf) -> PyResult<Py<Game>> {
    Game::object(py, py.detach(|| files::load_rules(path)).or_raise()?)
}

/// The 360 rule sets that most families' own rules are among.
#[pyfunction]
pub fn own_rules_menu(py: Python<'_>) -> PyResult<Vec<Py<Game>>> {
    core::Puluc::own_rules_menu().into_iter().map(|rules| Game::object(py, rules.into())).collect()
}

/// The corn_weights of four kernels that each fall black with probability `black`.
#[pyfunction]
#[pyo3(signature = (black=Real(0.5)), text_signature = "(black=0.5)")]
pub fn corn_weights(py: Python<'_>, black: Real) -> PyResult<Bound<'_, PyTuple>> {
    PyTuple::new(py, core::Corn::weights_for(black.0).or_raise()?)
}
