//! Events in plain English, and with the words that Collins recorded.

use core::fmt;

use super::{Event, EventKind, Outcome};

impl Event {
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
