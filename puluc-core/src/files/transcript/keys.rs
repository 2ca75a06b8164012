//! What one `Key: value` line is: a setting, a note, or a turn after all.

use super::tokens::{Turn, is_comment};
use crate::{
    any::AnyGame,
    base::{Options, Value, spelling},
    error::FormatReason,
    files::text,
    game::Game,
};

/// The keys that are not options.
const OWN_KEYS: [&str; 8] =
    ["format", "version", "game", "preset", "rules", "seed", "index", "start"];
/// This option's name is also the commonest note's.
pub(super) const PLAYERS: &str = "players";
const COUNTS: [&str; 10] =
    ["two", "four", "six", "eight", "ten", "twelve", "fourteen", "sixteen", "eighteen", "twenty"];

#[derive(Debug, PartialEq)]
pub(super) enum Line {
    Setting(String, String),
    Note(String, String),
    Turn,
    /// None of those, so a title or a mistake.
    Prose,
}

/// The names of settings, and the words that are their values.
pub(super) struct Keys {
    names: Vec<String>,
    words: Vec<&'static str>,
}

impl Keys {
    /// Those of every game, so that an option of another game is refused and not kept as a note.
    pub fn of<G: Game>() -> Keys {
        let mut keys = Keys { names: OWN_KEYS.map(String::from).into(), words: Vec::new() };
        for game in AnyGame::all() {
            keys.words.extend([&[game.name()], game.presets()].concat());
            for spec in game.option_specs() {
                keys.names.push(spec.name.into());
                keys.words.extend(spec.choices);
            }
        }
        let own = G::from_options(&Options::new()).map(|game| game.options()).unwrap_or_default();
        keys.names.extend(own.iter().map(|(name, _)| spelling::plain(name)));
        keys
    }

    /// `line` is trimmed, and is not a comment.
    pub fn classify(&self, line: &str) -> Result<Line, FormatReason> {
        if let Some((name, text)) = quoted_name(line) {
            return Ok(Line::Note(name, unquoted(text)));
        }
        let turn = Turn::read(line);
        let is_labelled = turn.number.is_some() || turn.mover.is_some();
        if !turn.tokens.is_empty() && (turn.is_plausible() || is_labelled) {
            return Ok(Line::Turn);
        }
        let at = line.find([':', '：', '=']).filter(|_| line.starts_with(char::is_alphabetic));
        let Some((name, rest)) = at.map(|at| line.split_at(at)) else {
            return Ok(self.without_colon(line));
        };
        let (name, text) =
            (name.trim(), rest[rest.chars().next().map_or(0, char::len_utf8)..].trim());
        let (key, value) = (spelling::plain(name), setting(text));
        let is_count =
            Value::from(&value).whole().is_some() || spelling::find(&value, &COUNTS).is_some();
        if self.names.contains(&key) && (key != PLAYERS || is_count) {
            return Ok(Line::Setting(key, value));
        }
        if self.is_value(&value) {
            let suggestion = self.names.iter().find(|known| is_slip(&key, known)).cloned();
            if key != PLAYERS && (suggestion.is_some() || name.contains('_')) {
                return Err(FormatReason::SettingOrNote { given: cut(name), suggestion });
            }
        }
        if self.holds_setting(line) {
            let suggestion = Some("rules".into());
            return Err(FormatReason::SettingOrNote { given: cut(name), suggestion });
        }
        let played = Turn::read(text);
        if played.is_unmistakable() && (played.tokens.len() > 1 || played.fault.is_none()) {
            return Err(FormatReason::UnknownMover { given: cut(name) });
        }
        Ok(Line::Note(name.into(), unquoted(text)))
    }

    /// `Road 14` is a setting, but `Game 2` is a title.
    fn without_colon(&self, line: &str) -> Line {
        let line = setting(line);
        let splits = line.match_indices(' ').take(3).map(|(at, _)| line.split_at(at));
        let mut splits = splits.map(|(name, value)| (spelling::plain(name), value.trim()));
        let found = splits
            .find(|(key, value)| key != "game" && self.names.contains(key) && self.is_value(value));
        found.map_or(Line::Prose, |(key, value)| Line::Setting(key, value.into()))
    }

    /// Whether an option is set anywhere in `line`, as in `House rules: exit=exact`.
    fn holds_setting(&self, line: &str) -> bool {
        let is_gap = |c: char| c.is_whitespace() || ",;:()\"".contains(c);
        line.split('=').zip(line.split('=').skip(1)).any(|(before, after)| {
            let name = before.trim_end().rsplit(is_gap).next().unwrap_or_default();
            let value = after.split(is_gap).find(|word| !word.is_empty()).unwrap_or_default();
            self.names.contains(&spelling::plain(name)) && self.is_value(value)
        })
    }

    /// Whether some option might take `value`.
    fn is_value(&self, value: &str) -> bool {
        Value::from(value).wholes().is_some_and(|numbers| !numbers.is_empty())
            || spelling::find(value, &self.words).is_some()
    }
}

fn cut(name: &str) -> String {
    name.chars().take(100).collect()
}

/// Whether `key` is `known` mistyped, or with more words, as `road length` is.
fn is_slip(key: &str, known: &str) -> bool {
    let (a, b) = (key.as_bytes(), known.as_bytes());
    let start = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let (a, b) = (&a[start..], &b[start..]);
    let end = a.iter().rev().zip(b.iter().rev()).take_while(|(a, b)| a == b).count();
    let (a, b) = (&a[..a.len() - end], &b[..b.len() - end]);
    let is_swap = a.len() == 2 && a.iter().rev().eq(b);
    let is_option = !OWN_KEYS.contains(&known);
    is_swap
        || a.len().max(b.len()) <= if known.len() > 6 { 2 } else { 1 }
        || is_option && format!("_{key}_").contains(&format!("_{known}_"))
}

/// A setting's value, without a comment or quotes.
fn setting(text: &str) -> String {
    let end = text.char_indices().find(|&(at, _)| is_comment(&text[at..])).map(|(at, _)| at);
    let tidy = text::tidy(&text[..end.unwrap_or(text.len())]);
    tidy.trim_matches(|c| " \"',;".contains(c)).into()
}

/// The name and the rest of a line such as `"Road": the old one`.
fn quoted_name(line: &str) -> Option<(String, &str)> {
    let mut values = serde_json::Deserializer::from_str(line).into_iter();
    let name = if let Some(rest) = line.strip_prefix('“') {
        rest.split_once('”').map(|(name, rest)| (name.into(), rest))
    } else {
        let name = line.starts_with('"').then(|| values.next()?.ok()).flatten();
        name.map(|name| (name, &line[values.byte_offset()..]))
    };
    name.and_then(|(name, rest)| Some((name, rest.trim_start().strip_prefix(':')?.trim())))
}

/// A note's text is as it stands, unless all of it is one string of JSON.
fn unquoted(text: &str) -> String {
    let string = text.starts_with('"').then(|| serde_json::from_str(text).ok()).flatten();
    string.unwrap_or_else(|| text.into())
}
