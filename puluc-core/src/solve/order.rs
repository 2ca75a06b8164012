//! The order in which blocks can be solved.
//!
//! Counters never come back, so play goes down through the layers. Within a layer, counters join
//! piles with captives and never leave them, those piles merge and never split, and on a looping
//! road hands only empty. Only the blocks that agree in all of that can lead back to each other.
//! They are swept together until they settle, and are few enough to stay in the cache.
//!
//! Under `freed="stay"` counters do leave those piles. All that is sure of them then is that once
//! there is one, there is one until the layer ends. So the families are much larger.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    ops::Range,
};

use rayon::prelude::*;

use super::workers::Workers;
use crate::{
    error::RunError,
    puluc::FarEnd,
    run::memory::reserve,
    table::{
        index::{Block, Index, Layer},
        lineup::Kind,
    },
};

/// A block's place in the order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Entry {
    /// Every move stays in its family or goes to a lower level.
    level: [u8; 4],
    /// A hash. Two families that share one are swept as one, which only takes longer.
    family: u64,
    group: u32,
    rank: u32,
}

impl Entry {
    pub fn block(&self, index: &Index) -> Block {
        index.block(self.group as usize, self.rank as usize)
    }

    pub fn width(&self, index: &Index) -> usize {
        index.groups[self.group as usize].width
    }
}

/// Every block, from the end of the game to its start.
pub(super) fn entries(index: &Index, workers: &Workers<'_>) -> Result<Vec<Entry>, RunError> {
    let mut entries = reserve(index.groups.iter().map(|group| group.lineups).sum())?;
    for (at, group) in index.groups.iter().enumerate() {
        workers.carry_on()?;
        entries.par_extend((0..group.lineups).into_par_iter().map(|rank| entry(index, at, rank)));
    }
    entries.par_sort_unstable();
    Ok(entries)
}

/// The families of each level, as ranges of the entries. They need only those of earlier levels.
pub(super) fn levels(entries: &[Entry]) -> impl DoubleEndedIterator<Item = Vec<Range<usize>>> {
    entries.chunk_by(|a, b| a.level == b.level).map(|level| {
        let mut end = entries.partition_point(|entry| entry.level < level[0].level);
        let families = level.chunk_by(|a, b| a.family == b.family);
        families
            .map(|family| {
                end += family.len();
                end - family.len()..end
            })
            .collect()
    })
}

fn entry(index: &Index, group: usize, rank: usize) -> Entry {
    let Block { layer, lineup, .. } = index.block(group, rank);
    let total = |kind: &Kind| kind.own + kind.captives;
    let carriers = || lineup.kinds().iter().filter(|kind| kind.captives > 0);
    let hands = [0, 1].map(|side| match index.game.road.far_end {
        FarEnd::Loop => {
            layer.alive[side] - lineup.kinds().iter().map(|kind| kind.counters()[side]).sum::<u8>()
        }
        _ => 0,
    });
    let alive = layer.alive[0] + layer.alive[1];
    let splits = index.game.house.splits();
    let [loose, piles] = match splits {
        true => [carriers().next().is_none().into(), 0],
        false => [alive - carriers().map(total).sum::<u8>(), carriers().count() as u8],
    };
    let level = [alive, loose, piles, hands[0] + hands[1]];

    // A block and its mirror image hold each other's values, so they are of one family.
    let seen = |layer: Layer, hand: u8, flip: bool| {
        let kinds = carriers().map(|kind| hash((kind.theirs != flip, kind.own, kind.captives)));
        hash((layer, hand, if splits { 0 } else { kinds.fold(0, u64::wrapping_add) }))
    };
    let family = seen(layer, hands[0], false).min(seen(layer.mirrored(), hands[1], true));
    Entry { level, family, group: group as u32, rank: rank as u32 }
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
