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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct House {
    pub own_pile: OwnPile,
    pub freed: Freed,
    pub exit: Exit,
}

impl House {
    pub const NONE: House = House { own_pile: OwnPile::Block, freed: Freed::Ride, exit: Exit::Any };

    #[inline]
    pub fn joins(self) -> bool {
        self.own_pile == OwnPile::Join
    }

    #[inline]
    pub fn splits(self) -> bool {
        self.freed == Freed::Stay
    }

    #[inline]
    pub fn exits_exactly(self) -> bool {
        self.exit == Exit::Exact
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
