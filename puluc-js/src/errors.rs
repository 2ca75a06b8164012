//! The core's errors, as the `PulucError` that JavaScript throws.

use puluc_core::{
    ActionReason, Details, FormatError, IllegalAction, RulesError, RunError, RunReason,
};
use wasm_bindgen::prelude::*;

use crate::{convert::Object, host};

pub struct Refusal(JsValue);

pub type Answer<T = JsValue> = Result<T, Refusal>;

impl Refusal {
    pub fn new(kind: &str, message: &dyn std::fmt::Display, details: Details) -> Refusal {
        Refusal(host::refusal(kind, &message.to_string(), Object::from(details).into()))
    }
}

impl From<Refusal> for JsValue {
    fn from(refusal: Refusal) -> JsValue {
        refusal.0
    }
}

macro_rules! refusals {
    ($($error:ty),+) => {$(
        impl From<$error> for Refusal {
            fn from(error: $error) -> Refusal {
                Refusal::new(error.kind(), &error, error.details())
            }
        }
    )+};
}
refusals!(ActionReason, FormatError, IllegalAction, RulesError, RunError, RunReason);
#[cfg(feature = "full")]
refusals!(puluc_core::files::FileError);
