//! The moves in the order of their actions, in groups of eight. A group's legal moves fit a byte.

use std::{ops::Range, sync::LazyLock};

use crate::shodra::board::{MOVES, Move, POINTS};

/// After the points comes one that holds nothing and is not empty, and one that is never read.
const NOWHERE: u8 = POINTS.len() as u8;
const SPARE: u8 = NOWHERE + 1;
pub(super) const CELLS: usize = SPARE as usize + 1;

/// The groups of each kind of move.
pub(super) const PLACINGS: Range<usize> = 0..5;
pub(super) const STEPS: Range<usize> = 5..24;
pub(super) const HOPS: Range<usize> = 24..38;
/// A last group, whose moves change nothing.
pub(super) const STAY: usize = HOPS.end;

pub(super) type Links = [[Link; 8]; STAY + 1];

/// The points of a move. Those that it lacks are spare.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub from: u8,
    pub over: u8,
    pub to: u8,
    /// For a step, the next point on its line behind it, and the next beyond it.
    pub in_line: [u8; 2],
}

pub(super) static LINKS: LazyLock<Links> = LazyLock::new(|| {
    let stay = Link { from: SPARE, over: SPARE, to: SPARE, in_line: [NOWHERE; 2] };
    // What pads a group leads nowhere, so it is never legal.
    let mut links = [[Link { to: NOWHERE, ..stay }; 8]; STAY + 1];
    links[STAY] = [stay; 8];
    let mut next = [PLACINGS, STEPS, HOPS].map(|groups| 8 * groups.start);
    for action in MOVES {
        let (kind, link) = match action {
            Move::Place { to } => (0, Link { to, ..stay }),
            Move::Step { from, to } => {
                (1, Link { from, to, in_line: [behind(from, to), behind(to, from)], ..stay })
            }
            Move::Hop { from, over, to } => (2, Link { from, over, to, ..stay }),
            Move::Pass => continue,
        };
        links.as_flattened_mut()[next[kind]] = link;
        next[kind] += 1;
    }
    links
});

/// The point from which a bull would hop over `near` to `far`.
fn behind(near: u8, far: u8) -> u8 {
    let start = MOVES.iter().find_map(|action| match *action {
        Move::Hop { from, over, to } if (over, to) == (near, far) => Some(from),
        _ => None,
    });
    start.unwrap_or(NOWHERE)
}
