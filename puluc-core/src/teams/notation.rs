//! A state as one line of text.
//!
//! `player=2 pending=2,4 throws_left=0 round=ant hands=4,3,4,5 piles=3:2,6:1+0+1:home`
//!
//! A pile is its space and then the player of each counter, the owner first. `:home` gives its
//! heading. Under `idle="helps"`, `turn` follows `player`.

use alloc::vec;
use core::fmt;

use super::{
    pile::Pile,
    round::{self, Round},
    rules::TeamPuluc,
    setup::Setup,
    state::State,
};
use crate::{
    base::{Options, Value},
    error::{FormatError, require},
    game::fields::{self, Fields},
    puluc::{
        pile_input::{PileParts, PileText},
        road::Road,
    },
};

pub(crate) const FIELDS: &[&str] = &[
    "player",
    "turn",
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
            fields::write_items(f, "turn", self.turn)?;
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
    /// Reads a state from its text or its parts, and from the parts of any more `piles`.
    pub(crate) fn read_state(
        &self,
        fields: &Fields,
        piles: &[Options],
    ) -> Result<State, FormatError> {
        let round = fields.get("round").map(|name| fields::word("round", name, &Round::NAMES));
        let round = round.transpose()?.map(|at| Round::ALL[at]);
        let road = round::road(round.or(self.rounds.first().copied()), self.players);
        let written = fields.items("piles").into_iter().map(|text| self.read_pile(&text, &road));
        let given = piles.iter().map(|parts| {
            let pile = PileParts::read(parts, &road)?;
            require!(pile.joined == 0, PileJoined { space: pile.space });
            Pile::new(pile.space, pile.player, &pile.counters, pile.homeward)
        });
        let none = || fields.are_text.then(|| vec![0; self.players.into()]);
        let state = self.position(&Setup {
            outcome: fields.outcome(&FIELDS[..4])?,
            player: fields.get("player").map_or(Ok(0), |given| self.read_player(given))?,
            turn: fields.number("turn")?,
            pending: fields.numbers("pending")?.unwrap_or_default(),
            throws_left: fields.number("throws_left")?,
            round,
            rounds_won: fields.pair("rounds_won")?.unwrap_or_default(),
            hands: fields.numbers("hands")?,
            eaten: fields.numbers("eaten")?.or_else(none),
            burnt: fields.numbers("burnt")?,
            retired: fields.numbers("retired")?,
            piles: written.chain(given).collect::<Result<_, _>>()?,
        })?;
        require!(fields.has("hands") || !fields.are_text, NoHands { count: self.players.into() });
        Ok(state)
    }

    fn read_pile(&self, given: &Value, road: &Road) -> Result<Pile, FormatError> {
        let form = "its space and then the player of each counter, the owner first, as in 3:2 or \
                    6:1+0+1:home";
        let text = PileText::split(given, form)?;
        let (mut counters, mut owner) = (vec![0u8; self.players.into()], None);
        for player in text.counters.split('+') {
            let player = self.read_player(&player.into())?;
            counters[usize::from(player)] = counters[usize::from(player)].saturating_add(1);
            owner = owner.or(Some(player));
        }
        let pile = Pile::new(text.space, owner.ok_or(text.refusal)?, &counters, false)?;
        Ok(Pile {
            homeward: text.homeward.unwrap_or(pile.captives > 0 && road.carries_home()),
            ..pile
        })
    }
}
