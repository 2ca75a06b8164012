//! Rule options by name, as files, command lines and other languages give them.

pub(crate) mod vocabulary;

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};
use core::{fmt, ops::RangeInclusive};

use crate::{base::spelling, error::RulesError};

/// The value of an option, not yet checked.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// No value, as in "no fire".
    None,
    /// True or false. No option takes one yet.
    Bool(bool),
    /// A whole number.
    Integer(i64),
    /// A number that is accepted where it is whole.
    Float(f64),
    /// A word, a number in quotes, or numbers with commas between them.
    Text(String),
    /// Several values.
    List(Vec<Value>),
}

impl Value {
    /// The whole number that this is, however it was written.
    pub(crate) fn whole(&self) -> Option<i64> {
        match self {
            Value::Integer(number) => Some(*number),
            Value::Float(number) => Some(*number as i64).filter(|&whole| whole as f64 == *number),
            Value::Text(text) => Value::Float(text.trim().parse().ok()?).whole(),
            _ => None,
        }
    }

    /// The whole numbers of a list, or of text such as `3, 7` or `[3 7]`.
    fn wholes(&self) -> Option<Vec<i64>> {
        match self {
            Value::List(items) => items.iter().map(Value::whole).collect(),
            Value::Text(text) => text
                .trim_matches(|c: char| c.is_whitespace() || "[]()".contains(c))
                .split(|c: char| c == ',' || c.is_whitespace())
                .filter(|item| !item.is_empty())
                .map(|item| Value::from(item).whole())
                .collect(),
            _ => Some([self.whole()?].into()),
        }
    }

    fn holds_bool(&self) -> bool {
        match self {
            Value::List(items) => items.iter().any(|item| matches!(item, Value::Bool(_))),
            _ => matches!(self, Value::Bool(_)),
        }
    }
}

impl fmt::Display for Value {
    /// A short form for messages. Long text and long lists are cut.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 32;
        match self {
            Value::None => f.write_str("none"),
            Value::Bool(truth) => truth.fmt(f),
            Value::Integer(number) => number.fmt(f),
            Value::Float(number) => write!(f, "{number:?}"),
            Value::Text(text) => f.write_str(&spelling::quote(text)),
            Value::List(items) => {
                let shown: Vec<String> = items.iter().take(SHOWN).map(Value::to_string).collect();
                write!(
                    f,
                    "[{}{}]",
                    shown.join(", "),
                    if items.len() > SHOWN { ", ..." } else { "" }
                )
            }
        }
    }
}

macro_rules! value_from_integers {
    ($($integer:ty),+) => {$(
        impl From<$integer> for Value {
            fn from(number: $integer) -> Value {
                Value::Integer(number.into())
            }
        }
    )+};
}
value_from_integers!(u8, u32, i32, i64);

impl From<&str> for Value {
    fn from(text: &str) -> Value {
        Value::Text(text.into())
    }
}

impl<T: Into<Value>, const N: usize> From<[T; N]> for Value {
    fn from(items: [T; N]) -> Value {
        Value::List(items.into_iter().map(Into::into).collect())
    }
}

/// Named options in the order given, for [`Game::from_options`](crate::Game::from_options).
///
/// Letter case, hyphens for underscores and stray spaces make no difference to names or values.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options(Vec<(String, Value)>);

impl Options {
    /// No options, which gives a game's default rules.
    pub fn new() -> Options {
        Options::default()
    }

    /// These options and one more. A name given twice is refused when the game is built.
    #[must_use]
    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Options {
        self.0.push((name.into(), value.into()));
        self
    }

    /// These options, with `changes` in place of those of the same names.
    #[must_use]
    pub fn updated(mut self, changes: Options) -> Options {
        self.0.retain(|(name, _)| changes.get(name).is_none());
        self.0.extend(changes.0);
        self
    }

