//! The words of a picture, which a caller may replace.

use alloc::{
    format,
    string::{String, ToString},
};

use crate::game::Side;

macro_rules! words {
    ($($word:ident: $key:literal = $english:literal,)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[cfg_attr(not(feature = "svg"), expect(dead_code))]
        pub(super) enum Word {
            $($word,)+
        }

        /// Each word's key and its English, in the order of [`Word`].
        pub(super) const WORDS: &[(&str, &str)] = &[$(($key, $english),)+];
    };
}

words! {
    Title: "title" = "{game}: {headline}",
    Side: "side" = "Side {side}",
    Team: "team" = "Team {side}",
    Player: "player" = "Player {player}",
    Tag: "tag" = "p{player}",
    ToThrow: "to_throw" = "{name} to throw",
    ToThrowAgain: "to_throw_again" = "{name} threw {throw}, to throw again",
    ToPlay: "to_play" = "{name} to play a throw of {throw}",
    ToPlayTwo: "to_play_two" = "{name} to play throws of {low} and {high}",
    Wins: "wins" = "{name} wins",
    Draw: "draw" = "The game is a draw",
    ThrowLeft: "throw_left" = "{count} throw to come this turn",
    ThrowsLeft: "throws_left" = "{count} throws to come this turn",
    Home: "home" = "home",
    Pale: "pale" = "pale",
    Dark: "dark" = "dark",
    InHand: "in_hand" = "in hand",
    Eaten: "eaten" = "eaten",
    Burnt: "burnt" = "burnt",
    Retired: "retired" = "retired",
    Taken: "taken" = "has taken {count}",
    RoundWon: "round_won" = "has won {count} round",
    RoundsWon: "rounds_won" = "has won {count} rounds",
    Round: "round" = "Round: {round}",
    RoundOfFive: "round_of_five" = "Round {number} of 5: {round}",
    Ant: "ant" = "ant (aj sayil)",
    Eagle: "eagle" = "eagle (aj t'iwil)",
    Scorpion: "scorpion" = "scorpion (aj sina'anil)",
    ArmyAnts: "army_ants" = "army-ants (aj sakakil)",
    Fire: "fire" = "fire (a k'aak'il)",
    Helps: "helps" = "{name} takes the turn of player {player}",
    Holds: "holds" = "{tag}'s pile on {space} holds {shares}",
    Share: "share" = "{count} of {tag}",
    Bulls: "bulls" = "Bulls",
    Stones: "stones" = "Stones",
    ToMove: "to_move" = "{name} to move",
    ToPlace: "to_place" = "{name} to place",
    BullsWin: "bulls_win" = "The bulls win",
    StonesWin: "stones_win" = "The stones win",
    StonesWinHonourably: "stones_win_honourably" = "The stones win honourably",
    WinsHonourably: "wins_honourably" = "{name} wins honourably",
    StoneCounts: "stone_counts" = "{name}: {hand} in hand, {taken} taken (the bulls need {goal})",
    Trap: "trap" = "trap",
}

/// The words and names that stand in for the English. An empty one is left out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Wording {
    pub replaced: [Option<String>; WORDS.len()],
    pub names: Option<[String; 2]>,
}

impl Wording {
    pub const ENGLISH: Wording = Wording { replaced: [const { None }; WORDS.len()], names: None };

    /// `word`, with `values` for the names in its braces. Braces in a value stay as they are.
    pub fn say(&self, word: Word, values: &[(&str, &dyn ToString)]) -> String {
        let template = self.replaced[word as usize].as_deref().unwrap_or(WORDS[word as usize].1);
        let mut parts = template.split('{');
        let mut said = String::from(parts.next().unwrap_or_default());
        for part in parts {
            let filled = part.split_once('}').and_then(|(name, rest)| {
                Some(values.iter().find(|value| value.0 == name)?.1.to_string() + rest)
            });
            said += &filled.unwrap_or_else(|| format!("{{{part}"));
        }
        said.trim().into()
    }

    /// `one` for a count of 1, and else `many`.
    pub fn counted(&self, count: u8, one: Word, many: Word) -> String {
        self.say(if count == 1 { one } else { many }, &[("count", &count)])
    }

    /// The caller's name for `side`, or else the `usual` word.
    pub fn name(&self, side: Side, usual: Word) -> String {
        let given = self.names.as_ref().map(|names| names[side.index()].clone());
        given.unwrap_or_else(|| self.say(usual, &[("side", &side)]))
    }

    /// A player's short name, which cannot be taken for a space or a count.
    pub fn tag(&self, player: u8) -> String {
        self.say(Word::Tag, &[("player", &player)])
    }

    /// What a screen reader says of a picture.
    #[cfg(feature = "svg")]
    pub fn title(&self, game: &str, headline: &str) -> String {
        self.say(Word::Title, &[("game", &game), ("headline", &headline)])
    }
}
