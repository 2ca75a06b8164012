//! A scene of Bouge Shodra as SVG.

use alloc::{
    format,
    string::{String, ToString},
};

use super::{FILES, Place, RANKS, Scene, lines, place};
use crate::{
    render::canvas::{Canvas, FAINT, Font, INK, PAPER, Point, TINT, shade},
    side::Side,
};

const SIZE: Point = (380, 614);
/// From one point to the next.
const PITCH: i32 = 54;
/// Where a9 would be.
const ORIGIN: Point = (86, 108);

/// The point at which each trap's patch starts, its outline, and where its name goes.
/// A patch takes in the trap's points, and stops short of c3 and c7.
const PATCHES: [(&str, &str, &str); 2] = [
    ("c9", "m-17-17q17-15 34 0l54 54q22 38-17 41h-108q-39-3-17-41z", "e9"),
    ("b2", "m0-24h108q10 0 17 7l54 54q22 38-17 41h-216q-39-3-17-41l54-54q7-7 17-7z", "e2"),
];

impl Scene {
    pub(in crate::render) fn to_svg(&self) -> String {
        let mut canvas = Canvas::default();
        canvas.text((24, 40), Font::HEADING, self.headline);
        canvas.text((24, 60), Font::SMALL, &self.summary);
        draw_board(&mut canvas);
        for point in &self.points {
            let centre = centre(point.place);
            match point.piece {
                Some(Side::Zero) => draw_bull(&mut canvas, centre),
                Some(Side::One) => canvas.circle(centre, 11, shade(Side::One), INK),
                None if point.is_trap => canvas.circle(centre, 4, PAPER, FAINT),
                None => canvas.circle(centre, 3, FAINT, "none"),
            }
        }
        canvas.finish(SIZE, &format!("Bouge Shodra: {}", self.headline))
    }
}

fn centre((column, row): Place) -> Point {
    (ORIGIN.0 + PITCH * i32::from(column), ORIGIN.1 + PITCH * i32::from(row))
}

fn draw_board(canvas: &mut Canvas) {
    for (start, outline, label) in PATCHES {
        canvas.path(centre(place(start)), outline, TINT, "none");
        let (x, y) = centre(place(label));
        canvas.text((x - 8, y + 4), Font::SMALL, "trap");
    }
    for ends in lines() {
        let [from, to] = ends.map(centre);
        canvas.path(from, &format!("l{} {}", to.0 - from.0, to.1 - from.1), "none", FAINT);
    }
    let font = Font { fill: FAINT, ..Font::BODY.centred() };
    for row in 0..RANKS {
        let (x, y) = centre((0, row));
        canvas.text((x - 48, y + 5), font, &(RANKS - row).to_string());
    }
    for (column, file) in (0..).zip(FILES) {
        let (x, y) = centre((column, RANKS - 1));
        canvas.text((x, y + 48), font, file);
    }
}

/// A large pale piece, with a bull's head on it.
fn draw_bull(canvas: &mut Canvas, centre: Point) {
    canvas.circle(centre, 18, shade(Side::Zero), INK);
    canvas.path(centre, "m-10-9q0 7 10 6q10 1 10-6", "none", INK);
    canvas.path(centre, "m-5-3h10l-1 10q-4 5-8 0z", INK, INK);
}
