//! A scene of Puluc as SVG. Each part is drawn from a given top, and returns its bottom.

use alloc::{
    format,
    string::{String, ToString},
};
use core::ops::RangeInclusive;

use super::{Headline, Pile, Scene, shapes, tag};
use crate::{
    game::Side,
    render::{
        canvas::{Canvas, FAINT, Font, PAPER, Point, RULE, TINT},
        words::wrap,
    },
};

const WIDTH: i32 = 800;
const MARGIN: i32 = 24;
/// From the first kernel of a full row to its last.
const ROAD_WIDTH: i32 = 660;
const WIDEST_SPACE: i32 = 72;
const CAMP_WIDTH: i32 = 368;
const LINE: i32 = 20;
/// The letters in a line of small text, allowing for a wide font.
const NOTE_LETTERS: usize = 108;

impl Scene {
    pub(in crate::render) fn to_svg(&self) -> String {
        let mut canvas = Canvas::default();
        let mut y = self.draw_heading(&mut canvas);
        for spaces in self.rows() {
            y = self.draw_row(&mut canvas, y, spaces);
        }
        // The two panels are equally tall.
        let [bottom, _] = Side::BOTH.map(|side| self.draw_camp(&mut canvas, y + 12, side));
        y = bottom + 4;
        for line in self.notes.iter().flat_map(|note| wrap(note, NOTE_LETTERS)) {
            y += LINE - 3;
            canvas.text((MARGIN + 14, y), Font::SMALL, line.trim_start());
        }
        let Headline { subject, predicate, .. } = &self.headline;
        canvas.finish((WIDTH, y + MARGIN - 4), &format!("Puluc: {subject} {predicate}"))
    }

    fn draw_heading(&self, canvas: &mut Canvas) -> i32 {
        let Headline { side, subject, predicate, detail } = &self.headline;
        let mut x = MARGIN;
        if let Some(side) = *side {
            shapes::counter(canvas, (x + 13, 40), side);
            x += 36;
        }
        canvas.text((x, 40), Font::HEADING, &format!("{subject} {predicate}"));
        if let Some(detail) = detail {
            canvas.text((x, 58), Font::SMALL, detail);
        }
        if let Some(round) = &self.round {
            canvas.text((WIDTH - MARGIN, 40), Font { anchor: "end", ..Font::BODY }, round);
        }
        66
    }

    /// One row of the road, with its piles on it and its numbers below.
    fn draw_row(&self, canvas: &mut Canvas, top: i32, spaces: RangeInclusive<u8>) -> i32 {
        let (first, last) = (*spaces.start(), *spaces.end());
        let longest = i32::from(self.longest_row());
        let pitch = WIDEST_SPACE.min(ROAD_WIDTH / longest);
        let left = (WIDTH - pitch * longest) / 2;
        let kernel_before = |space: u8| left + pitch * i32::from(space - first);
        let right = kernel_before(last + 1);

        let stack = |space| self.piles_on(space).map(Pile::height).sum::<i32>();
        // Room for a small pile, so that the picture seldom changes size during a game.
        let ground = top + spaces.clone().map(stack).fold(52, i32::max) + 4;
        canvas.rect((left - 14, ground), (right - left + 28, 22), 11, TINT, "none");
        for space in spaces {
            let x = kernel_before(space) + pitch / 2;
            shapes::kernel(canvas, (kernel_before(space), ground - 1));
            canvas.text((x, ground + 15), Font::SMALL.centred(), &space.to_string());
            if self.fires.contains(&space) {
                shapes::fire(canvas, (x, ground - 1));
            }
            let mut foot = ground;
            for pile in self.piles_on(space).rev() {
                pile.draw(canvas, (x, foot), self.player);
                foot -= pile.height();
            }
        }
        if last == self.length {
            shapes::kernel(canvas, (right, ground - 1));
        }
        self.draw_end(canvas, (left - 38, ground), (first == 1).then_some(Side::Zero));
        self.draw_end(canvas, (right + 38, ground), (last == self.length).then_some(Side::One));
        ground + 30
    }

    /// Names the side whose end this is, or shows that the road goes on in another row.
    fn draw_end(&self, canvas: &mut Canvas, (x, ground): Point, side: Option<Side>) {
        if let Some(side) = side {
            let font = Font { size: 11, ..Font::SMALL.centred() };
            canvas.text((x, ground + 2), font, &self.camps[side.index()].name);
            canvas.text((x, ground + 15), font, "home");
        } else {
            for dot in [-8, 0, 8] {
                canvas.circle((x + dot, ground + 11), 2, FAINT, "none");
            }
        }
    }

    /// A side's panel: its totals, and then its hand, or in team play a column for each player.
    fn draw_camp(&self, canvas: &mut Canvas, top: i32, side: Side) -> i32 {
        let camp = &self.camps[side.index()];
        let left = [MARGIN, WIDTH - MARGIN - CAMP_WIDTH][side.index()];
        let (x, mut y) = (left + 14, top + 24);
        let name = format!("{} ({})", camp.name, ["pale", "dark"][side.index()]);
        canvas.text((x, y), Font::BODY.strong(), &name);
        if let Some(score) = &camp.score {
            canvas.text((left + CAMP_WIDTH - 14, y), Font { anchor: "end", ..Font::SMALL }, score);
        }
        y += LINE + 2;
        canvas.text((x, y), Font::BODY, &camp.summary());
        if self.has_teams() {
            y = self.draw_players(canvas, (x, y + 4), side);
        } else {
            for at in 0..i32::from(camp.tallies[0].total) {
                // In stacks of five, which are counted at a glance.
                let foot = (left + CAMP_WIDTH - 27 - at / 5 * 32, y + 10 - at % 5 * 10);
                shapes::counter(canvas, foot, side);
            }
        }
        canvas.rect((left, top), (CAMP_WIDTH, y + 14 - top), 8, "none", RULE);
        y + 14
    }

    fn draw_players(&self, canvas: &mut Canvas, (left, top): Point, side: Side) -> i32 {
        let camp = &self.camps[side.index()];
        let baseline = |row: usize| top + (LINE - 2) * (row as i32 + 1);
        let bottom = baseline(camp.tallies.len());
        for (row, tally) in (1..).zip(&camp.tallies) {
            canvas.text((left, baseline(row)), Font::SMALL, tally.place);
        }
        for (column, &player) in camp.players.iter().enumerate() {
            let x = left + 68 + 29 * column as i32;
            let mut font = Font::SMALL.centred();
            if self.player == Some(player) {
                canvas.rect((x - 15, top + 4), (30, bottom - top + 2), 5, TINT, PAPER);
                font = font.strong();
            }
            canvas.text((x, baseline(0)), font, &tag(player));
            for (row, tally) in (1..).zip(&camp.tallies) {
                canvas.text((x, baseline(row)), font, &tally.by_player[column].to_string());
            }
        }
        bottom
    }
}
