//! TOML and JSON: reading with errors that give the line, and writing a key to a line.

use serde::de::DeserializeOwned;

use crate::{
    base::spelling,
    error::FormatError,
    options::{Options, Value},
};

const TOML_ADVICE: &str = r#"; lines look like road = 14, far_end = "bounce" or fire = [3, 7]"#;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Syntax {
    Toml,
    Json,
}

impl Syntax {
    /// The syntax that `text` is in. No TOML document starts with a brace.
    pub fn of(text: &str) -> Syntax {
        if text.trim_start().starts_with('{') { Syntax::Json } else { Syntax::Toml }
    }

    pub fn read<T: DeserializeOwned>(self, text: &str) -> Result<T, FormatError> {
        match self {
            Syntax::Toml => toml::from_str(text).map_err(|error| {
                let is_syntax = toml::de::DeTable::parse(text).is_err()
                    || error.message().contains("type: map");
                let is_repeat = error.message().contains("duplicate");
                toml_error(text, &error, if is_syntax && !is_repeat { TOML_ADVICE } else { "" })
            }),
            Syntax::Json => serde_json::from_str(text).map_err(|error| json_error(text, &error)),
        }
    }

    /// One line for each option, with no comma or line end.
    pub fn lines(self, options: &Options) -> Vec<String> {
        let is_bare = |name: &str| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        let line = |(name, value)| match self {
            Syntax::Toml if is_bare(name) => format!("{name} = {}", literal(value)),
            Syntax::Toml => format!("{} = {}", string(name), literal(value)),
            Syntax::Json => format!("{}: {}", string(name), literal(value)),
        };
        options.iter().map(line).collect()
    }
}

/// A value as both syntaxes write it. TOML has no null.
fn literal(value: &Value) -> String {
    match value {
        Value::None => string("none"),
        Value::Text(text) => string(text),
        Value::List(items) => {
            format!("[{}]", items.iter().map(literal).collect::<Vec<_>>().join(", "))
        }
        Value::Bool(_) | Value::Integer(_) | Value::Float(_) => value.to_string(),
    }
}

/// `text` in quotes. TOML reads JSON's escapes.
pub(super) fn string(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// The parser's own message runs to several lines, and repeats a line of any length.
fn toml_error(text: &str, error: &toml::de::Error, advice: &str) -> FormatError {
    let reason = shortened(error.message()) + advice;
    let Some(before) = error.span().and_then(|span| text.get(..span.start)) else {
        return FormatError::new(reason);
    };
    let above = before.matches('\n').count();
    let line = spelling::quote(text.lines().nth(above).unwrap_or_default().trim());
    FormatError::new(format!("line {} ({line}): {reason}", above + 1))
}

pub(super) fn json_error(text: &str, error: &serde_json::Error) -> FormatError {
    let (message, line, column) = (error.to_string(), error.line(), error.column());
    let reason = match message.strip_suffix(&format!(" at line {line} column {column}")) {
        _ if error.is_eof() => "the file ends too soon",
        reason => reason.unwrap_or(&message),
    };
    let rest = || text.lines().nth(line.checked_sub(1)?)?.get(column.checked_sub(1)?..);
    let found = match rest() {
        Some(rest) if error.is_syntax() => format!(", at {}", spelling::quote(rest)),
        _ => String::new(),
    };
    FormatError::new(format!("line {line}, column {column}: {}{found}", shortened(reason)))
}

/// The parsers repeat an unexpected value whole.
fn shortened(message: &str) -> String {
    const SHOWN: usize = 300;
    let cut = message.char_indices().nth(SHOWN);
    cut.map_or_else(|| message.into(), |(at, _)| format!("{}...", &message[..at]))
}
