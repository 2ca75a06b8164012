//! A value for every cell of a graph, which threads share.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// One value: its row's side's chance of winning less its chance of losing. So the other side's
/// value is the negative, and 0 is a draw.
///
/// Threads never use the same cell at once. It is atomic so that they can share a table safely.
#[derive(Default)]
pub(crate) struct Cell(AtomicU64);

impl Cell {
    #[inline]
    pub fn get(&self) -> f64 {
        f64::from_bits(self.0.load(Relaxed))
    }

    #[inline]
    pub fn set(&self, value: f64) {
        self.0.store(value.to_bits(), Relaxed);
    }
}
