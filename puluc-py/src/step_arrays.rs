//! The arrays of a `VectorStep`: making new ones, and checking the caller's.

use std::collections::VecDeque;

use numpy::{Element, PyArrayDyn, PyArrayMethods, PyReadwriteArrayDyn, PyUntypedArrayMethods};
use puluc_core::{AnyGame, Game as _, StepArrays};
use pyo3::{
    exceptions::PyTypeError,
    intern,
    prelude::*,
    sync::PyOnceLock,
    types::{PyString, PyType},
};

use crate::{args::wrong_type, errors::refuse};

/// The sizes of table whose memory is used again. Allocators hand such blocks back to the system,
/// and getting them anew costs more than the step. Larger ones would be too much to keep.
const WORTH_KEEPING: std::ops::Range<usize> = 1 << 17..1 << 26;
/// The three tables of a step, and of the one before it, which a loop still holds.
const MOST_KEPT: usize = 6;

fn step_class(py: Python<'_>) -> PyResult<&Bound<'_, PyType>> {
    static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    CLASS.import(py, "puluc._values", "VectorStep")
}

fn references(object: &Bound<'_, PyAny>) -> PyResult<usize> {
    static COUNT: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    COUNT.import(object.py(), "sys", "getrefcount")?.call1((object,))?.extract()
}

/// Makes and checks the steps of one batch.
pub struct Steps {
    envs: usize,
    cells: usize,
    actions: usize,
    /// The memory of recent tables, oldest first.
    kept: VecDeque<Kept>,
}

struct Kept {
    /// Every view of a table refers to this, so its count of references tells when all have gone.
    base: Py<PyAny>,
    len: usize,
    references_when_free: usize,
}

impl Steps {
    pub fn new(rules: &AnyGame, envs: usize) -> Steps {
        let (cells, actions) = (rules.observation_limits().len(), rules.num_actions());
        Steps { envs, cells, actions, kept: VecDeque::new() }
    }

    /// A `VectorStep` of arrays that nothing else refers to.
    pub fn blank<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        static ZEROS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let (zeros, envs) = (ZEROS.import(py, "numpy", "zeros")?, self.envs);
        let (small, truth) = (numpy::dtype::<i8>(py), numpy::dtype::<bool>(py));
        step_class(py)?.call1((
            self.table(py, self.cells)?,
            self.table(py, self.actions)?,
            zeros.call1((envs, &small))?,
            zeros.call1((envs, &small))?,
            zeros.call1(((envs, 2), numpy::dtype::<f32>(py)))?,
            zeros.call1((envs, &truth))?,
            zeros.call1((envs, &truth))?,
            self.table(py, self.cells)?,
        ))
    }

    fn table<'py>(&mut self, py: Python<'py>, width: usize) -> PyResult<Bound<'py, PyAny>> {
        static EMPTY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let (empty, len) = (EMPTY.import(py, "numpy", "empty")?, self.envs * width);
        if !WORTH_KEEPING.contains(&len) {
            return empty.call1(((self.envs, width), numpy::dtype::<i8>(py)));
        }
        let is_free = |kept: &Kept| {
            kept.len == len
                && references(kept.base.bind(py)).is_ok_and(|n| n == kept.references_when_free)
        };
        let kept = match self.kept.iter().rposition(is_free).and_then(|at| self.kept.remove(at)) {
            Some(kept) => kept,
            None => {
                let base = empty.call1((len, numpy::dtype::<i8>(py)))?;
                Kept { references_when_free: references(&base)?, base: base.unbind(), len }
            }
        };
        let table = kept.base.bind(py).call_method1(intern!(py, "reshape"), (self.envs, width))?;
        self.kept.push_back(kept);
        if self.kept.len() > MOST_KEPT {
            self.kept.pop_front();
        }
        Ok(table)
    }

    /// Lends the arrays of `step` to `write`, if they are such as this batch makes.
    pub fn fill(
        &self,
        step: &Bound<'_, PyAny>,
        write: impl FnOnce(StepArrays<'_>) -> PyResult<()>,
    ) -> PyResult<()> {
        let (py, &Steps { envs, cells, actions, .. }) = (step.py(), self);
        if !step.is_instance(step_class(py)?)? {
            return Err(wrong_type("a VectorStep as out", step));
        }
        let mut observation = borrow(step, intern!(py, "observation"), &[envs, cells])?;
        let mut mask = borrow(step, intern!(py, "mask"), &[envs, actions])?;
        let mut side = borrow(step, intern!(py, "side"), &[envs])?;
        let mut player = borrow(step, intern!(py, "player"), &[envs])?;
        let mut rewards = borrow(step, intern!(py, "rewards"), &[envs, 2])?;
        let mut terminated = borrow(step, intern!(py, "terminated"), &[envs])?;
        let mut truncated = borrow(step, intern!(py, "truncated"), &[envs])?;
        let mut last = borrow(step, intern!(py, "final_observation"), &[envs, cells])?;
        let mut out = StepArrays::default();
        out.observation = observation.as_slice_mut()?;
        out.mask = mask.as_slice_mut()?;
        out.side = side.as_slice_mut()?;
        out.player = player.as_slice_mut()?;
        out.rewards = rewards.as_slice_mut()?.as_chunks_mut().0;
        out.terminated = terminated.as_slice_mut()?;
        out.truncated = truncated.as_slice_mut()?;
        out.final_observation = last.as_slice_mut()?;
        write(out)
    }
}

fn borrow<'py, T: Element>(
    step: &Bound<'py, PyAny>,
    name: &Bound<'py, PyString>,
    shape: &[usize],
) -> PyResult<PyReadwriteArrayDyn<'py, T>> {
    let array = step.getattr(name)?.cast_into::<PyArrayDyn<T>>().map_err(|_| {
        let dtype = numpy::dtype::<T>(step.py());
        PyTypeError::new_err(format!("out.{name} must be a NumPy array of {dtype}"))
    })?;
    let refusal =
        |what: &str| refuse!(PulucError, "bad-argument", name = "out"; "out.{name} must {what}");
    if array.shape() != shape {
        return Err(refusal(&format!("have the shape {shape:?}, not {:?}", array.shape())));
    }
    if !array.is_c_contiguous() || !array.data().is_aligned() {
        return Err(refusal("be aligned and contiguous, row after row"));
    }
    array.try_readwrite().map_err(|_| refusal("be writable, and overlap no other array in use"))
}
