//! A solved game: its index, its values and its file.

mod agents;
mod analysis;
pub(crate) mod cell;
mod digest;
pub(crate) mod index;
pub(crate) mod lineup;
mod lookup;
pub(crate) mod placement;
pub(crate) mod solution;
mod store;

pub use agents::Noisy;
pub use analysis::Step;
pub use solution::Solution;
