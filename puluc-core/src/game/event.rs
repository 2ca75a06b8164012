//! What happened in an action, for apps to animate and logs to print.

use core::fmt;

use crate::game::{Outcome, Side};

/// One thing that happened. It prints in plain English.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Event {
    /// The side that acted.
    pub side: Side,
    /// The player who acted, in team play.
    pub player: Option<u8>,
    /// What happened.
    pub kind: EventKind,
}

/// The kinds of [`Event`]. Spaces are numbered from side 0's end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EventKind {
    /// The corn fell.
    Thrown {
        /// What it scored.
        throw: u8,
        /// The number of black faces, unless only the throw is known.
        black: Option<u8>,
    },
    /// A counter came from hand onto the road.
    Entered {
        /// Where it stopped.
        to: u8,
        /// The spaces that it stepped on.
        path: Path,
    },
    /// A pile moved.
    Moved {
        /// Where it stood.
        from: u8,
        /// Where it stopped, unless it left the road.
        to: Option<u8>,
        /// The spaces that it stepped on.
        path: Path,
    },
    /// The pile that moved made a catch.
    Caught {
        /// Where.
        space: u8,
        /// The enemy counters that the catch made captive.
        count: u8,
    },
    /// Captives were eaten.
    Eaten {
        /// How many.
        count: u8,
    },
    /// The mover's counters that had been captives went back to hand.
    Freed {
        /// How many.
        count: u8,
    },
    /// The pile that moved ended on a fire.
    Burnt {
        /// Where.
        space: u8,
        /// The mover's counters in it.
        own: u8,
        /// The enemy's counters in it.
        captives: u8,
    },
    /// The mover had nothing to play.
    Passed,
    /// In the eagle's round, the catching counter left the game.
    Retired,
    /// One round of a whole evening ended.
    RoundEnded {
        /// The round's name.
        round: &'static str,
        /// How it ended.
        outcome: Outcome,
    },
    /// A stone was placed.
    Placed {
        /// The point's name.
        to: &'static str,
    },
    /// A bull or a stone stepped to the next point.
    Stepped {
        /// Where it stood.
        from: &'static str,
        /// Where it stopped.
        to: &'static str,
    },
    /// A bull hopped over a stone, and took it.
    Hopped {
        /// Where the bull stood.
        from: &'static str,
        /// Where the stone stood.
        over: &'static str,
        /// Where the bull stopped.
        to: &'static str,
    },
}

/// The spaces of one move in order: those crossed, then the one where it stopped, if any.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Path(pub(crate) [u8; 5]);

impl Path {
    /// The spaces, at most five.
    pub fn spaces(&self) -> &[u8] {
        &self.0[..self.0.iter().take_while(|&&space| space != 0).count()]
    }
}

impl Event {
    /// An event of `side`, or of one of its players.
    #[inline]
    pub fn new(side: Side, player: Option<u8>, kind: EventKind) -> Event {
        Event { side, player, kind }
    }

    /// The event with the Q'eqchi' words that Collins recorded, in his spelling.
    pub fn in_collins_words(&self) -> impl fmt::Display + use<> {
        Told { event: *self, collins: true }
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Told { event: *self, collins: false }.fmt(f)
    }
}

struct Told {
    event: Event,
    collins: bool,
}

impl fmt::Display for Told {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use EventKind::*;
        let word = |english, collins| if self.collins { collins } else { english };
        let counters = |count| if count == 1 { "counter" } else { "counters" };
        let place = word("space", "chet");
        match (self.event.kind, self.event.player) {
            (RoundEnded { .. }, _) => {}
            (_, Some(player)) => write!(f, "player {player} ")?,
            (_, None) => write!(f, "side {} ", self.event.side)?,
        }
        match self.event.kind {
            Thrown { throw, black } => {
                write!(f, "throws {}{throw}", word("", "the bool for "))?;
                let (spotted, blank) = (word("black", "ru bool"), word("blank", "rit bool"));
                black.map_or(Ok(()), |n| {
                    write!(f, " ({n} {spotted}, {} {blank})", 4u8.saturating_sub(n))
                })
            }
            Entered { to, .. } => write!(f, "enters on {place} {to}"),
            Moved { from, to: Some(to), .. } => write!(f, "moves from {place} {from} to {to}"),
            Moved { from, to: None, .. } => write!(f, "moves from {place} {from} off the road"),
            Caught { space, count } => {
                let call = word("", ": xin chop");
                write!(f, "catches {count} {} on {place} {space}{call}", counters(count))
            }
            Eaten { count } => {
                write!(f, "eats {count} {}{}", counters(count), word("", ": ix guak"))
            }
            Freed { count } => {
                write!(f, "frees {count} {}{}", counters(count), word("", ": tex yolói bi chik"))
            }
            Burnt { space, own, captives } => {
                write!(f, "loses {own} {} in the fire on {place} {space}", counters(own))?;
                match captives {
                    0 => Ok(()),
                    1 => f.write_str(", with 1 captive"),
                    _ => write!(f, ", with {captives} captives"),
                }
            }
            Passed => f.write_str("passes"),
            Retired => f.write_str("retires the catching counter"),
            RoundEnded { round, outcome } => match outcome {
                Outcome::Win(side) => write!(f, "team {side} wins the {round} round"),
                Outcome::Draw => write!(f, "the {round} round is a draw"),
            },
            Placed { to } => write!(f, "places a stone on {to}"),
            Stepped { from, to } => write!(f, "steps from {from} to {to}"),
            Hopped { from, over, to } => {
                write!(f, "hops from {from} to {to} and takes the stone on {over}")
            }
        }
    }
}
