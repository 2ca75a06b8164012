//! Errors as data. Each has a `kind`, which is a stable word, and `details`. English is one way to
//! tell it. `docs/errors.md` lists the kinds.

mod action;
#[cfg(any(feature = "files", feature = "table"))]
mod file;
mod format;
mod names;
mod reasons;
mod rules;
mod run;

pub use action::{ActionReason, IllegalAction};
#[cfg(any(feature = "files", feature = "table"))]
pub use file::FileError;
pub(crate) use format::require;
pub use format::{FormatError, FormatReason};
pub(crate) use names::Journey;
pub use names::Names;
pub use rules::{Allowed, RulesError};
pub use run::{RunError, RunReason};
