//! The two sides, how a game ends, and what a state waits for.

use core::fmt;

use crate::base::Value;

/// One of the two sides, or teams.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Side {
    /// Side 0. It usually throws first in Puluc, and has the bulls in Bouge Shodra.
    #[default]
    Zero,
    /// Side 1.
    One,
}

impl Side {
    /// Both sides, in order.
    pub const BOTH: [Side; 2] = [Side::Zero, Side::One];

    /// The side with this number, if it is 0 or 1.
    pub fn from_index(index: usize) -> Option<Side> {
        Self::BOTH.get(index).copied()
    }

    /// 0 or 1, for indexing pairs by side.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The opposing side.
    #[inline]
    pub const fn other(self) -> Side {
        match self {
            Side::Zero => Side::One,
            Side::One => Side::Zero,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.index().fmt(f)
    }
}

impl From<Side> for Value {
    fn from(side: Side) -> Value {
        (side as u8).into()
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This side won.
    Win(Side),
    /// Neither side won.
    Draw,
}

impl Outcome {
    /// The side that won, if one did.
    pub fn winner(self) -> Option<Side> {
        match self {
            Outcome::Win(side) => Some(side),
            Outcome::Draw => None,
        }
    }

    /// What `side` scores: 1 for a win, ½ for a draw, 0 for a loss.
    pub fn score(self, side: Side) -> f64 {
        match self {
            Outcome::Win(winner) if winner == side => 1.0,
            Outcome::Win(_) => 0.0,
            Outcome::Draw => 0.5,
        }
    }
}

/// What a state waits for. The sides need not alternate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
pub enum Phase {
    /// This side throws the corn.
    Throw(Side),
    /// This side chooses an action, even if it has only one.
    Choice(Side),
    /// The game is over.
    Over(Outcome),
}

impl Phase {
    /// Whose throw or choice it is, unless the game is over.
    #[inline]
    pub fn side(self) -> Option<Side> {
        match self {
            Phase::Throw(side) | Phase::Choice(side) => Some(side),
            Phase::Over(_) => None,
        }
    }

    /// How the game ended, if it has.
    #[inline]
    pub fn outcome(self) -> Option<Outcome> {
        match self {
            Phase::Over(outcome) => Some(outcome),
            _ => None,
        }
    }

    /// Whether the corn decides what comes next.
    #[inline]
    pub fn is_chance(self) -> bool {
        matches!(self, Phase::Throw(_))
    }

    /// Whether the game is over.
    #[inline]
    pub fn is_over(self) -> bool {
        matches!(self, Phase::Over(_))
    }
}
