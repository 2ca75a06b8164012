//! Running long work without the GIL, while heeding Ctrl-C and drawing a progress bar.

use std::{
    ops::ControlFlow,
    sync::{Mutex, OnceLock, PoisonError},
    thread::{self, ThreadId},
    time::{Duration, Instant},
};

use puluc_core::{Progress, RunError, Watch};
use pyo3::prelude::*;

use crate::{errors::OrRaise, nesting::Level};

/// How often the GIL is taken to look for signals.
const EVERY: Duration = Duration::from_millis(50);

pub struct Watcher {
    /// The bar's label and unit.
    work: (&'static str, &'static str),
    /// Whether to draw a bar. `None` draws one on a terminal or in a notebook.
    progress: Option<bool>,
    caller: ThreadId,
    last_look: Mutex<Instant>,
    bar: OnceLock<Py<PyAny>>,
    raised: OnceLock<PyErr>,
}

impl Watcher {
    pub fn new(label: &'static str, unit: &'static str, progress: Option<bool>) -> Watcher {
        let (caller, last_look) = (thread::current().id(), Mutex::new(Instant::now()));
        Watcher {
            work: (label, unit),
            progress,
            caller,
            last_look,
            bar: OnceLock::new(),
            raised: OnceLock::new(),
        }
    }

    pub fn silent() -> Watcher {
        Watcher::new("", "", Some(false))
    }

    pub fn run<T: Send>(
        self,
        py: Python<'_>,
        work: impl FnOnce(Watch<'_>) -> Result<T, RunError> + Send,
    ) -> PyResult<T> {
        let _level = Level::enter()?;
        let result = py.detach(|| work(&|progress| self.hear(progress)));
        if let Some(bar) = self.bar.get() {
            bar.call_method0(py, "close")?;
        }
        self.raised.into_inner().map_or_else(|| result.or_raise(), Err)
    }

    fn hear(&self, progress: Progress) -> ControlFlow<()> {
        if thread::current().id() == self.caller
            && self.is_time()
            && let Err(error) = Python::attach(|py| self.look(py, progress))
        {
            drop(self.raised.set(error));
        }
        if self.raised.get().is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn is_time(&self) -> bool {
        let mut last = self.last_look.lock().unwrap_or_else(PoisonError::into_inner);
        (last.elapsed() >= EVERY).then(|| *last = Instant::now()).is_some()
    }

    fn look(&self, py: Python<'_>, Progress { done, total, .. }: Progress) -> PyResult<()> {
        py.check_signals()?;
        if self.progress == Some(false) {
            return Ok(());
        }
        if self.bar.get().is_none() {
            let class = py.import("puluc._progress")?.getattr("Bar")?;
            drop(self.bar.set(class.call1((self.work.0, self.work.1, self.progress))?.unbind()));
        }
        self.bar.get().map_or(Ok(()), |bar| bar.call_method1(py, "show", (done, total)).map(drop))
    }
}
