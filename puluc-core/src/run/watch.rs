//! Following and stopping long work.

use core::ops::ControlFlow;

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
#[cfg(any(feature = "simulate", feature = "table"))]
pub(crate) fn report(
    watch: Watch<'_>,
    done: u64,
    total: u64,
) -> Result<(), crate::error::RunError> {
    watch(Progress { done, total }).continue_value().ok_or(crate::error::RunError::Interrupted)
}
