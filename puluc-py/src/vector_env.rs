//! `VectorEnv`: many games stepped with one call.

use std::sync::{Mutex, PoisonError};

use numpy::{
    PyArray1, PyArrayDescrMethods, PyArrayMethods, PyReadonlyArray1, PyUntypedArray,
    PyUntypedArrayMethods,
};
use puluc_core::{self as core, Action, VectorStep};
use pyo3::{
    exceptions::PyTypeError,
    prelude::*,
    types::{PyList, PyTuple, PyType},
};

use crate::{
    args::{Int, Reduced, seed_or_new, value_class},
    batch::{self, Batch},
    classes::Game,
    errors::{IllegalActionError, OrRaise, PulucError},
    kinds::natively,
    simulate::MAX_LENGTH,
    states::States,
};

/// Many games that are stepped together, with the corn thrown for them. The caller plays both sides.
///
/// A game that ends, or reaches max_length choices, is replaced in the same step. Environment i
/// plays games i, i + 2**32, i + 2 * 2**32, ... of the seed, whatever num_envs is. With
/// skip_forced, an action that is the only legal one is played without asking.
#[pyclass(module = "puluc", frozen)]
pub struct VectorEnv {
    /// The rules.
    #[pyo3(get)]
    game: Py<Game>,
    /// The number of games.
    #[pyo3(get)]
    num_envs: usize,
    /// Only locked without the GIL, so threads that share a batch take turns.
    batch: Mutex<Box<dyn Batch>>,
}

impl VectorEnv {
    fn of(py: Python<'_>, batch: Box<dyn Batch>) -> PyResult<VectorEnv> {
        let num_envs = batch.seeds().len();
        Ok(VectorEnv { game: Game::object(py, batch.rules())?, num_envs, batch: Mutex::new(batch) })
    }

    fn with<T: Send>(&self, py: Python<'_>, work: impl FnOnce(&mut dyn Batch) -> T + Send) -> T {
        py.detach(|| work(&mut **self.batch.lock().unwrap_or_else(PoisonError::into_inner)))
    }

    fn to_python<'py>(&self, py: Python<'py>, step: VectorStep) -> PyResult<Bound<'py, PyAny>> {
        let table = |cells: Vec<i8>| {
            let width = cells.len() / self.num_envs;
            PyArray1::from_vec(py, cells).reshape([self.num_envs, width])
        };
        value_class(py, "VectorStep")?.call1((
            table(step.observation)?,
            table(step.mask)?,
            PyArray1::from_vec(py, step.side),
            PyArray1::from_vec(py, step.player),
            PyArray1::from_vec(py, step.rewards.into_flattened()).reshape([self.num_envs, 2])?,
            PyArray1::from_vec(py, step.terminated),
            PyArray1::from_vec(py, step.truncated),
            table(step.final_observation)?,
        ))
    }

    /// One action for each environment, from a list or an array of any integer type and stride.
    fn read_actions(&self, given: &Bound<'_, PyAny>) -> PyResult<Vec<Action>> {
        let number = |(env, number): (usize, i128)| {
            let refusal = |_| {
                IllegalActionError::new_err(format!(
                    "environment {env}: {} is not an action",
                    Int(number)
                ))
            };
            Action::try_from(number).map_err(refusal)
        };
        let is_list = given.is_instance_of::<PyList>() || given.is_instance_of::<PyTuple>();
        let array = if is_list {
            None
        } else {
            Some(
                given
                    .py()
                    .import("numpy")?
                    .call_method1("asarray", (given,))?
                    .cast_into::<PyUntypedArray>()?,
            )
        };
        if let Some(array) = &array
            && !b"iu".contains(&array.dtype().kind())
        {
            return Err(PyTypeError::new_err(format!(
                "actions must be integers, not {}",
                array.dtype()
            )));
        }
        let shape = array
            .as_ref()
            .map_or_else(|| given.len().map(|len| vec![len]), |array| Ok(array.shape().to_vec()))?;
        if shape != [self.num_envs] {
            let wanted = self.num_envs;
            return Err(PulucError::new_err(format!(
                "give {wanted} actions, one for each environment, not an array of shape {shape:?}"
            )));
        }
        match array {
            None => given
                .try_iter()?
                .enumerate()
                .map(|(env, item)| number((env, item?.extract::<Int>()?.0)))
                .collect(),
            // The copy is aligned and native, and no other thread can write to it.
            Some(array) if array.dtype().kind() == b'u' => {
                let copy: PyReadonlyArray1<'_, u64> =
                    array.call_method1("astype", ("uint64",))?.extract()?;
                copy.as_array().iter().map(|&n| n.into()).enumerate().map(number).collect()
            }
            Some(array) => {
                let copy: PyReadonlyArray1<'_, i64> =
                    array.call_method1("astype", ("int64",))?.extract()?;
                copy.as_array().iter().map(|&n| n.into()).enumerate().map(number).collect()
            }
        }
    }
}

