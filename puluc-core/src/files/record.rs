//! Record files, in JSON.

use std::path::Path;

use serde::Deserializer;

use super::{
    disk,
    error::FileError,
    header::{Header, Kind},
    syntax::{self, Syntax},
    text, write_atomically,
};
use crate::{
    error::FormatError,
    game::Game,
    options::Options,
    play::Record,
    serial::{record::RecordParts, rules_of},
};

const ACTIONS_PER_LINE: usize = 8;

/// Saves `record` as JSON, with its actions by name.
pub fn save_record<G: Game>(record: &Record<G>, path: impl AsRef<Path>) -> Result<(), FileError> {
    let path = path.as_ref();
    if disk::extension(path) == "toml" {
        let error = FormatError::new("a record is JSON, so its name cannot end in .toml");
        return Err(FileError::from(error).in_file(path));
    }
    let text = record_to_json(record);
    write_atomically(path, |file| file.write_all(text.as_bytes()))
}

/// Loads a record, and replays and checks every action.
pub fn load_record<G: Game>(path: impl AsRef<Path>) -> Result<Record<G>, FileError> {
    disk::load(path.as_ref(), Kind::Record, record_from_bytes)
}

/// The text of a record file.
pub fn record_to_json<G: Game>(record: &Record<G>) -> String {
    let mut keys = Syntax::Json.lines(&Kind::Record.header());
    let rules = Syntax::Json.lines(&rules_of(record.game()));
    keys.push(format!("\"rules\": {{\n    {}\n  }}", rules.join(",\n    ")));
    if let Some(seed) = record.seed() {
        let (seed, index) = (seed.seed.to_string(), seed.index.to_string());
        keys.extend(
            Syntax::Json.lines(&Options::new().with("seed", &*seed).with("index", &*index)),
        );
    }
    let mut text = format!("{{\n  {},\n  \"actions\": [", keys.join(",\n  "));
    for (at, name) in record.action_names().enumerate() {
        text += if at == 0 { "" } else { "," };
        text += if at % ACTIONS_PER_LINE == 0 { "\n    " } else { " " };
        text += &syntax::string(&name);
    }
    text + "\n  ]\n}\n"
}

/// Reads the contents of a record file, and replays and checks every action.
pub fn record_from_bytes<G: Game>(bytes: &[u8]) -> Result<Record<G>, FileError> {
    Kind::Record.check_size(bytes, bytes.len() as u64)?;
    let text = text::decode(bytes);
    if is_toml(&text) {
        return Err(Kind::Record.mistaken().into());
    }
    let header: Header = Syntax::Json.read(&text)?;
    header.check(Kind::Record)?;

    let mut parts = RecordParts::after_header();
    if let Err(error) = serde_json::Deserializer::from_str(&text).deserialize_map(&mut parts) {
        let error = syntax::json_error(&text, &error);
        return Err(match parts.is_too_long() {
            true => FileError::TooLarge { path: None, reason: error.to_string() },
            false => error.into(),
        });
    }
    // Only now, so that a misspelt key is reported as that, and not as a missing one.
    header.check_complete(Kind::Record)?;
    Ok(parts.replay(G::from_options(parts.rules()?)?)?)
}

/// Whether `text` is TOML with something in it, and short enough to be a rules file.
fn is_toml(text: &str) -> bool {
    text.len() as u64 <= Kind::Rules.max_bytes()
        && Syntax::of(text) == Syntax::Toml
        && Syntax::Toml.read::<Options>(text).is_ok_and(|options| options != Options::new())
}
