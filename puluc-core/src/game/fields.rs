//! The `name=value` fields that every game's state text is made of.

use alloc::{format, vec::Vec};
use core::fmt;

use crate::{
    base::spelling::{self, quote},
    error::{FormatError, require},
    game::{Outcome, Side},
};

/// The longest state text that is read, in bytes. The largest games need under 2,000.
pub(crate) const MAX_TEXT: usize = 10_000;

/// The fields of one line. A value is a list of items with commas between them.
pub(crate) struct Fields<'a>(Vec<(&'static str, &'a str)>);

impl<'a> Fields<'a> {
    /// Splits `text` into fields, each with a name from `known`, once.
    pub fn read(text: &'a str, known: &[&'static str]) -> Result<Fields<'a>, FormatError> {
        require!(text.len() <= MAX_TEXT, "a state's text is at most {MAX_TEXT} bytes");
        let mut fields = Fields(Vec::new());
        for field in text.split_whitespace() {
            let (name, value) = field.split_once('=').ok_or_else(|| {
                let field = quote(field);
                FormatError::new(format!("{field} is not name=value, with no spaces inside"))
            })?;
            let at = spelling::find(name, known).ok_or_else(|| {
                let (hint, all) = (spelling::hint(name, known), spelling::one_of(known));
                FormatError::new(format!("unknown field {}; {hint}use {all}", quote(name)))
            })?;
            require!(!fields.has(known[at]), "{} is given more than once", known[at]);
            fields.0.push((known[at], value));
        }
        Ok(fields)
    }

    pub fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    pub fn get(&self, name: &str) -> Option<&'a str> {
        self.0.iter().find(|field| field.0 == name).map(|field| field.1)
    }

    /// The items of a field. One that is left out has none.
    pub fn items(&self, name: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        self.get(name).filter(|value| !value.is_empty()).into_iter().flat_map(|v| v.split(','))
    }

    /// The one number of a field, if it is there.
    pub fn number(&self, name: &str) -> Result<Option<u8>, FormatError> {
        self.get(name).map(|text| number(name, text)).transpose()
    }

    /// Fills `counts` from a field, which must have as many numbers if it is there.
    pub fn counts(&self, name: &str, counts: &mut [u8]) -> Result<(), FormatError> {
        let (given, wanted) = (self.items(name).count(), counts.len());
        require!(!self.has(name) || given == wanted, "{name} needs {wanted} numbers, not {given}");
        for (count, text) in counts.iter_mut().zip(self.items(name)) {
            *count = number(name, text)?;
        }
        Ok(())
    }

    /// The field `side`, if it is there.
    pub fn side(&self) -> Result<Option<Side>, FormatError> {
        self.get("side").map(|text| side(text, "side is 0 or 1")).transpose()
    }

    /// The field `winner`, which a finished game has in place of all those in `going_on`.
    pub fn outcome(&self, going_on: &[&str]) -> Result<Option<Outcome>, FormatError> {
        let Some(text) = self.get("winner") else {
            require!(self.has(going_on[0]), "give {}, or winner if the game is over", going_on[0]);
            return Ok(None);
        };
        for name in going_on {
            require!(!self.has(name), "a game with a winner is over, and has no {name}");
        }
        if text.eq_ignore_ascii_case("draw") {
            return Ok(Some(Outcome::Draw));
        }
        Ok(Some(Outcome::Win(side(text, "winner is 0, 1 or draw")?)))
    }
}

/// A small number, which is `what`.
pub(crate) fn number(what: &str, text: &str) -> Result<u8, FormatError> {
    text.parse().map_err(|_| {
        FormatError::new(format!("{what} needs a number from 0 to 255, not {}", quote(text)))
    })
}

fn side(text: &str, allowed: &str) -> Result<Side, FormatError> {
    let side = text.parse().ok().and_then(Side::from_index);
    side.ok_or_else(|| FormatError::new(format!("{allowed}, not {}", quote(text))))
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
    let truth = match gives {
        None => "the game is not over",
        Some(Outcome::Draw) => "the game is over, with winner=draw",
        Some(Outcome::Win(Side::Zero)) => "the game is over, with winner=0",
        Some(Outcome::Win(Side::One)) => "the game is over, with winner=1",
    };
    require!(stated == gives, "in this position {truth}");
    Ok(())
}
