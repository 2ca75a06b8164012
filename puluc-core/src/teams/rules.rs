//! The options of team play.

use super::round::{self, Round};
use crate::{
    error::RulesError,
    game::Corn,
    options::{Given, Options, Value, vocabulary::Vocabulary},
    puluc::rules::MAX_COUNTERS,
};

pub(super) const MAX_PLAYERS: usize = 20;
pub(super) const THROWS_PER_TURN: u8 = 2;

const OPTIONS: [&str; 4] = ["preset", "players", "counters", "corn_weights"];

const PRESET_NAMES: [&str; 7] = {
    let [ant, eagle, scorpion, army_ants, fire] = Round::NAMES;
    ["collins", ant, eagle, scorpion, army_ants, fire, "verbeeck"]
};
/// The rounds that each preset plays. Collins' game has none.
const PRESETS: [&[Round]; 7] = [
    &[],
    &[Round::Ant],
    &[Round::Eagle],
    &[Round::Scorpion],
    &[Round::ArmyAnts],
    &[Round::Fire],
    &Round::ALL,
];

/// The rules of Puluc for two teams. The default is Collins' game for ten players.
///
/// ```
/// use puluc_core::{Game, Options, TeamPuluc, teams::Round};
///
/// let options = Options::new().with("preset", "verbeeck").with("players", 6);
/// let game = TeamPuluc::from_options(&options)?;
/// assert_eq!((game.road(), game.initial_state().round()), (19, Some(Round::Ant)));
/// # Ok::<(), puluc_core::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TeamPuluc {
    preset: &'static str,
    /// In the order of play.
    pub(super) rounds: &'static [Round],
    pub(super) players: u8,
    pub(super) counters: u8,
    pub(super) corn: Corn,
}

impl TeamPuluc {
    pub(crate) const NAME: &str = "team-puluc";
    pub(crate) const WORDS: Vocabulary =
        Vocabulary { game: Self::NAME, options: &OPTIONS, presets: &PRESET_NAMES };

    /// The players of both teams together. Team 0 has the even numbers.
    pub fn players(&self) -> u8 {
        self.players
    }

    /// The counters that each player starts with.
    pub fn counters(&self) -> u8 {
        self.counters
    }

    /// The number of spaces, which is the same in every round.
    pub fn road(&self) -> u8 {
        round::road(self.rounds.first().copied(), self.players).length
    }

    /// The rounds in the order of play. Collins' game has none.
    pub fn rounds(&self) -> &'static [Round] {
        self.rounds
    }

    /// The rounds that follow `round`.
    #[inline]
    pub(super) fn rounds_after(&self, round: Round) -> &'static [Round] {
        let at = self.rounds.iter().position(|&played| played == round);
        at.map_or(&[], |at| &self.rounds[at + 1..])
    }

    pub(super) fn read(options: &Options) -> Result<TeamPuluc, RulesError> {
        Self::WORDS.check_names(options)?;
        let mut rules = TeamPuluc::default();
        if let Some(given) = options.given("preset") {
            let at = given.word(&PRESET_NAMES)?;
            (rules.preset, rules.rounds) = (PRESET_NAMES[at], PRESETS[at]);
        }
        if let Some(given) = options.given("players") {
            rules.players = read_players(given)?;
        }
        if let Some(given) = options.given("counters") {
            rules.counters = given.number(1..=MAX_COUNTERS, &[])?;
        }
        if let Some(given) = options.given("corn_weights") {
            rules.corn.read_weights(given)?;
        }
        Ok(rules)
    }

    pub(super) fn write(&self) -> Options {
        Options::new()
            .with("preset", self.preset)
            .with("players", self.players)
            .with("counters", self.counters)
            .with("corn_weights", self.corn.weights())
    }
}

fn read_players(given: Given<'_>) -> Result<u8, RulesError> {
    let players = given.number(2..=MAX_PLAYERS as u8, &[]).ok();
    players.filter(|players| players % 2 == 0).ok_or_else(|| {
        let right_type = !matches!(given.value, Value::None | Value::Bool(_) | Value::List(_));
        given.refuse(right_type, "an even number from 2 to 20, for two equal teams", &[])
    })
}

impl Default for TeamPuluc {
    fn default() -> TeamPuluc {
        let (preset, rounds) = (PRESET_NAMES[0], PRESETS[0]);
        TeamPuluc { preset, rounds, players: 10, counters: 5, corn: Corn::SPOTS }
    }
}
