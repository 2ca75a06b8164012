//! What a picture of Puluc shows, for two sides and for teams alike.

mod build;
#[cfg(feature = "svg")]
mod panel;
#[cfg(feature = "svg")]
mod shapes;
#[cfg(feature = "svg")]
mod svg;
mod text;

use alloc::{format, string::String, vec::Vec};
use core::ops::RangeInclusive;

use super::wording::{Word, Wording};
use crate::game::Side;

/// The most spaces in a row: as many as fit a terminal.
const LONGEST_ROW: u8 = 15;

/// A state, with all that its picture needs from the rules.
#[cfg_attr(not(feature = "svg"), expect(dead_code))]
pub(super) struct Scene<'w> {
    wording: &'w Wording,
    /// The counters of a side, and the tallies that it has in any round, which fix the size.
    most: (u8, usize),
    headline: Headline,
    round: Option<String>,
    length: u8,
    fires: Vec<u8>,
    piles: Vec<Pile>,
    camps: [Camp; 2],
    /// The player whose turn it is, in team play.
    player: Option<u8>,
    /// Whose counters are in each pile of more than one, in team play.
    notes: Vec<String>,
}

/// Whose turn it is, or the result. It comes in parts, so that a picture can mark the side.
struct Headline {
    side: Option<Side>,
    subject: String,
    word: Word,
    pending: Vec<u8>,
    /// The throws still to come in this turn.
    detail: Option<String>,
}

struct Pile {
    space: u8,
    side: Side,
    player: Option<u8>,
    own: u8,
    captives: u8,
    homeward: bool,
    /// How many of its counters are each player's, in team play.
    #[cfg_attr(not(feature = "svg"), expect(dead_code))]
    counters: Vec<u8>,
}

/// What one side has off the road.
struct Camp {
    name: String,
    /// Empty but in team play.
    players: Vec<u8>,
    /// The first is the hand.
    tallies: Vec<Tally>,
    /// What decides a round and an evening.
    score: Option<String>,
}

/// A side's counters that are in one place: in hand, eaten, burnt or retired.
struct Tally {
    place: String,
    total: u8,
    /// In the order of [`Camp::players`].
    by_player: Vec<u8>,
}

impl Scene<'_> {
    /// The spaces of each row. A long road is cut into rows of about the same length.
    fn rows(&self) -> impl Iterator<Item = RangeInclusive<u8>> {
        let longest = self.longest_row();
        let firsts = (1..=self.length).step_by(longest.into());
        firsts.map(move |first| first..=self.length.min(first + longest - 1))
    }

    fn longest_row(&self) -> u8 {
        self.length.div_ceil(self.length.div_ceil(LONGEST_ROW))
    }

    fn piles_on(&self, space: u8) -> impl DoubleEndedIterator<Item = &Pile> {
        self.piles.iter().filter(move |pile| pile.space == space)
    }

    fn has_teams(&self) -> bool {
        !self.camps[0].players.is_empty()
    }
}

impl Pile {
    /// Whether it heads up the numbers. Side 0's end is on the left.
    fn heads_right(&self) -> bool {
        self.homeward == (self.side == Side::One)
    }
}

impl Camp {
    /// `3 in hand, 1 eaten`.
    fn summary(&self) -> String {
        let words = |tally: &Tally| format!("{} {}", tally.total, tally.place);
        let named = self.tallies.iter().filter(|tally| !tally.place.is_empty());
        named.map(words).collect::<Vec<_>>().join(", ")
    }
}

impl Headline {
    /// The sentence, with `name` for its subject.
    fn say(&self, wording: &Wording, name: &str) -> String {
        let [low, high] = [self.pending.first(), self.pending.last()].map(|it| *it.unwrap_or(&0));
        wording.say(self.word, &[("name", &name), ("throw", &low), ("low", &low), ("high", &high)])
    }
}
