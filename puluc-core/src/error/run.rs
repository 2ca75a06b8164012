//! The error of long work.

use alloc::{boxed::Box, string::String};

use super::IllegalAction;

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
