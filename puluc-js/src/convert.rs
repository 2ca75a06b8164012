//! The core's plain values, to and from JavaScript's.

use puluc_core::{Details, Options, Value};
use wasm_bindgen::prelude::*;

use crate::host::{self, Array};

/// An object in the making. JavaScript puts its names into camelCase.
pub struct Object {
    names: String,
    values: Array,
}

impl Object {
    pub fn new() -> Object {
        Object { names: String::new(), values: Array::new() }
    }

    pub fn with(self, name: &str, value: impl Into<Value>) -> Object {
        self.with_js(name, to_js(&value.into()))
    }

    pub fn with_js(self, name: &str, value: impl Into<JsValue>) -> Object {
        self.add(name, value.into())
    }

    #[inline(never)]
    fn add(mut self, name: &str, value: JsValue) -> Object {
        self.names.extend([name, " "]);
        self.values.push(value);
        self
    }
}

impl From<Details> for Object {
    fn from(details: Details) -> Object {
        details.iter().fold(Object::new(), |object, (name, value)| object.add(name, to_js(value)))
    }
}

impl From<Object> for JsValue {
    fn from(object: Object) -> JsValue {
        host::object(&object.names, object.values)
    }
}

pub fn to_js(value: &Value) -> JsValue {
    match value {
        Value::Bool(truth) => (*truth).into(),
        Value::Integer(number) => (*number as f64).into(),
        Value::Float(number) => (*number).into(),
        Value::Text(text) => text.into(),
        Value::List(items) | Value::Set(items) => Array::from_iter(items.iter().map(to_js)).into(),
        _ => JsValue::NULL,
    }
}

pub fn from_js(value: &JsValue) -> Value {
    if let Some(number) = value.as_f64() {
        let is_whole = number as i64 as f64 == number;
        if is_whole { Value::Integer(number as i64) } else { Value::Float(number) }
    } else if value.is_array() {
        Value::List(value.unchecked_ref::<Array>().items().map(|item| from_js(&item)).collect())
    } else {
        value.as_string().map_or_else(|| value.as_bool().into(), Value::Text)
    }
}

/// The items of an array of names with their values, as `Object.entries` gives.
pub fn entries(pairs: &Array) -> impl Iterator<Item = (String, JsValue)> {
    let pairs = pairs.items().map(JsCast::unchecked_into::<Array>);
    pairs.map(|pair| (text(pair.get(0)), pair.get(1)))
}

pub fn options(pairs: &Array) -> Options {
    entries(pairs).map(|(name, value)| (name, from_js(&value))).collect()
}

/// Anything but a string counts as empty.
pub fn text(value: JsValue) -> String {
    value.as_string().unwrap_or_default()
}

pub fn pair(first: impl Into<Value>, second: impl Into<Value>) -> JsValue {
    to_js(&[first.into(), second.into()].into())
}
