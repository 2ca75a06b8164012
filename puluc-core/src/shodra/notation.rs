//! A state as one line of text, the names of moves, and the check that a position is possible.
//!
//! `side=1 bulls=c5,c7 stones=b4,b5,b6,c6,d4,d5,d6 hand=16 taken=1`

use alloc::format;
use core::fmt;

use super::{
    board::{Move, POINTS, name},
    rules::{ALL_STONES, BULLS, BougeShodra, STONES_IN_HAND},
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

const FIELDS: [&str; 6] = ["side", "winner", "bulls", "stones", "hand", "taken"];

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
    pub(super) fn read_state(&self, text: &str) -> Result<State, FormatError> {
        let fields = Fields::read(text, &FIELDS)?;
        let outcome = fields.outcome(&["side"])?;
        let phase = outcome.map_or(Phase::Choice(fields.side()?.unwrap_or(BULLS)), Phase::Over);
        let bulls = read_points(&fields, "bulls", 0)?;
        let stones = read_points(&fields, "stones", bulls)?;
        require!(bulls.count_ones() == 2, "bulls needs 2 points, not {}", bulls.count_ones());
        let hand = fields.number("hand")?.unwrap_or(0);
        let missing = ALL_STONES.saturating_sub(hand).saturating_sub(stones.count_ones() as u8);
        let taken = fields.number("taken")?.unwrap_or(missing);

        require!(hand <= STONES_IN_HAND, "hand is at most {STONES_IN_HAND} stones, not {hand}");
        let total = stones.count_ones() + u32::from(hand) + u32::from(taken);
        require!(
            total == u32::from(ALL_STONES),
            "there are {total} stones on the board, in hand and taken, not {ALL_STONES}"
        );
        let state = State { bulls, stones, hand, taken, phase };
        self.check_state(&state)?;
        Ok(state)
    }

    /// Checks what depends on the options. No state exists that is wrong under all of them.
    #[inline]
    pub(super) fn check_state(&self, state: &State) -> Result<(), FormatError> {
        let (taken, most) = (state.taken, self.stones_to_take);
        require!(taken <= most, "{taken} stones are taken, but the game ends at {most}");
        let next = state.phase.side().unwrap_or(BULLS);
        fields::check_outcome(state.phase.outcome(), self.outcome(state, next))
    }
}

/// The points that `field` lists, none of which may be `occupied` already.
fn read_points(fields: &Fields<'_>, field: &str, occupied: u64) -> Result<u64, FormatError> {
    fields.items(field).try_fold(0, |points: u64, text| {
        let point = spelling::find(text, &POINTS).ok_or_else(|| {
            FormatError::new(format!(
                "{} is not a point of the board, which has a1, c1, e1, b2 to d2, \
                 a3 to e7, b8 to d8 and c9",
                quote(text)
            ))
        })?;
        require!((points | occupied) >> point & 1 == 0, "{} holds two pieces", POINTS[point]);
        Ok(points | 1 << point)
    })
}