#[pymethods]
impl VectorEnv {
    #[new]
    #[pyo3(
        signature = (game, num_envs=Int(1024), seed=None, *, max_length=MAX_LENGTH, skip_forced=false),
        text_signature = "(game, num_envs=1024, seed=None, *, max_length=100000, skip_forced=False)"
    )]
    fn new(
        py: Python<'_>,
        game: &Game,
        num_envs: Int,
        seed: Option<Int>,
        max_length: Int,
        skip_forced: bool,
    ) -> PyResult<VectorEnv> {
        let (num_envs, seed, max_length) =
            (num_envs.count("num_envs")?, seed_or_new(py, seed)?, max_length.count("max_length")?);
        let batch = natively!(game.rules, |rules| {
            let batch =
                py.detach(|| core::VectorEnv::new(rules, num_envs, seed, max_length, skip_forced));
            Box::new(batch.or_raise()?) as Box<dyn Batch>
        });
        VectorEnv::of(py, batch)
    }

    /// The seed, which is picked if none was given.
    #[getter]
    fn seed(&self, py: Python<'_>) -> u64 {
        self.with(py, |batch| batch.seeds().next().map_or(0, |seed| seed.seed))
    }

    /// A VectorStep that shows the first games. After that, it abandons those in play for the next.
    ///
    /// With a seed, it starts again from that seed's first games.
    #[pyo3(signature = (seed=None))]
    fn reset<'py>(&self, py: Python<'py>, seed: Option<Int>) -> PyResult<Bound<'py, PyAny>> {
        let seed = seed.map(|seed| seed.bits("seed")).transpose()?;
        self.to_python(py, self.with(py, |batch| batch.reset(seed)))
    }

    /// Plays one action in each game, and returns a VectorStep of new arrays.
    ///
    /// If any action is illegal, the error names its environment and none is played.
    fn step<'py>(&self, actions: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let (py, actions) = (actions.py(), self.read_actions(actions)?);
        self.to_python(py, self.with(py, |batch| batch.step(&actions)).or_raise()?)
    }

    /// The games in play, as a States that later steps leave alone. states() gives a list.
    #[getter]
    fn states(&self, py: Python<'_>) -> PyResult<States> {
        let inside = self.with(py, |batch| batch.states()).or_raise()?;
        Ok(States { game: self.game.clone_ref(py), inside })
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!(
            "<VectorEnv of {}: {} games, seed {}>",
            self.game.bind(py).repr()?,
            self.num_envs,
            self.seed(py)
        ))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        let json = self.with(py, |batch| batch.to_json()).or_raise()?;
        Ok((py.get_type::<Self>().getattr("_restore")?, (&self.game, json).into_pyobject(py)?))
    }

    #[classmethod]
    fn _restore(class: &Bound<'_, PyType>, game: &Game, json: &str) -> PyResult<VectorEnv> {
        VectorEnv::of(
            class.py(),
            natively!(&game.rules, |rules| batch::from_json(rules, json)).or_raise()?,
        )
    }
}
