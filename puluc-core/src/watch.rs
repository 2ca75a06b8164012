//! Following and stopping long work, and the ways in which it can fail.

use alloc::{boxed::Box, string::String};
use core::ops::ControlFlow;

use crate::error::IllegalAction;

/// How far some long work has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The units of work that are done or under way.
    pub done: u64,
    /// The units in all.
    pub total: u64,
}

/// Hears of progress, and stops the work with `ControlFlow::Break`.
///
/// It is called very often, from any of the work's threads, so it must be quick. The thread that
/// started the work calls it many times a second.
pub type Watch<'a> = &'a (dyn Fn(Progress) -> ControlFlow<()> + Sync);

/// The watch of work that nobody follows.
pub(crate) const UNWATCHED: Watch<'static> = &|_| ControlFlow::Continue(());

/// Reports progress, and fails if the watch says to stop.
#[cfg(any(feature = "simulate", feature = "solve"))]
pub(crate) fn report(watch: Watch<'_>, done: u64, total: u64) -> Result<(), RunError> {
    watch(Progress { done, total }).continue_value().ok_or(RunError::Interrupted)
}

/// Why an agent, a simulation or a solver gave no result.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RunError {
    /// A setting or an argument is not one of those allowed.
    #[error("{0}")]
    Invalid(String),
    /// A state, a record or a solution belongs to other rules.
    #[error("{0}")]
    OtherRules(String),
    /// The work is past a stated limit, or would not fit in memory.
    #[error("{0}")]
    TooLarge(String),
    /// An agent chose an illegal action, or was asked where there is no choice.
    #[error(transparent)]
    Illegal(#[from] IllegalAction),
    /// An agent failed with an error of its own.
    #[error("the agent failed: {0}")]
    Agent(#[source] Box<dyn core::error::Error + Send + Sync>),
    /// The [`Watch`] stopped the work.
    #[error("interrupted")]
    Interrupted,
}

/// Checks a whole-number setting.
pub(crate) fn within(name: &str, value: u64, least: u64, most: u64) -> Result<(), RunError> {
    let reason = || alloc::format!("{name} must be from {least} to {most}, not {value}");
    match value {
        _ if value < least => Err(RunError::Invalid(reason())),
        _ if value > most => Err(RunError::TooLarge(reason())),
        _ => Ok(()),
    }
}

/// The threads to use: those asked for, or one for each core.
#[cfg(any(feature = "simulate", feature = "solve"))]
pub(crate) fn thread_count(asked: Option<usize>) -> Result<usize, RunError> {
    const MOST: usize = 1024;
    let cores = || std::thread::available_parallelism().map_or(1, |cores| cores.get().min(MOST));
    let threads = asked.unwrap_or_else(cores);
    within("threads", threads as u64, 1, MOST as u64).map(|()| threads)
}
