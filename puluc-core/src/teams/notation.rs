//! A state as one line of text.
//!
//! `player=2 pending=2,4 throws_left=0 round=ant hands=4,3,4,5 piles=3:2,6:1+0+1:home`
//!
//! A pile is its space and then the player of each counter, the owner first. `:home` gives its
//! heading.

use alloc::{format, vec::Vec};
use core::fmt;

use super::{
    pile::{Load, Pile, team},
    round::Round,
    rules::{THROWS_PER_TURN, TeamPuluc},
    state::State,
};
use crate::{
    base::spelling::{self, quote},
    error::{FormatError, require},
    game::{
        Phase,
        fields::{self, Fields},
    },
};

const FIELDS: [&str; 11] = [
    "player",
    "pending",
    "throws_left",
    "winner",
    "round",
    "rounds_won",
    "hands",
    "eaten",
    "burnt",
    "retired",
    "piles",
];

impl fmt::Display for Pile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.space, self.player)?;
        for (player, &count) in (0..).zip(self.counters()) {
            for _ in u8::from(player == self.player)..count {
                write!(f, "+{player}")?;
            }
        }
        f.write_str(if self.homeward { ":home" } else { "" })
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(outcome) = self.phase.outcome() {
            fields::write_outcome(f, outcome)?;
        } else {
            write!(f, "player={}", self.player)?;
            fields::write_items(f, "pending", self.pending())?;
            write!(f, " throws_left={}", self.throws_left)?;
        }
        fields::write_items(f, "round", self.round.map(Round::name))?;
        fields::write_counts(f, "rounds_won", &self.rounds_won)?;
        fields::write_items(f, "hands", self.player_hands())?;
        fields::write_counts(f, "eaten", self.player_eaten())?;
        fields::write_counts(f, "burnt", self.player_burnt())?;
        fields::write_counts(f, "retired", self.player_retired())?;
        fields::write_items(f, "piles", self.piles())
    }
}

impl TeamPuluc {
    pub(super) fn read_state(&self, text: &str) -> Result<State, FormatError> {
        let fields = Fields::read(text, &FIELDS)?;
        let round = fields.get("round").map(read_round).transpose()?;
        let mut state = State::new(self.players, 0, round.or(self.rounds.first().copied()));
        match fields.outcome(&FIELDS[..3])? {
            Some(outcome) => (state.phase, state.throws_left) = (Phase::Over(outcome), 0),
            None => self.read_turn(&fields, &mut state)?,
        }
        fields.counts("rounds_won", &mut state.rounds_won)?;
        require!(fields.has("hands"), "give hands, the counters in each player's hand");
        let players = usize::from(self.players);
        fields.counts("hands", &mut state.hands[..players])?;
        fields.counts("eaten", &mut state.eaten[..players])?;
        fields.counts("burnt", &mut state.burnt[..players])?;
        fields.counts("retired", &mut state.retired[..players])?;
        self.check_round(&state)?;
        for pile in fields.items("piles") {
            self.read_pile(pile, &mut state)?;
        }
        self.check_state(&state)?;
        Ok(state)
    }

    fn read_turn(&self, fields: &Fields<'_>, state: &mut State) -> Result<(), FormatError> {
        state.player = self.read_player(fields.get("player").unwrap_or_default())?;
        let throws = fields.items("pending").map(|text| fields::number("pending", text));
        let mut throws = throws.collect::<Result<Vec<u8>, _>>()?;
        require!(throws.len() <= 2, "at most 2 throws are pending, not {}", throws.len());
        throws.sort_unstable();
        for &throw in &throws {
            require!(self.corn.throws().contains(&throw), "the corn cannot score {throw}");
        }
        state.pending[2 - throws.len()..].copy_from_slice(&throws);

        // Left out, it is as at the start of a turn, or in a round as at a choice.
        let is_round = state.round.is_some();
        let usual = match throws.len() {
            0 => THROWS_PER_TURN,
            _ => u8::from(!is_round),
        };
        let left = fields.number("throws_left")?.unwrap_or(usual);
        let side = team(state.player);
        state.throws_left = left;
        state.phase = match (is_round, throws.len(), left) {
            (false, 0, 1 | 2) | (true, 0, 2) | (true, 1, 1) => Phase::Throw(side),
            (false, 1, 0 | 1) | (true, 1 | 2, 0) => Phase::Choice(side),
            (_, pending, _) => {
                let order = if is_round { "and then 2 actions" } else { "each played at once" };
                return Err(FormatError::new(format!(
                    "a turn is 2 throws, {order}, so it never has \
                     {pending} pending with throws_left={left}"
                )));
            }
        };
        Ok(())
    }

    fn read_player(&self, text: &str) -> Result<u8, FormatError> {
        let (player, last) = (fields::number("a player", text)?, self.players - 1);
        require!(player <= last, "the players are 0 to {last}, so there is no player {player}");
        Ok(player)
    }

    fn read_pile(&self, text: &str, state: &mut State) -> Result<(), FormatError> {
        let malformed = || {
            FormatError::new(format!(
                "{} is not a pile; write its space and then the player of each counter, \
                 the owner first, as in 3:2 or 6:1+0+1:home",
                quote(text)
            ))
        };
        let (space, rest) = text.split_once(':').ok_or_else(malformed)?;
        let (counters, heading) = rest.split_once(':').unwrap_or((rest, ""));
        let (space, road) = (fields::number("a pile's space", space)?, state.road());
        let length = road.length;
        require!((1..=length).contains(&space), "space {space} is not on the road, 1 to {length}");

        let owner = self.read_player(counters.split('+').next().unwrap_or_default())?;
        require!(state.pile(owner).is_none(), "player {owner} may have only one pile on the road");
        let mut load = Load::EMPTY;
        for counter in counters.split('+') {
            let player = self.read_player(counter)?;
            // Checked here, since a load has no room for more than 15.
            require!(
                load.of_player(player) + state.on_road().of_player(player) < self.counters,
                "player {player} has more than {} counters on the road",
                self.counters
            );
            load = load.and(Load::lone(player));
        }
        let homeward = match spelling::plain(heading).as_str() {
            "home" => true,
            "out" => false,
            "" => load.holds_any_of(team(owner).other()) && road.carries_home(),
            _ => return Err(malformed()),
        };
        state.put(owner, space, load, homeward);
        Ok(())
    }
}

fn read_round(text: &str) -> Result<Round, FormatError> {
    spelling::find(text, &Round::NAMES).map(|at| Round::ALL[at]).ok_or_else(|| {
        let (hint, all) = (spelling::hint(text, &Round::NAMES), spelling::one_of(&Round::NAMES));
        FormatError::new(format!("unknown round {}; {hint}use {all}", quote(text)))
    })
}
