//! A parsed TOML document, given to serde. The `toml` crate's own way of doing so would add 15 kB
//! to what a web page fetches.

use serde::de::{
    self, DeserializeOwned, Deserializer, IntoDeserializer, Visitor,
    value::{MapDeserializer, SeqDeserializer},
};
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use crate::base::decimal::real_in;

#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub(super) struct Error {
    pub message: String,
    /// The byte at which the fault starts.
    pub at: Option<usize>,
}

impl de::Error for Error {
    fn custom<T: std::fmt::Display>(message: T) -> Error {
        Error { message: message.to_string(), at: None }
    }
}

pub(super) fn read<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    let root = DeTable::parse(text).map_err(|error| Error {
        message: error.message().into(),
        at: error.span().map(|span| span.start),
    })?;
    T::deserialize(Node(root.span().start, DeValue::Table(root.into_inner())))
}

/// Where a key or a value starts, and what it is.
struct Node<'a>(usize, DeValue<'a>);

impl<'a> Node<'a> {
    fn of(value: Spanned<DeValue<'a>>) -> Node<'a> {
        Node(value.span().start, value.into_inner())
    }
}

impl<'de> Deserializer<'de> for Node<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let read = match self.1 {
            DeValue::String(text) => visitor.visit_str(&text),
            DeValue::Boolean(truth) => visitor.visit_bool(truth),
            DeValue::Float(it) => visitor.visit_f64(real_in(it.as_str()).unwrap_or(f64::NAN)),
            DeValue::Integer(it) => match i128::from_str_radix(it.as_str(), it.radix()) {
                Ok(number) => match number.try_into() {
                    Ok(number) => visitor.visit_i64(number),
                    Err(_) => visitor.visit_i128(number),
                },
                Err(_) => Err(de::Error::custom("the number is too large")),
            },
            DeValue::Datetime(_) => Err(de::Error::custom("no value is a date or a time")),
            DeValue::Array(items) => {
                visitor.visit_seq(SeqDeserializer::new(items.into_iter().map(Node::of)))
            }
            DeValue::Table(table) => {
                visitor.visit_map(MapDeserializer::new(table.into_iter().map(|(key, value)| {
                    (Node(key.span().start, DeValue::String(key.into_inner())), Node::of(value))
                })))
            }
        };
        read.map_err(|error| Error { at: error.at.or(Some(self.0)), ..error })
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option
        unit unit_struct newtype_struct seq tuple tuple_struct map struct enum identifier
    }
}

impl IntoDeserializer<'_, Error> for Node<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
