//! [`Side`], [`Outcome`] and [`Seed`].

use alloc::string::ToString;
use core::fmt;

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{Error, MapAccess, Visitor},
    ser::SerializeMap,
};

use super::{Keys, Loose};
use crate::{
    base::{Value, rng::Seed},
    error::{FormatError, FormatReason, require},
    game::{Outcome, Side, fields},
};

const COMPACT_DRAW: u8 = 2;

/// The number 0 or 1.
impl Serialize for Side {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_u8(self.index() as u8)
    }
}

impl<'de> Deserialize<'de> for Side {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Side, D::Error> {
        let number = if from.is_human_readable() {
            Value::deserialize(from)?
        } else {
            u8::deserialize(from)?.into()
        };
        fields::side("a side", "0 or 1", &number).map_err(Error::custom)
    }
}

/// The winner's number, or `"draw"`.
impl Serialize for Outcome {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Outcome::Win(side) => side.serialize(to),
            Outcome::Draw if to.is_human_readable() => to.serialize_str("draw"),
            Outcome::Draw => to.serialize_u8(COMPACT_DRAW),
        }
    }
}

impl<'de> Deserialize<'de> for Outcome {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Outcome, D::Error> {
        let given = match from.is_human_readable() {
            true => Value::deserialize(from)?,
            false => match u8::deserialize(from)? {
                COMPACT_DRAW => "draw".into(),
                winner => winner.into(),
            },
        };
        fields::outcome("an outcome", &given).map_err(Error::custom)
    }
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
    seed: Option<Value>,
    index: Option<Value>,
}

impl SeedParts {
    pub fn set(&mut self, key: &str, Loose(value): Loose) {
        let slot = if key == "seed" { &mut self.seed } else { &mut self.index };
        *slot = Some(value).filter(|value| *value != Value::None);
    }

    pub fn build(&self) -> Result<Option<Seed>, FormatError> {
        let read = |key, value: &Option<Value>| value.as_ref().map(|v| exact(key, v)).transpose();
        match (read("seed", &self.seed)?, read("index", &self.index)?) {
            (None, Some(_)) => Err(FormatReason::IndexWithoutSeed.into()),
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
        let mut keys = Keys::default();
        while let Some(key) = keys.next(&mut map, &["seed", "index"])? {
            self.set(key, map.next_value()?);
        }
        self.build().map_err(Error::custom)?.ok_or_else(|| Error::custom(fields::missing("seed")))
    }
}

/// A 64-bit number, unless it may have lost digits on its way here.
fn exact(name: &'static str, value: &Value) -> Result<u64, FormatError> {
    let may_be_rounded = match *value {
        // JavaScript rounds from 2⁵³ on.
        Value::Integer(number) => number >= 1 << 53,
        // Spreadsheets shorten far smaller numbers, to the likes of 1.23457e11.
        Value::Float(number) => number > f64::from(u32::MAX),
        _ => false,
    };
    require!(!may_be_rounded, Rounded { name, given: value.to_string() });
    let number = match value {
        Value::Text(text) => text.trim().strip_suffix(".0").unwrap_or(text.trim()).parse().ok(),
        _ => value.whole().and_then(|number| number.try_into().ok()),
    };
    number.ok_or_else(|| {
        FormatReason::BadNumber { name, given: value.to_string(), minimum: 0, maximum: u64::MAX }
            .into()
    })
}
