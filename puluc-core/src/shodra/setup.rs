//! A position as plain parts, and checking them into a state.

use alloc::{string::String, vec::Vec};

use super::{
    board::POINTS,
    rules::{ALL_STONES, BULLS, BougeShodra, STONES_IN_HAND},
    state::State,
};
use crate::{
    base::spelling,
    error::{FormatError, FormatReason, require},
    game::{Outcome, Phase, Side, fields},
};

/// The parts of a position, not yet checked. The default is an empty board.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Setup {
    /// Whose turn it is. Side 0 has the bulls.
    pub side: Side,
    /// How the game ended, if it is over. `side` then makes no difference.
    pub outcome: Option<Outcome>,
    /// The names of the two bulls' points.
    pub bulls: Vec<String>,
    /// The names of the stones' points.
    pub stones: Vec<String>,
    /// The stones that are still to be placed.
    pub hand: u8,
    /// The stones that the bulls have taken. By default, all those that are nowhere else.
    pub taken: Option<u8>,
}

impl BougeShodra {
    /// The state that has these parts, if these rules can have it.
    pub fn position(&self, setup: &Setup) -> Result<State, FormatError> {
        let bulls = points(&setup.bulls, 0)?;
        let stones = points(&setup.stones, bulls)?;
        require!(
            setup.bulls.len() == 2,
            WrongCount { name: "bulls", expected: 2, given: setup.bulls.len() }
        );
        let hand = fields::number("hand", &setup.hand.into(), 0, STONES_IN_HAND)?;
        let placed = stones.count_ones() as u8 + hand;
        let taken = setup.taken.unwrap_or(ALL_STONES.saturating_sub(placed));
        let (given, expected) = (u32::from(placed) + u32::from(taken), ALL_STONES);
        require!(given == u32::from(expected), StoneCount { given, expected });
        let phase = setup.outcome.map_or(Phase::Choice(setup.side), Phase::Over);
        let state = State { bulls, stones, hand, taken, phase };
        self.check_state(&state).map(|()| state)
    }

    /// Checks what depends on the options. No state exists that is wrong under all of them.
    #[inline]
    pub(super) fn check_state(&self, state: &State) -> Result<(), FormatError> {
        let (given, maximum) = (state.taken, self.stones_to_take);
        require!(given <= maximum, TooManyTaken { given, maximum });
        let next = state.phase.side().unwrap_or(BULLS);
        fields::check_outcome(state.phase.outcome(), self.outcome(state, next))
    }
}

/// The points with these `names`, none of which may be `occupied` already.
fn points(names: &[String], occupied: u64) -> Result<u64, FormatError> {
    names.iter().try_fold(0, |points: u64, name| {
        let point = spelling::find(name, &POINTS)
            .ok_or_else(|| FormatReason::NotAPoint { given: name.clone() })?;
        require!((points | occupied) >> point & 1 == 0, SharedPoint { point: POINTS[point] });
        Ok(points | 1 << point)
    })
}

impl State {
    /// This state's parts, to change and make another from.
    pub fn setup(&self) -> Setup {
        Setup {
            side: self.phase.side().unwrap_or_default(),
            outcome: self.phase.outcome(),
            bulls: self.bulls().map(String::from).into(),
            stones: self.stones().map(String::from).collect(),
            hand: self.hand,
            taken: Some(self.taken),
        }
    }
}
