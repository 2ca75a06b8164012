//! A state as one line of text, and the names of moves.
//!
//! `side=1 bulls=c5,c7 stones=b4,b5,b6,c6,d4,d5,d6 hand=16 taken=1`

use alloc::string::ToString;
use core::fmt;

use super::{
    board::{Move, name},
    rules::{BULLS, BougeShodra},
    setup::Setup,
    state::State,
};
use crate::{
    base::{Options, Value},
    error::FormatError,
    game::{
        Phase,
        fields::{self, Fields},
    },
};

pub(crate) const FIELDS: &[&str] = &["side", "winner", "bulls", "stones", "hand", "taken"];

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Move::Place { to } => f.write_str(name(to)),
            Move::Step { from, to } => write!(f, "{}-{}", name(from), name(to)),
            Move::Hop { from, to, .. } => write!(f, "{}x{}", name(from), name(to)),
            Move::Pass => f.write_str("pass"),
        }
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.phase {
            Phase::Over(outcome) => fields::write_outcome(f, outcome)?,
            Phase::Throw(side) | Phase::Choice(side) => write!(f, "side={side}")?,
        }
        fields::write_items(f, "bulls", self.bulls())?;
        fields::write_items(f, "stones", self.stones())?;
        write!(f, " hand={} taken={}", self.hand, self.taken)
    }
}

impl BougeShodra {
    /// Reads a state from its text or its parts. It has no `piles`.
    pub(crate) fn read_state(
        &self,
        fields: &Fields,
        piles: &[Options],
    ) -> Result<State, FormatError> {
        if !piles.is_empty() {
            fields::word("field", &"piles".into(), FIELDS)?;
        }
        let name = |point| if let Value::Text(name) = point { name } else { point.to_string() };
        let points = |field| fields.items(field).into_iter().map(name).collect();
        self.position(&Setup {
            outcome: fields.outcome(&["side"])?,
            side: fields.side()?.unwrap_or(BULLS),
            bulls: points("bulls"),
            stones: points("stones"),
            hand: fields.number("hand")?.unwrap_or(0),
            taken: fields.number("taken")?,
        })
    }
}
