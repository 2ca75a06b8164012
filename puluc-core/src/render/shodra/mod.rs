//! What a picture of Bouge Shodra shows.

#[cfg(feature = "svg")]
mod svg;
mod text;

use alloc::{string::String, vec::Vec};

use super::wording::{Word, Wording};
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
#[cfg_attr(not(feature = "svg"), expect(dead_code))]
pub(super) struct Scene<'w> {
    wording: &'w Wording,
    headline: String,
    /// The stones in hand and taken.
    summary: String,
    points: Vec<Point>,
}

struct Point {
    #[cfg_attr(not(feature = "svg"), expect(dead_code))]
    name: &'static str,
    place: Place,
    is_trap: bool,
    /// A bull for side 0, and a stone for side 1.
    piece: Option<Side>,
}

impl<'w> Scene<'w> {
    pub(super) fn new(game: &BougeShodra, state: &State, wording: &'w Wording) -> Self {
        let (hand, taken) = (state.stones_in_hand(), state.stones_taken());
        let names = [wording.name(Side::Zero, Word::Bulls), wording.name(Side::One, Word::Stones)];
        let (is_named, is_honourable) = (wording.names.is_some(), game.is_honourable(state));
        let (side, word) = match game.phase(state) {
            Phase::Over(_) if is_named && is_honourable => (Side::One, Word::WinsHonourably),
            Phase::Over(Outcome::Win(side)) if is_named => (side, Word::Wins),
            Phase::Over(Outcome::Win(Side::Zero)) => (Side::Zero, Word::BullsWin),
            Phase::Over(_) if is_honourable => (Side::One, Word::StonesWinHonourably),
            Phase::Over(_) => (Side::One, Word::StonesWin),
            Phase::Choice(Side::Zero) => (Side::Zero, Word::ToMove),
            _ if hand > 0 => (Side::One, Word::ToPlace),
            _ => (Side::One, Word::ToMove),
        };
        let point = |(at, name): (usize, &&'static str)| {
            let bull = state.bulls().contains(name).then_some(Side::Zero);
            let stone = state.stones().any(|stone| stone == *name).then_some(Side::One);
            Point { name, place: place(name), is_trap: TRAPS >> at & 1 == 1, piece: bull.or(stone) }
        };
        let goal = game.stones_to_take();
        Scene {
            wording,
            headline: wording.say(word, &[("name", &names[side.index()])]),
            summary: wording.say(
                Word::StoneCounts,
                &[("name", &names[1]), ("hand", &hand), ("taken", &taken), ("goal", &goal)],
            ),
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