    /// The first value given for `name`.
    pub fn get(&self, name: &str) -> Option<&Value> {
        let name = spelling::plain(name);
        self.iter().find(|(given, _)| spelling::plain(given) == name).map(|(_, value)| value)
    }

    /// Every name and value, in order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    /// The value of `option`, ready to be read as what it should be.
    pub(crate) fn given(&self, option: &'static str) -> Option<Given<'_>> {
        self.get(option).map(|value| Given { option, value })
    }
}

impl FromIterator<(String, Value)> for Options {
    fn from_iter<I: IntoIterator<Item = (String, Value)>>(options: I) -> Options {
        Options(options.into_iter().collect())
    }
}

/// One option's value, with the readers that games build their rules from.
#[derive(Clone, Copy)]
pub(crate) struct Given<'a> {
    pub option: &'static str,
    pub value: &'a Value,
}

impl Given<'_> {
    /// The position in `words` of the value, if it is one of them.
    pub fn find(self, words: &[&str]) -> Option<usize> {
        match self.value {
            Value::Text(text) => spelling::find(text, words),
            _ => None,
        }
    }

    /// The position in `words` of the value, which must be one of them.
    pub fn word(self, words: &[&str]) -> Result<usize, RulesError> {
        let right_type = matches!(self.value, Value::Text(_));
        self.find(words).ok_or_else(|| self.refuse(right_type, "", words))
    }

    /// A whole number in `range`. `words` are the names that the caller has already tried.
    pub fn number(self, range: RangeInclusive<u8>, words: &[&str]) -> Result<u8, RulesError> {
        let number = self.value.whole().and_then(|number| u8::try_from(number).ok());
        number.filter(|number| range.contains(number)).ok_or_else(|| {
            let right_type = !matches!(self.value, Value::None | Value::Bool(_) | Value::List(_));
            let allowed = format!("a whole number from {} to {}", range.start(), range.end());
            self.refuse(right_type, &allowed, words)
        })
    }

    /// Whole numbers that `read` accepts, and that `allowed` describes.
    pub fn numbers<T>(
        self,
        allowed: &str,
        words: &[&str],
        read: impl FnOnce(&[i64]) -> Option<T>,
    ) -> Result<T, RulesError> {
        let right_type = !self.value.holds_bool() && *self.value != Value::None;
        let numbers = self.value.wholes();
        numbers.and_then(|all| read(&all)).ok_or_else(|| self.refuse(right_type, allowed, words))
    }

    /// The error for this value, where the option takes `allowed` or one of `words`.
    pub fn refuse(self, right_type: bool, allowed: &str, words: &[&str]) -> RulesError {
        let hint = match self.value {
            Value::Text(text) => spelling::hint(text, words),
            _ => String::new(),
        };
        let mut choices: Vec<String> = words.iter().map(|word| format!("\"{word}\"")).collect();
        choices.extend((!allowed.is_empty()).then(|| allowed.into()));
        let advice = format!("{hint}it must be {}", spelling::one_of(&choices));
        let (option, given) = (self.option, self.value.to_string());
        if right_type {
            RulesError::BadValue { option, given, advice }
        } else {
            RulesError::WrongType { option, given, advice }
        }
    }
}

/// Declares an option whose values are words: an enum with `name`, and `read` for [`Given`].
macro_rules! word_option {
    ($(#[$doc:meta])* $option:ident { $($(#[$about:meta])* $variant:ident = $word:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $option {
            $($(#[$about])* $variant,)+
        }

        impl $option {
            /// The word for this value in rules files.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)+
                }
            }

            pub(crate) fn read(
                given: $crate::options::Given<'_>,
            ) -> Result<Self, $crate::error::RulesError> {
                Ok([$(Self::$variant),+][given.word(&[$($word),+])?])
            }
        }

        impl From<$option> for $crate::options::Value {
            fn from(value: $option) -> Self {
                value.name().into()
            }
        }
    };
}
pub(crate) use word_option;
