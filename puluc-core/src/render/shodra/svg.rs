//! A scene of Bouge Shodra as SVG.

use alloc::{format, string::ToString};

use super::{FILES, Place, RANKS, Scene, lines, place};
use crate::{
    base::Value,
    game::Side,
    render::{
        canvas::{Canvas, Drawing, FAINT, Font, GLOW, INK, Layer, MARK, PAPER, Point, shade},
        picture::Mark,
        wording::Word,
    },
};

const SIZE: Point = (380, 614);
/// From one point to the next.
const PITCH: i32 = 54;
/// Where a9 would be.
const ORIGIN: Point = (86, 108);

/// The corners of each trap, which leave out c3 and c7, and the place of its label.
const TRAP_PATCHES: [(&[&str], &str); 2] =
    [(&["b8", "c9", "d8"], "e8"), (&["a1", "b2", "d2", "e1"], "e2")];

impl Scene<'_> {
    pub(in crate::render) fn draw(&self, last: &Mark) -> Drawing {
        let (mut canvas, room) = (Canvas::default(), SIZE.0 - 48);
        canvas.group(Layer::Board, "headline", "", |canvas| {
            canvas.text((24, 40), Font::HEADING.within(room), &self.headline);
        });
        canvas.text((24, 60), Font::SMALL.within(room), &self.summary);
        draw_board(&mut canvas, &self.wording.say(Word::Trap, &[]));
        for point in &self.points {
            let ((x, y), named) = (centre(point.place), format!(r#"data-point="{}""#, point.name));
            canvas.group(Layer::Board, "point", &named, |canvas| {
                canvas.target((x - PITCH / 2, y - PITCH / 2), (PITCH, PITCH));
                match point.is_trap {
                    true => canvas.circle((x, y), 4, PAPER, FAINT),
                    false => canvas.circle((x, y), 3, FAINT, "none"),
                }
            });
            for (place, class, fill) in
                [(&last.from, "last-from", "none"), (&last.to, "last-to", GLOW)]
            {
                if matches!(place, Value::Text(name) if name == point.name) {
                    let dashes = if fill == GLOW { "" } else { r#" stroke-dasharray="4 4""# };
                    let style = format!(r#"{named} stroke-width="2"{dashes}"#);
                    canvas
                        .group(Layer::Mark, class, &style, |it| it.circle((x, y), 22, fill, MARK));
                }
            }
            let Some(side) = point.piece else { continue };
            let data = format!(r#"{named} data-side="{side}""#);
            canvas.group(Layer::Pieces, "piece", &data, |canvas| match side {
                Side::Zero => draw_bull(canvas, (x, y)),
                Side::One => canvas.circle((x, y), 11, shade(side), INK),
            });
        }
        canvas.finish(SIZE, self.wording.title("Bouge Shodra", &self.headline))
    }
}

fn centre((column, row): Place) -> Point {
    (ORIGIN.0 + PITCH * i32::from(column), ORIGIN.1 + PITCH * i32::from(row))
}

fn draw_board(canvas: &mut Canvas, trap: &str) {
    for (corners, label) in TRAP_PATCHES {
        canvas.patch(corners.iter().map(|name| centre(place(name))), 23);
        let (x, y) = centre(place(label));
        canvas.text((x - 12, y + 4), Font::SMALL.within(76), trap);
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
    let horns = "m-8-12c-7 6-2 10 8 9c10 1 15-3 8-9c2 6-2 6-8 6s-10 0-8-6z";
    let ears = "m0-3l-12 2q3 4 12 1q9 3 12-1z";
    let face = "m-6-5h12q1 6-2 11q2 6-4 6t-4-6q-3-5-2-11z";
    for part in [horns, ears, face] {
        canvas.path(centre, part, INK, "none");
    }
}
