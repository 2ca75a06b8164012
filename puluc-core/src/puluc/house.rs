//! The house rules that change how piles move. `docs/rules.md` gives them under "House rules".

use crate::options::word_option;

word_option! {
    /// What comes of a move that would end on another of the mover's piles.
    OwnPile {
        /// It is illegal.
        Block = "block",
        /// The two become one.
        Join = "join",
    }
}

word_option! {
    /// What a pile's other counters do when it is moved.
    Freed {
        /// They go with it.
        Ride = "ride",
        /// They stay on the space, and one counter takes the captives on.
        Stay = "stay",
    }
}

word_option! {
    /// Which throws take a pile off the road.
    Exit {
        /// Any that is long enough.
        Any = "any",
        /// Only one that ends exactly one past the end.
        Exact = "exact",
    }
}

/// A bit for each house rule in use, so that one test tells the rules that have none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct House(u8);

impl House {
    pub const NONE: House = House(0);
    pub const JOIN: House = House(1);
    pub const STAY: House = House(2);
    pub const EXACT: House = House(4);

    pub fn set(&mut self, rule: House, is_used: bool) {
        self.0 = if is_used { self.0 | rule.0 } else { self.0 & !rule.0 };
    }

    #[inline]
    pub fn joins(self) -> bool {
        self.0 & House::JOIN.0 != 0
    }

    #[inline]
    pub fn splits(self) -> bool {
        self.0 & House::STAY.0 != 0
    }

    #[inline]
    pub fn exits_exactly(self) -> bool {
        self.0 & House::EXACT.0 != 0
    }

    /// Whether a pile without captives can hold several counters.
    #[inline]
    pub fn stacks(self) -> bool {
        self.joins() | self.splits()
    }

    /// Whether counters that have never been captives can ride off the road with those that have.
    #[inline]
    pub fn mixes_riders(self) -> bool {
        self.joins() & !self.splits()
    }
}

/// Marks a branch as the rarer, so that the compiler keeps its registers for the other.
#[cold]
#[inline(always)]
pub(super) fn unusual() {}
