//! [`Options`] as a map, and a [`Value`] as the number, text or list that it holds.

use alloc::{format, string::String, vec::Vec};
use core::fmt;

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor},
};

use super::{
    Name,
    compact::{MAX_NESTING, Tokens},
};
use crate::{
    game::fields::MAX_TEXT,
    options::{Options, Value},
};

const MAX_OPTIONS: usize = 100;
/// The most items of one value, those of its inner lists included.
const MAX_ITEMS: usize = 1_000;
/// In a compact format, the one key of the map, under which the options are as tokens. Options that
/// version 0.1 wrote to CBOR have their own keys, and so are told apart.
const TOKENS_KEY: &str = "tokens";

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            _ if !to.is_human_readable() => Tokens::of(self).serialize(to),
            Value::None => to.serialize_none(),
            Value::Bool(truth) => to.serialize_bool(*truth),
            Value::Integer(number) => to.serialize_i64(*number),
            Value::Float(number) => to.serialize_f64(*number),
            Value::Text(text) => to.serialize_str(text),
            Value::List(items) | Value::Set(items) => items.serialize(to),
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Value, D::Error> {
        if !from.is_human_readable() {
            return Tokens::deserialize(from)?.value();
        }
        ValueReader { nesting: 0, items: &mut 0 }.deserialize(from)
    }
}

/// Counts as it reads, so that a value past the limits is refused before it is built.
struct ValueReader<'a> {
    nesting: usize,
    items: &'a mut usize,
}

impl<'de> DeserializeSeed<'de> for ValueReader<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Value, D::Error> {
        from.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for ValueReader<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number, text or a list")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::None)
    }

    fn visit_none<E>(self) -> Result<Value, E> {
        Ok(Value::None)
    }

    fn visit_bool<E>(self, truth: bool) -> Result<Value, E> {
        Ok(Value::Bool(truth))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(Value::Integer(number))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_i128<E>(self, number: i128) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        Ok(Value::Float(number))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Value, E> {
        if text.len() > MAX_TEXT {
            return Err(E::custom(format!("a key or a value is at most {MAX_TEXT} bytes")));
        }
        Ok(text.into())
    }

    fn visit_map<M: MapAccess<'de>>(self, _: M) -> Result<Value, M::Error> {
        Err(Error::custom("a value is a number, text or a list, and has no names inside"))
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut given: S) -> Result<Value, S::Error> {
        let (nesting, items) = (self.nesting + 1, self.items);
        if nesting > MAX_NESTING {
            return Err(Error::custom(format!("lists are nested at most {MAX_NESTING} deep")));
        }
        let mut list = Vec::new();
        while let Some(item) = given.next_element_seed(ValueReader { nesting, items })? {
            *items += 1;
            if *items > MAX_ITEMS {
                return Err(Error::custom(format!("a list has at most {MAX_ITEMS} items")));
            }
            list.push(item);
        }
        Ok(Value::List(list))
    }
}

impl Serialize for Options {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match to.is_human_readable() {
            true => to.collect_map(self.iter()),
            false => to.collect_map([(TOKENS_KEY, self.iter().collect::<Vec<_>>())]),
        }
    }
}

/// A repeated key is kept, so that building the game refuses it.
impl<'de> Deserialize<'de> for Options {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Options, D::Error> {
        let is_compact = !from.is_human_readable();
        from.deserialize_map(OptionsReader { is_compact })
    }
}

struct OptionsReader {
    is_compact: bool,
}

impl<'de> Visitor<'de> for OptionsReader {
    type Value = Options;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("options by name")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Options, M::Error> {
        let mut options = Vec::new();
        while let Some(Name(name)) = map.next_key()? {
            if self.is_compact && name == TOKENS_KEY {
                options.extend(map.next_value::<Vec<(String, Value)>>()?);
            } else {
                options
                    .push((name, map.next_value_seed(ValueReader { nesting: 0, items: &mut 0 })?));
            }
            if options.len() > MAX_OPTIONS {
                return Err(Error::custom(format!("rules have at most {MAX_OPTIONS} options")));
            }
        }
        Ok(options.into_iter().collect())
    }
}
