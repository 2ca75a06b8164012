//! Warnings that an exact result may be wrong.

use std::{
    ffi::CString,
    sync::{
        OnceLock,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use puluc_core::{
    Action, Game, Puluc, RunError,
    agent::{self, Agent, Context, Manner},
    puluc::State,
    solve::TRUSTED_ERROR,
};
use pyo3::{exceptions::PyRuntimeWarning, prelude::*};

/// One batch of states in so many is put to an agent twice, beginning with the first.
const EVERY: usize = 16;
/// A function is called for each state, so it is asked again about at most so many of a batch.
const SAMPLE: usize = 2048;

/// `level` is as `stacklevel` in `warnings.warn`.
fn warn(py: Python<'_>, text: String, level: i32) -> PyResult<()> {
    PyErr::warn(py, &py.get_type::<PyRuntimeWarning>(), &CString::new(text)?, level)
}

pub fn warn_of_error(py: Python<'_>, what: &str, bound: f64, level: i32) -> PyResult<()> {
    let amount = match bound {
        ..=TRUSTED_ERROR => return Ok(()),
        f64::INFINITY => "any amount (the error bound is inf)".into(),
        _ => format!("up to {bound:.1e} (the error bound)"),
    };
    let cause = "games under these rules can be very long, or the tolerance is loose";
    warn(py, format!("{what} may be wrong by {amount}: {cause}"), level)
}

/// An agent that is asked some questions twice if it is Python code, to see if it is random.
pub struct Repeated {
    agent: Box<dyn Agent<Puluc>>,
    batches: AtomicUsize,
    /// A state in which it gave two answers.
    fickle: OnceLock<State>,
}

impl Repeated {
    pub fn new(agent: Box<dyn Agent<Puluc>>) -> Repeated {
        Repeated { agent, batches: 0.into(), fickle: OnceLock::new() }
    }

    pub fn warn_if_random(&self, py: Python<'_>, level: i32) -> PyResult<()> {
        let Some(state) = self.fickle.get() else { return Ok(()) };
        let text = format!(
            "the agent is random, not deterministic: it gave two answers in \"{state}\", so this \
             result is for one draw of its choices; give a Policy that returns its probabilities"
        );
        warn(py, text, level)
    }
}

impl Agent<Puluc> for Repeated {
    fn choose(
        &self,
        game: &Puluc,
        state: &State,
        context: &Context<'_>,
    ) -> Result<Action, RunError> {
        self.agent.choose(game, state, context)
    }

    fn probabilities(
        &self,
        game: &Puluc,
        states: &[State],
        rows: &mut [f64],
    ) -> Result<(), RunError> {
        self.agent.probabilities(game, states, rows)?;
        let step = match self.manner() {
            Manner::Local => states.len().div_ceil(SAMPLE).max(1),
            Manner::Batched => 1,
            _ => return Ok(()),
        };
        if self.fickle.get().is_some() || !self.batches.fetch_add(1, Relaxed).is_multiple_of(EVERY)
        {
            return Ok(());
        }
        let sample: Vec<State> = states.iter().step_by(step).copied().collect();
        let (again, width) =
            (agent::probabilities(&*self.agent, game, &sample)?, game.num_actions());
        let pairs = rows.chunks_exact(width).step_by(step).zip(again.chunks_exact(width));
        let differs = |(state, (first, again)): &(&State, (&[f64], &[f64]))| {
            let legal = || game.legal_actions(state).iter().map(usize::from);
            let total: f64 = legal().map(|action| first[action]).sum();
            // A network in single precision may round differently each time.
            legal().any(|action| (first[action] / total - again[action]).abs() > 1e-5)
        };
        if let Some((state, _)) = sample.iter().zip(pairs).find(differs) {
            self.fickle.get_or_init(|| *state);
        }
        Ok(())
    }

    fn manner(&self) -> Manner {
        self.agent.manner()
    }
}
