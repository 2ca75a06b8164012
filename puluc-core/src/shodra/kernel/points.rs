//! The position in every lane.

use std::ops::{Index, IndexMut};

use fearless_simd::prelude::*;

use super::links::STAY;
use crate::game::kernel::vector::{Each, Mask};

/// A number for each point. Its length spares a check of the index.
#[derive(Clone, Copy)]
pub(super) struct ByPoint<S: Simd>(pub [Each<S>; 64]);

impl<S: Simd> Index<u8> for ByPoint<S> {
    type Output = Each<S>;

    #[inline(always)]
    fn index(&self, point: u8) -> &Each<S> {
        &self.0[usize::from(point % 64)]
    }
}

impl<S: Simd> IndexMut<u8> for ByPoint<S> {
    #[inline(always)]
    fn index_mut(&mut self, point: u8) -> &mut Each<S> {
        &mut self.0[usize::from(point % 64)]
    }
}

#[derive(Clone)]
pub(super) struct Points<S: Simd> {
    /// Each of these three is -1 where it is true, and 0 where not.
    pub bulls: ByPoint<S>,
    pub stones: ByPoint<S>,
    pub empty: ByPoint<S>,
    pub hand: Each<S>,
    /// The stones that the bulls must still take.
    pub to_take: Each<S>,
    pub is_shut_in: Mask<S>,
    /// For each group of moves, a bit for each that is listed.
    pub listed: [Each<S>; STAY],
    pub sizes: [Each<S>; STAY],
    pub hops: Each<S>,
    pub passes: Each<S>,
}
