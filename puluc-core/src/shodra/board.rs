//! The board, and every move on it. All of it is worked out from the lines, at compile time.
//!
//! A point is its place in [`POINTS`], and a set of points is a `u64` with those bits set.

/// The points in the order of their names.
pub(crate) const POINTS: [&str; 35] = [
    "a1", "a3", "a4", "a5", "a6", "a7", "b2", "b3", "b4", "b5", "b6", "b7", "b8", "c1", "c2", "c3",
    "c4", "c5", "c6", "c7", "c8", "c9", "d2", "d3", "d4", "d5", "d6", "d7", "d8", "e1", "e3", "e4",
    "e5", "e6", "e7",
];

/// The straight lines, each from one end to the other.
pub(crate) const LINES: [&[&str]; 21] = [
    // Rows.
    &["a1", "c1", "e1"],
    &["b2", "c2", "d2"],
    &["a3", "b3", "c3", "d3", "e3"],
    &["a4", "b4", "c4", "d4", "e4"],
    &["a5", "b5", "c5", "d5", "e5"],
    &["a6", "b6", "c6", "d6", "e6"],
    &["a7", "b7", "c7", "d7", "e7"],
    &["b8", "c8", "d8"],
    // Columns.
    &["a3", "a4", "a5", "a6", "a7"],
    &["b3", "b4", "b5", "b6", "b7"],
    &["c1", "c2", "c3", "c4", "c5", "c6", "c7", "c8", "c9"],
    &["d3", "d4", "d5", "d6", "d7"],
    &["e3", "e4", "e5", "e6", "e7"],
    // Diagonals.
    &["a3", "b4", "c5", "d6", "e7"],
    &["e3", "d4", "c5", "b6", "a7"],
    &["a1", "b2", "c3", "d4", "e5"],
    &["e1", "d2", "c3", "b4", "a5"],
    &["a5", "b6", "c7", "d8"],
    &["e5", "d6", "c7", "b8"],
    &["b8", "c9"],
    &["d8", "c9"],
];

/// The points of the triangle and of the square.
pub(crate) const TRAPS: u64 = set(&["a1", "c1", "e1", "b2", "c2", "d2", "b8", "c8", "d8", "c9"]);

pub(super) const EVERY_POINT: u64 = set(&POINTS);

/// A set of points with left and right exchanged. Columns a and e hold 6 points, and b and d hold 7.
#[inline]
pub(crate) const fn mirror(points: u64) -> u64 {
    let (a, b, c) = (0x3f, 0x7f << 6, 0x1ff << 13);
    (points & a) << 29 | (points & b) << 16 | points & c | points >> 16 & b | points >> 29
}

/// What an action does.
#[derive(Clone, Copy)]
pub(super) enum Move {
    Place { to: u8 },
    Step { from: u8, to: u8 },
    Hop { from: u8, over: u8, to: u8 },
    Pass,
}

pub(super) const PASS: usize = 289;

/// The moves by action number: placings, steps and hops, each in the order of their names.
pub(super) static MOVES: [Move; PASS + 1] = {
    const N: usize = POINTS.len();
    let (mut moves, links) = ([Move::Pass; PASS + 1], links());
    let mut action = 0;
    while action < N {
        moves[action] = Move::Place { to: action as u8 };
        action += 1;
    }
    // Twice through every pair of points: for the steps, and then for the hops.
    let mut pair = 0;
    while pair < 2 * N * N {
        if let (0, Some(link @ Move::Step { .. })) | (1, Some(link @ Move::Hop { .. })) =
            (pair / (N * N), links[pair / N % N][pair % N])
        {
            moves[action] = link;
            action += 1;
        }
        pair += 1;
    }
    assert!(action == PASS);
    moves
};

/// The step or hop from each point to each other, where there is one.
const fn links() -> [[Option<Move>; POINTS.len()]; POINTS.len()] {
    let mut links = [[None; POINTS.len()]; POINTS.len()];
    let mut lines: &[&[&str]] = &LINES;
    while let [line, later @ ..] = lines {
        let mut line = *line;
        while let [first, rest @ ..] = line {
            let a = point(first);
            if let [second, ..] = rest {
                let b = point(second);
                links[a as usize][b as usize] = Some(Move::Step { from: a, to: b });
                links[b as usize][a as usize] = Some(Move::Step { from: b, to: a });
            }
            if let [second, third, ..] = rest {
                let (over, c) = (point(second), point(third));
                links[a as usize][c as usize] = Some(Move::Hop { from: a, over, to: c });
                links[c as usize][a as usize] = Some(Move::Hop { from: c, over, to: a });
            }
            line = rest;
        }
        lines = later;
    }
    links
}

/// The point of a name in this crate's constants. Any other name stops the build.
const fn point(name: &str) -> u8 {
    let mut point = 0;
    while !POINTS[point].eq_ignore_ascii_case(name) {
        point += 1;
    }
    point as u8
}

/// The set of the named points, for constants.
pub(super) const fn set(names: &[&str]) -> u64 {
    match names {
        [name, rest @ ..] => 1 << point(name) | set(rest),
        [] => 0,
    }
}

#[inline]
pub(super) fn name(point: u8) -> &'static str {
    // `get` leaves no bounds check behind when an event is built and then ignored.
    POINTS.get(usize::from(point)).copied().unwrap_or_default()
}
