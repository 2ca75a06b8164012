//! The errors that every game shares.

mod run;

use alloc::string::String;

pub use run::RunError;

/// A rule set that cannot be built.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// The game has no option of this name.
    #[error("unknown option {option}; {advice}")]
    #[non_exhaustive]
    UnknownOption {
        /// The name as given, in quotes.
        option: String,
        /// The nearest valid spelling, and the options that there are.
        advice: String,
    },
    /// An option is given twice, perhaps under two spellings.
    #[error("option {option} is given more than once")]
    #[non_exhaustive]
    Repeated {
        /// The option's name.
        option: &'static str,
    },
    /// A value is not one of those allowed.
    #[error("{option} cannot be {given}; {advice}")]
    #[non_exhaustive]
    BadValue {
        /// The option's name.
        option: &'static str,
        /// The value as given.
        given: String,
        /// What is allowed.
        advice: String,
    },
    /// A value is of a kind that the option never takes, such as a list for a number.
    #[error("{option} cannot be {given}; {advice}")]
    #[non_exhaustive]
    WrongType {
        /// The option's name.
        option: &'static str,
        /// The value as given.
        given: String,
        /// What is allowed.
        advice: String,
    },
}

/// An action that cannot be played, and why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
pub struct IllegalAction {
    reason: String,
}

impl IllegalAction {
    /// A refusal for this reason, such as "space 4 holds your own counter".
    pub fn new(reason: impl Into<String>) -> IllegalAction {
        IllegalAction { reason: reason.into() }
    }
}

/// Text or bytes that do not describe what they should: a state, a record, a table.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
pub struct FormatError {
    reason: String,
}

impl FormatError {
    /// A refusal for this reason.
    pub fn new(reason: impl Into<String>) -> FormatError {
        FormatError { reason: reason.into() }
    }
}

/// Returns a [`FormatError`] with the formatted reason unless the condition holds.
macro_rules! require {
    ($holds:expr, $($reason:tt)+) => {
        if !$holds {
            return Err($crate::error::FormatError::new(alloc::format!($($reason)+)).into());
        }
    };
}
pub(crate) use require;
