//! What a search remembers of the positions that it has met: its transposition table.

use alloc::{vec, vec::Vec};
use core::hash::{Hash, Hasher};

use crate::game::Action;

/// The most entries of a table, which then takes 32 MiB.
const MOST: u64 = 1 << 21;

/// A search `depth` choices deep found the value to be from `low` to `high`.
#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    pub key: u64,
    pub low: i16,
    pub high: i16,
    pub best: Action,
    pub depth: u8,
}

pub(super) struct Memory(Vec<Entry>);

impl Memory {
    /// Most of a search's nodes are at its horizon, and need no entry.
    pub fn for_nodes(nodes: u64) -> Memory {
        Memory(vec![Entry::default(); (nodes / 4).clamp(64, MOST).next_power_of_two() as usize])
    }

    fn place(&self, key: u64) -> usize {
        (key >> 32) as usize & (self.0.len() - 1)
    }

    pub fn get(&self, key: u64) -> Option<Entry> {
        Some(self.0[self.place(key)]).filter(|entry| entry.key == key)
    }

    pub fn put(&mut self, entry: Entry) {
        let place = self.place(entry.key);
        self.0[place] = entry;
    }
}

/// A hash that is never 0, and does not depend on the width of a `usize`.
pub(super) fn key(state: &impl Hash) -> u64 {
    let mut mixer = Mixer(1);
    state.hash(&mut mixer);
    mixer.finish()
}

struct Mixer(u64);

impl Hasher for Mixer {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        let spread = (self.0 ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.0 = spread ^ spread >> 29;
    }

    #[inline]
    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }

    fn finish(&self) -> u64 {
        self.0 | 1
    }
}
