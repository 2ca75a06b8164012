//! Many states at once.

#[cfg(feature = "serde")]
mod stored;
mod vector_env;

pub use vector_env::{VectorEnv, VectorStep};
