//! `Serialize` and `Deserialize`, for formats that describe themselves, such as JSON or CBOR.
//!
//! Whatever is read goes through the same checks as when it is built in code.

mod options;
mod position;
pub(crate) mod record;
mod small;

use alloc::{format, string::String, vec::Vec};

use serde::de::{Error, MapAccess};

use crate::{
    any::AnyGame, base::spelling, game::Game, options::Options, puluc::Puluc, shodra::BougeShodra,
    teams::TeamPuluc,
};

/// All that builds `game` again: its name, and then its options.
pub(crate) fn rules_of<G: Game>(game: &G) -> Options {
    Options::new().with("game", game.name()).updated(game.options())
}

/// Implements `Serialize` and `Deserialize` for a game, as a map of its name and its options.
macro_rules! serde_by_options {
    ($($game:ty),+) => {$(
        impl serde::Serialize for $game {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                rules_of(self).serialize(to)
            }
        }

        impl<'de> serde::Deserialize<'de> for $game {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                Self::from_options(&Options::deserialize(from)?).map_err(Error::custom)
            }
        }
    )+};
}
serde_by_options!(Puluc, TeamPuluc, BougeShodra, AnyGame);

/// Reads the keys of a map, in any spelling, and refuses one that is unknown or repeated.
struct Keys {
    known: &'static [&'static str],
    seen: Vec<&'static str>,
}

impl Keys {
    fn new(known: &'static [&'static str]) -> Keys {
        Keys { known, seen: Vec::new() }
    }

    fn next<'de, M: MapAccess<'de>>(
        &mut self,
        map: &mut M,
    ) -> Result<Option<&'static str>, M::Error> {
        let Some(Name(typed)) = map.next_key()? else { return Ok(None) };
        let Some(key) = spelling::find(&typed, self.known).map(|at| self.known[at]) else {
            let (hint, all) = (spelling::hint(&typed, self.known), spelling::one_of(self.known));
            let typed = spelling::quote(&typed);
            return Err(Error::custom(format!("unknown key {typed}; {hint}use {all}")));
        };
        if self.seen.contains(&key) {
            return Err(Error::custom(format!("{key} is given more than once")));
        }
        self.seen.push(key);
        Ok(Some(key))
    }
}

/// A key as it was typed, of bounded length.
pub(crate) struct Name(pub String);

impl<'de> serde::Deserialize<'de> for Name {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Name, D::Error> {
        match serde::Deserialize::deserialize(from)? {
            crate::options::Value::Text(name) => Ok(Name(name)),
            other => Err(Error::custom(format!("a key is text, not {other}"))),
        }
    }
}
