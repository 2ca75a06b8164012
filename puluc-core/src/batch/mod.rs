//! Many states at once.

pub(crate) mod room;
mod states;
#[cfg(feature = "serde")]
mod stored;
mod vector_env;

pub use states::{States, Successors};
pub use vector_env::{VectorEnv, VectorStep};
