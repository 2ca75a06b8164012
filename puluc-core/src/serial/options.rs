//! [`Options`] as a map, and a [`Value`] as the number, text or list that it holds.

use alloc::{format, vec::Vec};
use core::fmt;

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor},
    ser::SerializeMap,
};

use super::Name;
use crate::{
    game::fields::MAX_TEXT,
    options::{Options, Value},
};

const MAX_OPTIONS: usize = 100;
/// The most items of one value, those of its inner lists included.
const MAX_ITEMS: usize = 1_000;
const MAX_NESTING: usize = 8;

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Value::None => to.serialize_none(),
            Value::Bool(truth) => to.serialize_bool(*truth),
            Value::Integer(number) => to.serialize_i64(*number),
            Value::Float(number) => to.serialize_f64(*number),
            Value::Text(text) => to.serialize_str(text),
            Value::List(items) => items.serialize(to),
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Value, D::Error> {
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
        Ok(i64::try_from(number).map_or(Value::Float(number as f64), Value::Integer))
    }

    fn visit_i128<E>(self, number: i128) -> Result<Value, E> {
        Ok(i64::try_from(number).map_or(Value::Float(number as f64), Value::Integer))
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
        let mut map = to.serialize_map(Some(self.iter().count()))?;
        self.iter().try_for_each(|(name, value)| map.serialize_entry(name, value))?;
        map.end()
    }
}

/// A repeated key is kept, so that building the game refuses it.
impl<'de> Deserialize<'de> for Options {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Options, D::Error> {
        from.deserialize_map(OptionsReader)
    }
}

struct OptionsReader;

impl<'de> Visitor<'de> for OptionsReader {
    type Value = Options;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("options by name")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Options, M::Error> {
        let mut options = Vec::new();
        while let Some((Name(name), value)) = map.next_entry()? {
            if options.len() == MAX_OPTIONS {
                return Err(Error::custom(format!("rules have at most {MAX_OPTIONS} options")));
            }
            options.push((name, value));
        }
        Ok(options.into_iter().collect())
    }
}
