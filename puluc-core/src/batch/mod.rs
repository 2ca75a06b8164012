//! Many states at once.

mod builder;
mod dealer;
pub(crate) mod room;
mod states;
mod step;
#[cfg(feature = "serde")]
mod stored;
mod vector_env;

pub use builder::VectorEnvBuilder;
pub use states::{States, Successors};
pub use step::{StepArrays, VectorStep};
pub use vector_env::VectorEnv;
