//! A value for every cell of a graph, which threads share.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Threads never use the same cell at once. It is atomic so that they can share a table safely.
pub(crate) type Cell = AtomicU64;

/// A cell holds its row's side's chance of winning less its chance of losing. So the other side's
/// margin is the negative, and 0 is a draw.
pub(crate) trait Margin {
    fn get(&self) -> f64;
    fn set(&self, value: f64);
}

impl Margin for Cell {
    #[inline(always)]
    fn get(&self) -> f64 {
        f64::from_bits(self.load(Relaxed))
    }

    #[inline(always)]
    fn set(&self, value: f64) {
        self.store(value.to_bits(), Relaxed);
    }
}
