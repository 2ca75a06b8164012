//! The things on the road, as SVG. Each is placed by the middle of its foot.

use alloc::string::ToString;

use super::Pile;
use crate::{
    game::Side,
    render::{
        canvas::{Canvas, Font, INK, PAPER, Point, shade},
        wording::Wording,
    },
};

const COUNTER_WIDTH: i32 = 26;
const COUNTER_HEIGHT: i32 = 10;
/// More counters of one side than this are drawn as one block, with their number on it.
const MOST_DRAWN: u8 = 5;
const BLOCK_HEIGHT: i32 = 24;
const ARROW_HEIGHT: i32 = 16;
const TAG_HEIGHT: i32 = 13;

pub(super) fn kernel(canvas: &mut Canvas, foot: Point) {
    let outline = "c-3 0-7-9-7-14c0-4 3-5 7-5s7 1 7 5c0 5-4 14-7 14z";
    canvas.path(foot, outline, "#efbf45", "#94701c");
    canvas.path((foot.0, foot.1 - 3), "c-2-2-3-8 0-9c3 1 2 7 0 9z", "#fbe9b4", "none");
}

pub(super) fn fire(canvas: &mut Canvas, foot: Point) {
    let flame = "c-11 0-14-11-8-19c0 3 2 5 3 5c-2-7 1-14 7-18c-1 8 9 13 9 22c0 6-5 10-11 10z";
    canvas.path(foot, flame, "#d9622b", "#96391a");
    canvas.path(
        (foot.0, foot.1 - 2),
        "c-6 0-6-8 1-14c0 5 4 6 4 10c0 2-2 4-5 4z",
        "#fbe9b4",
        "none",
    );
}

/// Side 0's counters are pale and round, and side 1's are dark and square.
pub(super) fn counter(canvas: &mut Canvas, foot: Point, side: Side) {
    slab(canvas, foot, side, COUNTER_HEIGHT);
}

fn slab(canvas: &mut Canvas, (x, y): Point, side: Side, height: i32) {
    let radius = [COUNTER_HEIGHT / 2, 1][side.index()];
    let (corner, size) = ((x - COUNTER_WIDTH / 2, y - height), (COUNTER_WIDTH, height - 2));
    canvas.rect(corner, size, radius, shade(side), INK);
}

pub(super) fn arrow(canvas: &mut Canvas, (x, y): Point, right: bool) {
    let steps = if right { "m-9-2h11v-3l7 4-7 4v-3h-11z" } else { "m9-2h-11v-3l-7 4 7 4v-3h11z" };
    canvas.path((x, y - 6), steps, INK, "none");
}

/// One side's counters in a pile.
fn layer(canvas: &mut Canvas, (x, y): Point, side: Side, count: u8) {
    if count > MOST_DRAWN {
        slab(canvas, (x, y), side, BLOCK_HEIGHT);
        let font = Font { fill: [INK, PAPER][side.index()], size: 11, ..Font::SMALL.strong() };
        canvas.text((x, y - 9), font.centred(), &count.to_string());
    } else {
        for level in 0..i32::from(count) {
            counter(canvas, (x, y - level * COUNTER_HEIGHT), side);
        }
    }
}

fn layer_height(count: u8) -> i32 {
    if count > MOST_DRAWN { BLOCK_HEIGHT } else { i32::from(count) * COUNTER_HEIGHT }
}

/// The height of the tallest pile between two sides that have so many `counters` each.
pub(super) fn tallest(counters: u8) -> i32 {
    2 * layer_height(counters.min(MOST_DRAWN)) + ARROW_HEIGHT + 2
}

impl Pile {
    /// The captives lie under the owner's counters. `to_move` is the player whose turn it is.
    pub(super) fn draw(
        &self,
        canvas: &mut Canvas,
        (x, mut y): Point,
        to_move: Option<u8>,
        wording: &Wording,
    ) {
        for (side, count) in [(self.side.other(), self.captives), (self.side, self.own)] {
            layer(canvas, (x, y), side, count);
            y -= layer_height(count);
        }
        arrow(canvas, (x, y), self.heads_right());
        if let Some(player) = self.player {
            let font = if self.player == to_move { Font::SMALL.strong() } else { Font::SMALL };
            canvas.text((x, y - ARROW_HEIGHT), font.centred().within(44), &wording.tag(player));
        }
    }

    /// With a gap for a partner's pile above it.
    pub(super) fn height(&self) -> i32 {
        let tag = if self.player.is_some() { TAG_HEIGHT } else { 0 };
        layer_height(self.captives) + layer_height(self.own) + ARROW_HEIGHT + tag + 2
    }
}
