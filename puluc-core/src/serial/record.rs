//! A [`Record`] as its rules, its seed and its actions by name.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};
use core::fmt;

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{DeserializeSeed, Error, IgnoredAny, MapAccess, SeqAccess, Visitor},
    ser::{SerializeMap, SerializeSeq},
};

use super::{
    Keys, rules_of,
    small::{SeedParts, write_seed},
};
use crate::{
    base::spelling,
    error::{FormatError, IllegalAction},
    game::{Action, Game},
    options::{Options, Value},
    play::{MAX_RECORD_ACTIONS, Record},
};

/// A file has them all. The first two are its header, which is checked before the rest is read.
const KEYS: [&str; 6] = ["format", "version", "rules", "seed", "index", "actions"];

impl<G: Game> Serialize for Record<G> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut map = to.serialize_map(Some(if self.seed.is_some() { 4 } else { 2 }))?;
        map.serialize_entry("rules", &rules_of(&self.game))?;
        if let Some(seed) = self.seed {
            write_seed(seed, &mut map)?;
        }
        map.serialize_entry("actions", &ActionNames(self))?;
        map.end()
    }
}

struct ActionNames<'a, G: Game>(&'a Record<G>);

impl<G: Game> Serialize for ActionNames<'_, G> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut list = to.serialize_seq(Some(self.0.actions.len()))?;
        self.0.action_names().try_for_each(|name| list.serialize_element(&name))?;
        list.end()
    }
}

/// Replays and checks every action. Each may be a name or a number.
impl<'de, G: Game> Deserialize<'de> for Record<G> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Record<G>, D::Error> {
        let mut parts = RecordParts::default();
        from.deserialize_map(&mut parts)?;
        let game = G::from_options(parts.rules().map_err(Error::custom)?).map_err(Error::custom)?;
        parts.replay(game).map_err(Error::custom)
    }
}

/// A record as it was given. Its actions wait as text, since its rules may come after them.
#[derive(Default)]
pub(crate) struct RecordParts {
    has_header: bool,
    rules: Option<Options>,
    seed: SeedParts,
    actions: Option<ActionTexts>,
}

#[cfg(feature = "files")]
impl RecordParts {
    /// For a file, which has a header too.
    pub fn after_header() -> RecordParts {
        RecordParts { has_header: true, ..RecordParts::default() }
    }

    /// Whether reading stopped at the limit on actions.
    pub fn is_too_long(&self) -> bool {
        self.actions.as_ref().is_some_and(ActionTexts::is_too_long)
    }
}

impl RecordParts {
    pub fn rules(&self) -> Result<&Options, FormatError> {
        self.rules.as_ref().ok_or_else(|| FormatError::new("rules is missing"))
    }

    pub fn replay<G: Game>(&self, game: G) -> Result<Record<G>, FormatError> {
        let actions =
            self.actions.as_ref().ok_or_else(|| FormatError::new("actions is missing"))?;
        Record::replay(game, self.seed.build()?, actions.iter(), read_action)
    }
}

impl<'de> Visitor<'de> for &mut RecordParts {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map with rules and actions")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<(), M::Error> {
        let mut keys = Keys::new(if self.has_header { &KEYS } else { &KEYS[2..] });
        while let Some(key) = keys.next(&mut map)? {
            match key {
                "rules" => self.rules = map.next_value()?,
                "seed" => self.seed.seed = map.next_value()?,
                "index" => self.seed.index = map.next_value()?,
                "actions" => map.next_value_seed(self.actions.insert(ActionTexts::default()))?,
                _ => _ = map.next_value::<IgnoredAny>()?,
            }
        }
        Ok(())
    }
}

fn read_action<G: Game>(game: &G, state: &G::State, text: &str) -> Result<Action, IllegalAction> {
    match text.trim().parse().ok().and_then(|number| Value::Float(number).whole()) {
        Some(number) => number.try_into().map_err(|_| {
            IllegalAction::new(format!("no action has the number {}", spelling::quote(text)))
        }),
        None => game.parse_action(state, text),
    }
}

/// Names and numbers end to end, which takes far less memory than a string for each.
#[derive(Default)]
struct ActionTexts {
    text: String,
    ends: Vec<usize>,
}

impl ActionTexts {
    fn is_too_long(&self) -> bool {
        self.ends.len() > MAX_RECORD_ACTIONS
    }

    fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        let mut start = 0;
        self.ends.iter().map(move |&end| &self.text[core::mem::replace(&mut start, end)..end])
    }
}

impl<'de> DeserializeSeed<'de> for &mut ActionTexts {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        from.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for &mut ActionTexts {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of actions")
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut given: S) -> Result<(), S::Error> {
        while let Some(action) = given.next_element()? {
            match action {
                Value::Text(name) => self.text += &name,
                Value::Integer(_) | Value::Float(_) => self.text += &action.to_string(),
                _ => {
                    let number = self.ends.len() + 1;
                    return Err(Error::custom(format!(
                        "action {number} of the record is a name or a number, not {action}"
                    )));
                }
            }
            self.ends.push(self.text.len());
            if self.is_too_long() {
                let reason = format!("a record holds at most {MAX_RECORD_ACTIONS} actions");
                return Err(Error::custom(reason));
            }
        }
        Ok(())
    }
}
