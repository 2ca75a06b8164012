//! The options of Bouge Shodra.

use crate::{
    error::RulesError,
    game::Side,
    options::{Options, vocabulary::Vocabulary},
};

pub(super) const BULLS: Side = Side::Zero;
pub(super) const STONES: Side = Side::One;
pub(super) const ALL_STONES: u8 = 24;
pub(super) const STONES_IN_HAND: u8 = 16;

const SIDE_NAMES: [&str; 2] = ["bulls", "stones"];
const OPTIONS: [&str; 2] = ["first", "stones_to_take"];

/// The rules of Bouge Shodra. By default the bulls move first, and must take every stone.
///
/// ```
/// use puluc_core::{BougeShodra, Game, Options};
///
/// let game = BougeShodra::from_options(&Options::new().with("stones_to_take", 12))?;
/// let start = game.initial_state();
/// let state = game.after(&start, game.parse_action(&start, "c3xc5")?)?;
/// assert_eq!((state.bulls(), state.stones_taken()), (["c5", "c7"], 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BougeShodra {
    pub(super) first: Side,
    pub(super) stones_to_take: u8,
}

impl BougeShodra {
    pub(crate) const NAME: &str = "bouge-shodra";
    pub(crate) const WORDS: Vocabulary =
        Vocabulary { game: Self::NAME, options: &OPTIONS, presets: &[] };

    /// The side that moves first. Side 0 has the bulls.
    pub fn first(&self) -> Side {
        self.first
    }

    /// How many stones the bulls must take to win.
    pub fn stones_to_take(&self) -> u8 {
        self.stones_to_take
    }

    pub(super) fn read(options: &Options) -> Result<BougeShodra, RulesError> {
        Self::WORDS.check_names(options)?;
        let mut rules = BougeShodra::default();
        if let Some(given) = options.given("first") {
            rules.first = Side::BOTH[given.word(&SIDE_NAMES)?];
        }
        if let Some(given) = options.given("stones_to_take") {
            rules.stones_to_take = given.number(1..=ALL_STONES, &[])?;
        }
        Ok(rules)
    }

    pub(super) fn write(&self) -> Options {
        Options::new()
            .with("first", SIDE_NAMES[self.first.index()])
            .with("stones_to_take", self.stones_to_take)
    }
}

impl Default for BougeShodra {
    fn default() -> BougeShodra {
        BougeShodra { first: BULLS, stones_to_take: ALL_STONES }
    }
}
