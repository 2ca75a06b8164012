//! The classes of agents that have settings.

use puluc_core::agent;
use pyo3::{IntoPyObjectExt, prelude::*, types::PyTuple};

use crate::{
    args::{Int, Reduced, wrong_type},
    errors::OrRaise,
};

pub const EXPECTIMAX_NODES: Int = Int(10_000);
pub const MCTS_NODES: Int = Int(1_000);

/// Expectimax with pruning, which is alpha-beta where there is no chance.
///
/// For each choice it searches deeper until it has visited `nodes` positions, or looks `depth`
/// choices ahead.
#[pyclass(module = "puluc", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Expectimax(pub agent::Expectimax);

#[pymethods]
impl Expectimax {
    #[new]
    #[pyo3(signature = (nodes=EXPECTIMAX_NODES, depth=None), text_signature = "(nodes=10000, depth=None)")]
    pub fn new(nodes: Int, depth: Option<Int>) -> PyResult<Self> {
        let search = agent::Expectimax::new(nodes.count("nodes")?).or_raise()?;
        depth
            .map_or(Ok(search), |depth| search.with_depth(depth.count("depth")?).or_raise())
            .map(Expectimax)
    }

    /// The budget for each choice.
    #[getter]
    fn nodes(&self) -> u64 {
        self.0.nodes()
    }

    /// The most choices that it looks ahead.
    #[getter]
    fn depth(&self) -> u8 {
        self.0.depth()
    }

    fn __repr__(&self) -> String {
        format!("Expectimax(nodes={}, depth={})", self.nodes(), self.depth())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        Ok((py.get_type::<Self>().into_any(), (self.nodes(), self.depth()).into_pyobject(py)?))
    }
}

/// Monte Carlo tree search with chance nodes, with `nodes` simulations for each choice.
#[pyclass(module = "puluc", name = "MCTS", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Mcts(pub agent::Mcts);

#[pymethods]
impl Mcts {
    #[new]
    #[pyo3(signature = (nodes=MCTS_NODES), text_signature = "(nodes=1000)")]
    pub fn new(nodes: Int) -> PyResult<Self> {
        agent::Mcts::new(nodes.count("nodes")?).or_raise().map(Mcts)
    }

    /// The budget for each choice.
    #[getter]
    fn nodes(&self) -> u64 {
        self.0.nodes()
    }

    fn __repr__(&self) -> String {
        format!("MCTS(nodes={})", self.nodes())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        Ok((py.get_type::<Self>().into_any(), PyTuple::new(py, [self.nodes()])?))
    }
}

/// An agent given by function(observations, masks), which returns probabilities.
///
/// Both arguments are int8 arrays with a row for each state. The result has the masks' shape.
/// Weight on an illegal action is dropped, and each row is scaled to sum to 1.
#[pyclass(module = "puluc", frozen)]
pub struct Policy {
    /// The function.
    #[pyo3(get)]
    pub function: Py<PyAny>,
}

#[pymethods]
impl Policy {
    #[new]
    fn new(function: Bound<'_, PyAny>) -> PyResult<Self> {
        if !function.is_callable() {
            return Err(wrong_type("a function of observations and masks", &function));
        }
        Ok(Policy { function: function.unbind() })
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("Policy({})", self.function.bind(py).repr()?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        Ok((py.get_type::<Self>().into_bound_py_any(py)?, PyTuple::new(py, [&self.function])?))
    }

    fn __traverse__(&self, visit: pyo3::PyVisit<'_>) -> Result<(), pyo3::PyTraverseError> {
        visit.call(&self.function)
    }
}
