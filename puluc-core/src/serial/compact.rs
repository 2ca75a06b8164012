//! A [`Value`] for compact formats: a flat list of tokens, each of which says what it is.

use alloc::{string::String, vec, vec::Vec};

use serde::{Deserialize, Serialize};

use crate::base::Value;

/// How deep lists may be, in any format.
pub(super) const MAX_NESTING: usize = 8;

#[derive(Serialize, Deserialize)]
enum Token {
    None,
    Bool(bool),
    Integer(i64),
    Float(f64),
    Text(String),
    Open,
    CloseList,
    CloseSet,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Tokens(Vec<Token>);

impl Tokens {
    pub fn of(value: &Value) -> Tokens {
        let around = |items: &[Value], close| {
            let inside = items.iter().flat_map(|item| Tokens::of(item).0);
            [Token::Open].into_iter().chain(inside).chain([close]).collect()
        };
        Tokens(match value {
            Value::None => vec![Token::None],
            Value::Bool(truth) => vec![Token::Bool(*truth)],
            Value::Integer(number) => vec![Token::Integer(*number)],
            Value::Float(number) => vec![Token::Float(*number)],
            Value::Text(text) => vec![Token::Text(text.clone())],
            Value::List(items) => around(items, Token::CloseList),
            Value::Set(items) => around(items, Token::CloseSet),
        })
    }

    pub fn value<E: serde::de::Error>(self) -> Result<Value, E> {
        self.nested().ok_or_else(|| E::custom("these tokens are not one value"))
    }

    fn nested(self) -> Option<Value> {
        let mut open = vec![Vec::new()];
        for token in self.0 {
            let value = match token {
                Token::None => Value::None,
                Token::Bool(truth) => truth.into(),
                Token::Integer(number) => number.into(),
                Token::Float(number) => number.into(),
                Token::Text(text) => text.into(),
                Token::Open if open.len() > MAX_NESTING => return None,
                Token::Open => {
                    open.push(Vec::new());
                    continue;
                }
                Token::CloseList => Value::List(open.pop()?),
                Token::CloseSet => Value::Set(open.pop()?),
            };
            open.last_mut()?.push(value);
        }
        let [all] = <[Vec<Value>; 1]>::try_from(open).ok()?;
        <[Value; 1]>::try_from(all).ok().map(|[value]| value)
    }
}
