//! Tools that know nothing of games.

mod bits;
pub(crate) mod rng;
pub(crate) mod spelling;

pub(crate) use bits::{bits, nth_bit, spread};
