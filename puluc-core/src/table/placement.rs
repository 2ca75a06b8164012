//! Ranking placements: which of the spaces that do not burn hold a pile.
//!
//! A placement is a set of bits, with bit 0 for the first such space from the viewer's end.

use crate::{base::bits, game::Side, puluc::Puluc};

const CHOOSE: [[u32; 33]; 33] = {
    let mut table = [[0; 33]; 33];
    let mut cell = 0;
    while cell < 33 * 33 {
        let (n, k) = (cell / 33, cell % 33);
        table[n][k] = match (n, k) {
            (_, 0) => 1,
            (0, _) => 0,
            _ => table[n - 1][k - 1] + table[n - 1][k],
        };
        cell += 1;
    }
    table
};

/// The spaces on which a pile can stand.
pub(crate) struct Spaces {
    /// For each side, a bit for its distance to each of them.
    distances: [u64; 2],
    /// For each side and distance, how many of them are nearer.
    nearer: [[u8; 33]; 2],
    /// For each side, its distances to them in order.
    listed: [[u8; 32]; 2],
}

impl Spaces {
    pub fn new(game: &Puluc) -> Spaces {
        let road = game.road;
        let distances = Side::BOTH.map(|side| {
            let open =
                (1..=road.length).filter(|&distance| !road.burns(road.space(side, distance)));
            open.fold(0u64, |set, distance| set | 1 << distance)
        });
        let nearer = distances
            .map(|set| std::array::from_fn(|at| (set & ((1 << at) - 1)).count_ones() as u8));
        let listed = distances.map(|set| {
            let mut all = bits(set);
            std::array::from_fn(|_| all.next().unwrap_or(0))
        });
        Spaces { distances, nearer, listed }
    }

    pub fn count(&self) -> u8 {
        self.distances[0].count_ones() as u8
    }

    /// Whether both sides see the same road.
    pub fn is_symmetric(&self) -> bool {
        self.distances[0] == self.distances[1]
    }

    /// The number of placements of so many piles.
    pub fn width(&self, piles: u8) -> usize {
        CHOOSE[usize::from(self.count())][usize::from(piles)] as usize
    }

    /// Every placement of so many piles, in order of rank: ascending as numbers.
    pub fn placements(&self, piles: u8) -> impl Iterator<Item = u64> + use<> {
        let next = |&set: &u64| {
            let carried = set + (set & set.wrapping_neg());
            Some(carried | (set ^ carried).checked_shr(set.trailing_zeros() + 2)?)
        };
        std::iter::successors(Some((1 << piles) - 1), next).take(self.width(piles))
    }

    /// The bit for the space at `distance` from `side`'s end.
    #[inline]
    pub fn bit(&self, side: Side, distance: u8) -> u64 {
        1 << self.nearer[side.index()][usize::from(distance)]
    }

    /// What the pile that is `nth` from `side`'s end, counted from 1, adds to a placement's [`rank`].
    #[inline(always)]
    pub fn rank_of_pile(&self, side: Side, distance: u8, nth: usize) -> usize {
        CHOOSE[usize::from(self.nearer[side.index()][usize::from(distance)])][nth] as usize
    }

    /// `side`'s distances to the piles of a placement, ascending.
    #[inline]
    pub fn distances(&self, side: Side, placement: u64) -> impl Iterator<Item = u8> {
        bits(placement).map(move |bit| self.listed[side.index()][usize::from(bit % 32)])
    }

    /// The same placement as the other side sees it.
    pub fn mirrored(&self, placement: u64) -> u64 {
        placement.reverse_bits().unbounded_shr(64 - u32::from(self.count()))
    }
}

/// The place of a placement among those of as many piles, by the combinatorial number system.
#[inline]
pub(crate) fn rank(placement: u64) -> usize {
    bits(placement).zip(1..).map(|(bit, nth)| CHOOSE[usize::from(bit)][nth] as usize).sum()
}
