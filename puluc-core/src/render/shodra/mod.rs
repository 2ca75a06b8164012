//! What a picture of Bouge Shodra shows.

#[cfg(feature = "svg")]
mod svg;
mod text;

use alloc::{format, string::String, vec::Vec};

use crate::{
    game::{Game, Outcome, Phase, Side},
    shodra::{
        BougeShodra, State,
        board::{LINES, POINTS, TRAPS},
    },
};

const FILES: [&str; 5] = ["a", "b", "c", "d", "e"];
const RANKS: u8 = 9;

/// A point's column from the left and its row from the top, both from 0.
type Place = (u8, u8);

/// A state, with all that its picture needs from the rules.
pub(super) struct Scene {
    headline: &'static str,
    /// The stones in hand and taken.
    summary: String,
    points: Vec<Point>,
}

struct Point {
    place: Place,
    is_trap: bool,
    /// A bull for side 0, and a stone for side 1.
    piece: Option<Side>,
}

impl Scene {
    pub(super) fn new(game: &BougeShodra, state: &State) -> Scene {
        let (hand, taken) = (state.stones_in_hand(), state.stones_taken());
        let headline = match game.phase(state) {
            Phase::Over(Outcome::Win(Side::Zero)) => "The bulls win",
            Phase::Over(_) if game.is_honourable(state) => "The stones win honourably",
            Phase::Over(_) => "The stones win",
            Phase::Choice(Side::Zero) => "Bulls to move",
            _ if hand > 0 => "Stones to place",
            _ => "Stones to move",
        };
        let point = |(at, name): (usize, &&str)| {
            let bull = state.bulls().contains(name).then_some(Side::Zero);
            let stone = state.stones().any(|stone| stone == *name).then_some(Side::One);
            Point { place: place(name), is_trap: TRAPS >> at & 1 == 1, piece: bull.or(stone) }
        };
        let goal = game.stones_to_take();
        Scene {
            headline,
            summary: format!("Stones: {hand} in hand, {taken} taken (the bulls need {goal})"),
            points: POINTS.iter().enumerate().map(point).collect(),
        }
    }
}

fn place(name: &str) -> Place {
    (name.as_bytes()[0] - b'a', b'0' + RANKS - name.as_bytes()[1])
}

/// The two ends of each of the board's straight lines.
fn lines() -> impl Iterator<Item = [Place; 2]> {
    LINES.iter().map(|line| [line[0], line[line.len() - 1]].map(place))
}
