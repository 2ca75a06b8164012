//! Options that make no rule set.

use alloc::{
    boxed::Box,
    string::{String, ToString},
    vec::Vec,
};

use crate::base::{Details, Value};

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
        /// The same as data.
        allowed: Box<Allowed>,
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
        /// The same as data.
        allowed: Box<Allowed>,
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
        /// The same as data.
        allowed: Box<Allowed>,
    },
}

/// What could have stood in place of an option's name or value.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Allowed {
    /// What was given.
    pub given: Value,
    /// The words that are allowed.
    pub choices: Vec<&'static str>,
    /// The nearest of them, if one is near.
    pub suggestion: Option<&'static str>,
    /// The least and the most of the numbers that are allowed, if any are.
    pub range: Option<(u32, u32)>,
}

/// A value that is not a number is equal to itself here.
impl PartialEq for Allowed {
    fn eq(&self, other: &Allowed) -> bool {
        let parts = |it: &Allowed| (it.given.to_string(), it.choices.clone(), it.range);
        parts(self) == parts(other)
    }
}

impl Eq for Allowed {}

impl RulesError {
    /// The word for each variant.
    pub const KINDS: &[&str] = &["unknown-option", "repeated-option", "bad-value", "wrong-type"];

    /// The variant as a word, which no release changes.
    pub fn kind(&self) -> &'static str {
        Self::KINDS[match self {
            RulesError::UnknownOption { .. } => 0,
            RulesError::Repeated { .. } => 1,
            RulesError::BadValue { .. } => 2,
            RulesError::WrongType { .. } => 3,
        }]
    }

    /// The `option`, and what is known of `given`, `choices`, `suggestion`, `minimum` and `maximum`.
    pub fn details(&self) -> Details {
        let (details, allowed) = match self {
            RulesError::Repeated { option } => return Details::new().with("option", *option),
            RulesError::UnknownOption { allowed, .. } => {
                (Details::new().with("option", allowed.given.clone()), allowed)
            }
            RulesError::BadValue { option, allowed, .. }
            | RulesError::WrongType { option, allowed, .. } => {
                let (minimum, maximum) = allowed.range.unzip();
                let details =
                    Details::new().with("option", *option).with("given", allowed.given.clone());
                (details.with("minimum", minimum).with("maximum", maximum), allowed)
            }
        };
        details.with("choices", &*allowed.choices).with("suggestion", allowed.suggestion)
    }
}
