//! The named parts of a position, which every game's state text is made of.

use alloc::{string::ToString, vec::Vec};
use core::fmt;

use super::{Outcome, Side};
use crate::{
    base::{Options, Value, spelling},
    error::{FormatError, FormatReason, require},
};

/// The longest state text that is read, in bytes. The largest games need under 2,000.
pub(crate) const MAX_TEXT: usize = 10_000;

/// Values by name, each name known and given once. In text, commas part the items of a list.
pub(crate) struct Fields {
    values: Vec<(&'static str, Value)>,
    /// Text says whose turn it is and where every counter is. Parts may leave those out.
    pub are_text: bool,
}

impl Fields {
    pub fn of_text(text: &str, known: &[&'static str]) -> Result<Fields, FormatError> {
        let (name, maximum) = ("a state's text", MAX_TEXT as u64);
        require!(text.len() <= MAX_TEXT, TooLong { name, maximum, unit: "bytes" });
        let mut fields = Fields { values: Vec::new(), are_text: true };
        for field in text.split_whitespace() {
            let refusal = || FormatReason::NotAField { given: field.into() };
            let (name, value) = field.split_once('=').ok_or_else(refusal)?;
            fields.add(name, value.into(), known)?;
        }
        Ok(fields)
    }

    /// A part that has no value counts as left out.
    pub fn of_parts(parts: &Options, known: &[&'static str]) -> Result<Fields, FormatError> {
        let mut fields = Fields { values: Vec::new(), are_text: false };
        parts.iter().try_for_each(|(name, value)| fields.add(name, value.clone(), known))?;
        fields.values.retain(|(_, value)| *value != Value::None);
        Ok(fields)
    }

    fn add(&mut self, name: &str, value: Value, known: &[&'static str]) -> Result<(), FormatError> {
        let name = known[word("field", &name.into(), known)?];
        require!(!self.has(name), Repeated { name: name.into() });
        self.values.push((name, value));
        Ok(())
    }

    pub fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    pub fn get(&self, name: &str) -> Option<&Value> {
        self.values.iter().find(|field| field.0 == name).map(|field| &field.1)
    }

    /// The items of a field. One that is left out has none.
    pub fn items(&self, name: &str) -> Vec<Value> {
        match self.get(name) {
            None => Vec::new(),
            Some(Value::Text(text)) if text.is_empty() => Vec::new(),
            Some(Value::Text(text)) => text.split(',').map(|item| item.trim().into()).collect(),
            Some(Value::List(items) | Value::Set(items)) => items.clone(),
            Some(single) => [single.clone()].into(),
        }
    }

    /// The one number of a field, if it is there.
    pub fn number(&self, name: &'static str) -> Result<Option<u8>, FormatError> {
        self.get(name).map(|value| number(name, value, 0, u8::MAX)).transpose()
    }

    /// The numbers of a field in order, if it is there.
    pub fn numbers(&self, name: &'static str) -> Result<Option<Vec<u8>>, FormatError> {
        if let Some(set @ Value::Set(_)) = self.get(name) {
            return Err(wrong_form(name, "a list in order", set));
        }
        let numbers =
            || self.items(name).iter().map(|item| number(name, item, 0, u8::MAX)).collect();
        self.has(name).then(numbers).transpose()
    }

    /// A number for each side, if the field is there.
    pub fn pair(&self, name: &'static str) -> Result<Option<[u8; 2]>, FormatError> {
        let refusal =
            |all: Vec<u8>| FormatReason::WrongCount { name, expected: 2, given: all.len() };
        Ok(self.numbers(name)?.map(|all| all.try_into().map_err(refusal)).transpose()?)
    }

    pub fn truth(&self, name: &'static str) -> Result<Option<bool>, FormatError> {
        match self.get(name) {
            None => Ok(None),
            Some(Value::Bool(truth)) => Ok(Some(*truth)),
            Some(other) => Err(wrong_form(name, "true or false", other)),
        }
    }

    /// The field `side`, if it is there.
    pub fn side(&self) -> Result<Option<Side>, FormatError> {
        self.get("side").map(|value| side("side", "0 or 1", value)).transpose()
    }

    /// The field `winner`, which a finished game has in place of all those in `going_on`.
    pub fn outcome(&self, going_on: &[&'static str]) -> Result<Option<Outcome>, FormatError> {
        let Some(winner) = self.get("winner") else {
            require!(self.has(going_on[0]) || !self.are_text, NoMover { name: going_on[0] });
            return Ok(None);
        };
        for &name in going_on {
            require!(!self.has(name), TurnAfterEnd { name });
        }
        outcome("winner", winner).map(Some)
    }
}

pub(crate) fn missing(name: &'static str) -> FormatError {
    FormatReason::Missing { name }.into()
}

pub(crate) fn wrong_form(name: &'static str, expected: &'static str, given: &Value) -> FormatError {
    FormatReason::WrongForm { name, expected, given: given.to_string() }.into()
}

/// A number from `least` to `most`.
pub(crate) fn number(
    name: &'static str,
    value: &Value,
    least: u8,
    most: u8,
) -> Result<u8, FormatError> {
    let number = value.whole().and_then(|number| u8::try_from(number).ok());
    number.filter(|number| (least..=most).contains(number)).ok_or_else(|| {
        let (given, minimum, maximum) = (value.to_string(), least.into(), most.into());
        FormatReason::BadNumber { name, given, minimum, maximum }.into()
    })
}

/// The place of `value` among `words`.
pub(crate) fn word(
    name: &'static str,
    value: &Value,
    words: &[&'static str],
) -> Result<usize, FormatError> {
    let Value::Text(text) = value else { return Err(wrong_form(name, "a word", value)) };
    spelling::find(text, words).ok_or_else(|| FormatReason::unknown(name, text, words).into())
}

pub(crate) fn side(
    name: &'static str,
    expected: &'static str,
    value: &Value,
) -> Result<Side, FormatError> {
    let side = value.whole().and_then(|number| Side::from_index(number.try_into().ok()?));
    side.ok_or_else(|| wrong_form(name, expected, value))
}

pub(crate) fn outcome(name: &'static str, value: &Value) -> Result<Outcome, FormatError> {
    match value {
        Value::Text(text) if spelling::plain(text) == "draw" => Ok(Outcome::Draw),
        winner => side(name, "0, 1 or draw", winner).map(Outcome::Win),
    }
}

/// Writes `winner=…`, the first field of a finished game.
pub(crate) fn write_outcome(f: &mut fmt::Formatter<'_>, outcome: Outcome) -> fmt::Result {
    match outcome {
        Outcome::Win(side) => write!(f, "winner={side}"),
        Outcome::Draw => f.write_str("winner=draw"),
    }
}

/// Writes ` name=a,b,c`, or nothing if there are no items.
pub(crate) fn write_items<T: fmt::Display>(
    f: &mut fmt::Formatter<'_>,
    name: &str,
    items: impl IntoIterator<Item = T>,
) -> fmt::Result {
    for (at, item) in items.into_iter().enumerate() {
        if at == 0 { write!(f, " {name}={item}")? } else { write!(f, ",{item}")? }
    }
    Ok(())
}

/// Writes ` name=a,b,c`, or nothing if every count is 0.
pub(crate) fn write_counts(f: &mut fmt::Formatter<'_>, name: &str, counts: &[u8]) -> fmt::Result {
    if counts.iter().all(|&count| count == 0) { Ok(()) } else { write_items(f, name, counts) }
}

/// Checks that a state's stated `outcome` is the one that its position `gives`.
pub(crate) fn check_outcome(
    stated: Option<Outcome>,
    gives: Option<Outcome>,
) -> Result<(), FormatError> {
    match gives {
        _ if stated == gives => Ok(()),
        None => Err(FormatReason::NotOver.into()),
        Some(outcome) => {
            Err(FormatReason::OtherOutcome { winner: outcome.winner().map(|side| side as u8) }
                .into())
        }
    }
}
