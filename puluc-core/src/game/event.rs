//! What happened in an action, for apps to animate and logs to print.

use core::hash::{Hash, Hasher};

use crate::{
    base::Details,
    game::{Outcome, Side},
};

/// One thing that happened. It prints in plain English.
#[derive(Clone, Copy, Debug, Eq)]
#[non_exhaustive]
pub struct Event {
    /// The side that acted.
    pub side: Side,
    /// The player who acted, in team play.
    pub player: Option<u8>,
    /// What happened.
    pub kind: EventKind,
    /// How the game ended, if this is its last event.
    pub outcome: Option<Outcome>,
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
    /// The mover's counters that had been captives went back to hand, or under `freed="stay"`
    /// were rescued by a catch.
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
        Event { side, player, kind, outcome: None }
    }

    /// The event as plain values: its `kind` as a word, its `side` and `player`, the fields of its
    /// kind, and both sides' `scores` if it ends the game. `docs/apps.md` lists them.
    pub fn details(&self) -> Details {
        use EventKind::*;
        macro_rules! kind {
            ($name:literal $(, $field:ident = $value:expr)*) => {
                Details::new().with("kind", $name).with("side", self.side).with("player", self.player)
                    $(.with(stringify!($field), $value))*
            };
        }
        let details = match self.kind {
            Thrown { throw, black } => kind!("thrown", throw = throw, black = black),
            Entered { to, path } => kind!("entered", destination = to, path = path.spaces()),
            Moved { from, to, path } => {
                kind!("moved", origin = from, destination = to, path = path.spaces())
            }
            Caught { space, count } => kind!("caught", space = space, count = count),
            Eaten { count } => kind!("eaten", count = count),
            Freed { count } => kind!("freed", count = count),
            Burnt { space, own, captives } => {
                let count = u16::from(own) + u16::from(captives);
                kind!("burnt", space = space, count = count, own = own, captives = captives)
            }
            Passed => kind!("passed"),
            Retired => kind!("retired"),
            RoundEnded { round, outcome } => {
                kind!("round_ended", round = round, winner = outcome.winner())
            }
            Placed { to } => kind!("placed", destination = to),
            Stepped { from, to } => kind!("stepped", origin = from, destination = to),
            Hopped { from, over, to } => {
                kind!("hopped", origin = from, over = over, destination = to)
            }
        };
        let scores = self.outcome.map(|outcome| Side::BOTH.map(|side| outcome.score(side)));
        scores.into_iter().fold(details, |details, scores| details.with("scores", scores))
    }
}

/// The `outcome` is a note on the event, and makes no difference here.
impl PartialEq for Event {
    fn eq(&self, other: &Event) -> bool {
        (self.side, self.player, self.kind) == (other.side, other.player, other.kind)
    }
}

impl Hash for Event {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.side, self.player, self.kind).hash(hasher);
    }
}
