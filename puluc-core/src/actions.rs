//! Action numbers, and sets of them that live on the stack.

use core::{fmt, hint::select_unpredictable};

/// The number of a choice, or the value of a throw.
pub type Action = u16;

const WORDS: usize = 5;

/// A set of actions below [`Actions::CAPACITY`]. It iterates in ascending order.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Actions([u64; WORDS]);

impl Actions {
    /// One more than the largest action that a set can hold.
    pub const CAPACITY: usize = 64 * WORDS;

    /// The set with no actions.
    pub const EMPTY: Actions = Actions([0; WORDS]);

    /// The set that holds action `n` where bit `n` is set.
    #[inline]
    pub(crate) const fn from_bits(bits: u64) -> Actions {
        Actions([bits, 0, 0, 0, 0])
    }

    /// This set with `action` added. An action past the capacity is left out.
    #[inline]
    #[must_use]
    pub const fn with(mut self, action: Action) -> Actions {
        if (action as usize) < Self::CAPACITY {
            self.0[action as usize / 64] |= 1 << (action % 64);
        }
        self
    }

    /// The actions that are in either set.
    #[inline]
    pub(crate) const fn union(mut self, other: Actions) -> Actions {
        let mut at = 0;
        while at < WORDS {
            self.0[at] |= other.0[at];
            at += 1;
        }
        self
    }

    /// The actions of this set that are not in `other`.
    #[inline]
    pub(crate) fn without(self, other: Actions) -> Actions {
        Actions(core::array::from_fn(|at| self.0[at] & !other.0[at]))
    }

    /// Whether `action` is in the set.
    #[inline]
    pub fn contains(&self, action: Action) -> bool {
        self.0.get(usize::from(action) / 64).is_some_and(|word| word >> (action % 64) & 1 == 1)
    }

    /// How many actions the set holds.
    #[inline]
    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether the set holds no action.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    /// The action that has `rank` smaller ones in the set.
    #[inline]
    pub fn get(&self, rank: usize) -> Option<Action> {
        // A random rank would make any branch here a guess.
        let (mut before, mut found) = (0, (0, 0, 0));
        for (at, word) in self.0.into_iter().enumerate() {
            found = select_unpredictable(word != 0 && before <= rank, (at, word, before), found);
            before += word.count_ones() as usize;
        }
        let (at, word, skipped) = found;
        (rank < before).then(|| (64 * at as u32 + nth_bit(word, rank - skipped)) as Action)
    }

    /// Sets each cell to 1 if its number is in the set, and to 0 if not.
    #[cfg(feature = "simulate")]
    #[inline]
    pub(crate) fn write_mask(&self, cells: &mut [i8]) {
        spread(self.0.map(u64::to_le_bytes).as_flattened(), cells);
    }

    /// The actions in ascending order.
    #[inline]
    pub fn iter(&self) -> ActionsIter {
        ActionsIter { left: *self, word: 0 }
    }
}

impl fmt::Debug for Actions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

impl FromIterator<Action> for Actions {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Action>>(actions: I) -> Actions {
        actions.into_iter().fold(Actions::EMPTY, Actions::with)
    }
}

impl IntoIterator for Actions {
    type Item = Action;
    type IntoIter = ActionsIter;

    #[inline]
    fn into_iter(self) -> ActionsIter {
        self.iter()
    }
}

/// The actions of an [`Actions`], in ascending order.
#[derive(Clone, Debug)]
pub struct ActionsIter {
    left: Actions,
    word: usize,
}

impl Iterator for ActionsIter {
    type Item = Action;

    #[inline]
    fn next(&mut self) -> Option<Action> {
        loop {
            let word = self.left.0.get_mut(self.word)?;
            if *word != 0 {
                let bit = word.trailing_zeros();
                *word &= *word - 1;
                return Some((64 * self.word as u32 + bit) as Action);
            }
            self.word += 1;
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left.len(), Some(self.left.len()))
    }
}

impl ExactSizeIterator for ActionsIter {}

/// The position of the set bit of `word` that has `rank` set bits below it.
#[inline]
fn nth_bit(mut word: u64, rank: usize) -> u32 {
    let without_lowest = |word: u64| word & word.wrapping_sub(1);
    for _ in 0..rank / 4 {
        word = (0..4).fold(word, |word, _| without_lowest(word));
    }
    word = select_unpredictable(rank & 2 != 0, without_lowest(without_lowest(word)), word);
    select_unpredictable(rank & 1 != 0, without_lowest(word), word).trailing_zeros()
}

/// The positions of the set bits of `word`, lowest first.
#[inline]
pub(crate) fn bits(mut word: u64) -> impl Iterator<Item = u8> + Clone {
    core::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as u8)?;
        word &= word - 1;
        Some(bit)
    })
}

/// Sets cell `n` to bit `n` of `bytes`.
#[inline]
pub(crate) fn spread(bytes: &[u8], cells: &mut [i8]) {
    let bits_of = |byte: u8| {
        // Each byte keeps one bit of its copy, and the sum carries that to its top.
        let kept = (u64::from(byte) * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201;
        let ones = (kept + 0x7f7f_7f7f_7f7f_7f7f) >> 7 & 0x0101_0101_0101_0101;
        ones.to_le_bytes().map(u8::cast_signed)
    };
    let (eights, rest) = cells.as_chunks_mut::<8>();
    for (eight, &byte) in eights.iter_mut().zip(bytes) {
        *eight = bits_of(byte);
    }
    let last = bytes.get(eights.len()).copied().unwrap_or(0);
    for (at, cell) in rest.iter_mut().enumerate() {
        *cell = (last >> at & 1) as i8;
    }
}
