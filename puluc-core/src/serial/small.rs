//! [`Side`], [`Outcome`] and [`Seed`].

use alloc::{format, string::ToString};
use core::fmt;

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{Error, MapAccess, Visitor},
    ser::SerializeMap,
};

use super::Keys;
use crate::{
    base::{rng::Seed, spelling},
    error::{FormatError, require},
    game::{Outcome, Side},
    options::Value,
};

/// The number 0 or 1.
impl Serialize for Side {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_u8(self.index() as u8)
    }
}

impl<'de> Deserialize<'de> for Side {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Side, D::Error> {
        side(&Value::deserialize(from)?, "a side is 0 or 1")
    }
}

/// The winner's number, or `"draw"`.
impl Serialize for Outcome {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Outcome::Win(side) => side.serialize(to),
            Outcome::Draw => to.serialize_str("draw"),
        }
    }
}

impl<'de> Deserialize<'de> for Outcome {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Outcome, D::Error> {
        match Value::deserialize(from)? {
            Value::Text(text) if spelling::plain(&text) == "draw" => Ok(Outcome::Draw),
            winner => side(&winner, "an outcome is 0, 1 or \"draw\"").map(Outcome::Win),
        }
    }
}

fn side<E: Error>(value: &Value, allowed: &str) -> Result<Side, E> {
    let side = value.whole().and_then(|number| Side::from_index(number.try_into().ok()?));
    side.ok_or_else(|| E::custom(format!("{allowed}, not {value}")))
}

/// `{"seed": "7", "index": "0"}`: as text, since JavaScript cannot read a 64-bit number.
impl Serialize for Seed {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut map = to.serialize_map(Some(2))?;
        write_seed(*self, &mut map)?;
        map.end()
    }
}

pub(super) fn write_seed<M: SerializeMap>(seed: Seed, map: &mut M) -> Result<(), M::Error> {
    map.serialize_entry("seed", &seed.seed.to_string())?;
    map.serialize_entry("index", &seed.index.to_string())
}

impl<'de> Deserialize<'de> for Seed {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Seed, D::Error> {
        from.deserialize_map(SeedParts::default())
    }
}

/// The keys `seed` and `index` as they were given. One that is null counts as left out.
#[derive(Default)]
pub(super) struct SeedParts {
    pub seed: Option<Value>,
    pub index: Option<Value>,
}

impl SeedParts {
    pub fn build(&self) -> Result<Option<Seed>, FormatError> {
        let read = |key, value: &Option<Value>| value.as_ref().map(|v| exact(key, v)).transpose();
        match (read("seed", &self.seed)?, read("index", &self.index)?) {
            (None, Some(_)) => Err(FormatError::new("index is given without a seed")),
            (seed, index) => Ok(seed.map(|seed| Seed::new(seed, index.unwrap_or(0)))),
        }
    }
}

impl<'de> Visitor<'de> for SeedParts {
    type Value = Seed;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map with seed and index")
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut map: M) -> Result<Seed, M::Error> {
        let mut keys = Keys::new(&["seed", "index"]);
        while let Some(key) = keys.next(&mut map)? {
            *(if key == "seed" { &mut self.seed } else { &mut self.index }) = map.next_value()?;
        }
        self.build().map_err(Error::custom)?.ok_or_else(|| Error::custom("seed is missing"))
    }
}

/// A 64-bit number, unless it may have lost digits on its way here.
fn exact(key: &str, value: &Value) -> Result<u64, FormatError> {
    let may_be_rounded = match *value {
        // JavaScript rounds from 2⁵³ on.
        Value::Integer(number) => number >= 1 << 53,
        // Spreadsheets shorten far smaller numbers, to the likes of 1.23457e11.
        Value::Float(number) => number > f64::from(u32::MAX),
        _ => false,
    };
    require!(!may_be_rounded, "{key} {value} may have been rounded; give its digits in quotes");
    let number = match value {
        Value::Text(text) => text.trim().strip_suffix(".0").unwrap_or(text.trim()).parse().ok(),
        _ => value.whole().and_then(|number| number.try_into().ok()),
    };
    number.ok_or_else(|| {
        FormatError::new(format!("{key} is a whole number from 0 to {}, not {value}", u64::MAX))
    })
}
