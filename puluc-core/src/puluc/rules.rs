//! The rules of the two-sided game, and its presets.

use alloc::vec::Vec;
use core::hash::{Hash, Hasher};

use super::{
    house::{Exit, Freed, House, OwnPile},
    road::{Carry, FarEnd, Road},
};
use crate::{
    base::bits,
    game::{Corn, Side},
    options::word_option,
};

word_option! {
    /// How many piles a side may own at once.
    OnRoad {
        /// Any number.
        Many = "many",
        /// A side enters only while it owns no pile.
        One = "one",
    }
}

word_option! {
    /// When a side with no counter in hand is out.
    Ending {
        /// When it has none on the road either, captives included.
        Eaten = "eaten",
        /// When it owns no pile.
        Caught = "caught",
    }
}

pub(crate) const MAX_COUNTERS: u8 = 15;
pub(super) const ROAD_LENGTHS: [u8; 3] = [9, 14, 24];

/// The rules of Puluc for two sides. Start from a preset, and change what you need.
///
/// ```
/// use puluc_core::{Game, Options, Puluc, puluc::FarEnd};
///
/// let changes = Options::new().with("road", 24).with("far_end", FarEnd::Bounce);
/// let game = Puluc::COLLINS.replace(changes.with("fire", "middle"))?;
/// assert_eq!(game.fires().collect::<Vec<_>>(), [12, 13]);
/// # Ok::<(), puluc_core::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Puluc {
    pub(crate) road: Road,
    pub(crate) corn: Corn,
    pub(crate) counters: u8,
    pub(crate) on_road: OnRoad,
    pub(crate) throws_per_turn: u8,
    pub(crate) ending: Ending,
    pub(crate) house: House,
    pub(crate) first: Side,
    /// The fire was given as "middle", so it moves when the road is replaced.
    pub(super) fire_is_middle: bool,
}

impl Puluc {
    /// The rules that Sapper recorded, and the default.
    pub const SAPPER: Puluc = Puluc {
        road: Road { length: 9, far_end: FarEnd::Loop, carry: Carry::Home, fires: 0 },
        corn: Corn::MATCHING,
        counters: 5,
        on_road: OnRoad::Many,
        throws_per_turn: 2,
        ending: Ending::Eaten,
        house: House::NONE,
        first: Side::Zero,
        fire_is_middle: false,
    };

    /// The rules that Collins recorded, for two players.
    pub const COLLINS: Puluc = Puluc {
        road: Road { length: 14, ..Puluc::SAPPER.road },
        corn: Corn::SPOTS,
        on_road: OnRoad::One,
        ..Puluc::SAPPER
    };

    /// The rules that Bell published.
    pub const BELL: Puluc = Puluc {
        road: Road { far_end: FarEnd::Leave, carry: Carry::Onward, ..Puluc::SAPPER.road },
        corn: Corn::SPOTS,
        throws_per_turn: 1,
        ending: Ending::Caught,
        ..Puluc::SAPPER
    };

    /// The 360 rule sets that a teaching app offers a family for its own rules: three roads, 3 to 7 counters,
    /// both scorings, both `on_road`, three far ends, and no fire or one in the middle.
    /// The later an option is in that list, the faster it varies.
    pub fn own_rules_menu() -> Vec<Puluc> {
        let rules = |n: usize| {
            let (length, fire_is_middle) = (ROAD_LENGTHS[n / 120], n % 2 == 1);
            let far_end = [FarEnd::Loop, FarEnd::Leave, FarEnd::Bounce][n / 2 % 3];
            let fires = if fire_is_middle { Road::middle(length) } else { 0 };
            Puluc {
                road: Road { length, far_end, fires, ..Puluc::SAPPER.road },
                counters: 3 + (n / 24 % 5) as u8,
                corn: [Corn::MATCHING, Corn::SPOTS][n / 12 % 2],
                on_road: [OnRoad::Many, OnRoad::One][n / 6 % 2],
                fire_is_middle,
                ..Puluc::SAPPER
            }
        };
        (0..360).map(rules).collect()
    }

    /// The number of spaces.
    pub fn road(&self) -> u8 {
        self.road.length
    }

    /// The counters that each side starts with.
    pub fn counters(&self) -> u8 {
        self.counters
    }

    /// How many piles a side may own at once.
    pub fn on_road(&self) -> OnRoad {
        self.on_road
    }

    /// What a pile without captives does past the last space.
    pub fn far_end(&self) -> FarEnd {
        self.road.far_end
    }

    /// The spaces that burn, in ascending order.
    pub fn fires(&self) -> impl Iterator<Item = u8> + use<> {
        bits(self.road.fires)
    }

    /// The throws in a turn.
    pub fn throws_per_turn(&self) -> u8 {
        self.throws_per_turn
    }

    /// Which way a pile with captives heads.
    pub fn carry(&self) -> Carry {
        self.road.carry
    }

    /// When a side is out.
    pub fn ending(&self) -> Ending {
        self.ending
    }

    /// What comes of a move that would end on another of the mover's piles.
    pub fn own_pile(&self) -> OwnPile {
        if self.house.joins() { OwnPile::Join } else { OwnPile::Block }
    }

    /// What a pile's other counters do when it is moved.
    pub fn freed(&self) -> Freed {
        if self.house.splits() { Freed::Stay } else { Freed::Ride }
    }

    /// Which throws take a pile off the road.
    pub fn exit(&self) -> Exit {
        if self.house.exits_exactly() { Exit::Exact } else { Exit::Any }
    }

    /// The side that throws first.
    pub fn first(&self) -> Side {
        self.first
    }

    /// All that affects play. How the fire was named does not.
    fn essence(&self) -> impl Eq + Hash {
        let Puluc { road, corn, counters, on_road, throws_per_turn, ending, house, first, .. } =
            *self;
        (road, corn, counters, on_road, throws_per_turn, ending, house, first)
    }
}

impl Default for Puluc {
    fn default() -> Puluc {
        Puluc::SAPPER
    }
}

impl PartialEq for Puluc {
    fn eq(&self, other: &Puluc) -> bool {
        self.essence() == other.essence()
    }
}

impl Eq for Puluc {}

impl Hash for Puluc {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.essence().hash(hasher);
    }
}
