//! Verbeeck's five rounds, and the road that each is played on.

use crate::puluc::{Carry, FarEnd, Puluc, road::Road};

/// One of the rounds that Verbeeck recorded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum Round {
    /// Aj sayil: the plain round.
    Ant,
    /// Aj t'iwil: captives are eaten at once, and the counter that caught them retires.
    Eagle,
    /// Aj sina'anil: a pile may go against its heading to make a catch.
    Scorpion,
    /// Aj sakakil: every pile goes on to the far end, and leaves the road there.
    ArmyAnts,
    /// A k'aak'il: there is a fire in the middle of the road.
    Fire,
}

impl Round {
    /// The rounds of a whole evening, in order.
    pub(super) const ALL: [Round; 5] =
        [Round::Ant, Round::Eagle, Round::Scorpion, Round::ArmyAnts, Round::Fire];
    pub(crate) const NAMES: [&str; 5] = ["ant", "eagle", "scorpion", "army-ants", "fire"];

    /// The word for this round in rules files and in a state's text.
    pub const fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// The road of a round, or with no round, of Collins' game.
#[inline]
pub(super) fn road(round: Option<Round>, players: u8) -> Road {
    let length = match players {
        ..=8 => 19,
        9..=14 => 24,
        15.. => 29,
    };
    let plain = Road { length, far_end: FarEnd::Bounce, carry: Carry::Home, fires: 0 };
    match round {
        None => Puluc::COLLINS.road,
        Some(Round::Ant | Round::Eagle | Round::Scorpion) => plain,
        Some(Round::ArmyAnts) => Road { far_end: FarEnd::Leave, carry: Carry::Onward, ..plain },
        Some(Round::Fire) => Road { fires: Road::middle(length), ..plain },
    }
}
