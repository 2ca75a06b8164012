//! Declaring an enum of reasons, each with its kind, its fields and its English in one place.

use crate::base::{Details, Value};

/// A field of a reason, as it appears among the details.
pub(super) trait Detail {
    fn add_to(&self, details: Details, name: &str) -> Details;
}

impl<T: Clone + Into<Value>> Detail for T {
    fn add_to(&self, details: Details, name: &str) -> Details {
        details.with(name, self.clone())
    }
}

/// Each line is `"kind": Variant { fields } => ("English", more arguments);`.
macro_rules! reasons {
    (
        $(#[$doc:meta])* $name:ident {$(
            $kind:literal: $variant:ident $({ $($field:ident: $type:ty),+ })?
                => ($english:literal $(, $argument:expr)*);
        )+}
    ) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        #[allow(missing_docs, reason = "a variant's English shows its fields")]
        pub enum $name {$(
            #[doc = concat!("`", $kind, "`: `", $english, "`")]
            $variant $({ $($field: $type),+ })?,
        )+}

        impl $name {
            /// The word for each variant.
            pub const KINDS: &[&str] = &[$($kind),+];

            /// The variant as a word, which no release changes.
            pub fn kind(&self) -> &'static str {
                match self {
                    $(Self::$variant { .. } => $kind,)+
                }
            }

            /// The fields by name.
            pub fn details(&self) -> $crate::base::Details {
                let mut details = $crate::base::Details::new();
                match self {$(
                    Self::$variant { $($($field),+)? } => {$($(
                        details = $crate::error::reasons::Detail::add_to($field, details, stringify!($field));
                    )+)?}
                )+}
                details
            }
        }

        impl core::fmt::Display for $name {
            #[allow(unused_variables, reason = "the English need not use every field")]
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                match self {
                    $(Self::$variant { $($($field),+)? } => write!(f, $english $(, $argument)*),)+
                }
            }
        }
    };
}
pub(super) use reasons;
