//! A scene of Puluc as SVG. Each part is drawn from a given top, and returns its bottom, which
//! depends only on the rules.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};
use core::ops::RangeInclusive;

use super::{Headline, Pile, Scene, shapes};
use crate::{
    game::Side,
    render::{
        canvas::{Canvas, Drawing, FAINT, Font, GLOW, Layer, MARK, Point, TINT},
        picture::Mark,
        wording::Word,
        words::wrap,
    },
};

pub(super) const WIDTH: i32 = 800;
pub(super) const MARGIN: i32 = 24;
/// From the first kernel of a full row to its last.
const ROAD_WIDTH: i32 = 660;
const WIDEST_SPACE: i32 = 72;
/// The room above the road, between two sides and between teams. What is taller is drawn smaller.
const HEADROOM: [i32; 2] = [88, 123];
/// The letters in a line of text of size 1, allowing for a wide font.
const NOTE_LETTERS: i32 = 1296;

impl Scene<'_> {
    pub(in crate::render) fn draw(&self, last: &Mark) -> Drawing {
        let mut canvas = Canvas::default();
        let headline = self.headline.say(self.wording, &self.headline.subject);
        let mut y = self.draw_heading(&mut canvas, &headline);
        for spaces in self.rows() {
            y = self.draw_row(&mut canvas, y, spaces, last);
        }
        // The two panels are equally tall.
        let [bottom, _] = Side::BOTH.map(|side| self.draw_camp(&mut canvas, y + 12, side));
        y = self.draw_notes(&mut canvas, bottom + 4);
        canvas.finish((WIDTH, y + MARGIN - 4), self.wording.title("Puluc", &headline))
    }

    fn draw_heading(&self, canvas: &mut Canvas, headline: &str) -> i32 {
        let Headline { side, pending, detail, .. } = &self.headline;
        let x = MARGIN + if side.is_some() { 36 } else { 0 };
        let room = WIDTH - MARGIN - x - if self.round.is_some() { 290 } else { 0 };
        canvas.group(Layer::Board, "headline", "", |canvas| {
            side.inspect(|&side| shapes::counter(canvas, (MARGIN + 13, 40), side));
            // With no words, the throws still show.
            let words = if headline.is_empty() { &joined(pending, "  ·  ") } else { headline };
            canvas.text((x, 40), Font::HEADING.within(room), words);
        });
        if let Some(detail) = detail {
            canvas.text((x, 58), Font::SMALL.within(WIDTH - MARGIN - x), detail);
        }
        if let Some(round) = &self.round {
            canvas.text(
                (WIDTH - MARGIN, 40),
                Font { anchor: "end", ..Font::BODY.within(280) },
                round,
            );
        }
        66
    }

    fn headroom(&self) -> i32 {
        match self.camps[0].players.len() {
            0 => shapes::tallest(self.most.0).clamp(52, HEADROOM[0]),
            1 => HEADROOM[0],
            _ => HEADROOM[1],
        }
    }

    /// One row of the road, with its piles on it and its numbers below.
    fn draw_row(
        &self,
        canvas: &mut Canvas,
        top: i32,
        spaces: RangeInclusive<u8>,
        last: &Mark,
    ) -> i32 {
        let (first, end) = (*spaces.start(), *spaces.end());
        let longest = i32::from(self.longest_row());
        let pitch = WIDEST_SPACE.min(ROAD_WIDTH / longest);
        let left = (WIDTH - pitch * longest) / 2;
        let kernel_before = |space: u8| left + pitch * i32::from(space - first);
        let (right, ground) = (kernel_before(end + 1), top + self.headroom() + 4);

        canvas.rect((left - 14, ground), (right - left + 28, 22), 11, TINT, "none");
        for space in spaces {
            let (x, data) = (kernel_before(space) + pitch / 2, format!(r#"data-space="{space}""#));
            let has_fire = self.fires.contains(&space);
            let class = if has_fire { "space puluc-fire" } else { "space" };
            canvas.group(Layer::Board, class, &data, |canvas| {
                canvas.target((x - pitch / 2, top), (pitch, ground + 22 - top));
                canvas.text((x, ground + 15), Font::SMALL.centred(), &space.to_string());
                has_fire.then(|| shapes::fire(canvas, (x, ground - 1)));
            });
            let ring =
                |canvas: &mut Canvas| canvas.rect((x - 14, ground + 1), (28, 20), 10, "none", MARK);
            if last.from == space.into() {
                let style = format!(r#"{data} stroke-width="2" stroke-dasharray="3 4""#);
                canvas.group(Layer::Mark, "last-from", &style, ring);
            }
            if last.to == space.into() {
                canvas.group(Layer::Glow, "last-to", &data, |canvas| {
                    canvas.rect((x - 18, ground - 46), (36, 56), 8, GLOW, "none");
                });
                canvas.group(Layer::Mark, "last-to", &format!(r#"{data} stroke-width="2""#), ring);
            }
            self.draw_piles(canvas, (x, ground), space);
        }
        canvas.group(Layer::Mark, "kernels", r#"pointer-events="none""#, |canvas| {
            for space in first..=end + u8::from(end == self.length) {
                shapes::kernel(canvas, (kernel_before(space), ground - 1));
            }
        });
        self.draw_end(canvas, (left - 40, ground), (first == 1).then_some(Side::Zero));
        self.draw_end(canvas, (right + 40, ground), (end == self.length).then_some(Side::One));
        ground + 30
    }

    fn draw_piles(&self, canvas: &mut Canvas, (x, ground): Point, space: u8) {
        let height: i32 = self.piles_on(space).map(Pile::height).sum();
        let shrunk = (height > self.headroom()).then(|| {
            let hundredths = 100 * self.headroom() / height;
            format!(r#" transform="translate({x} {ground}) scale(0.{hundredths:02}) translate(-{x} -{ground})""#)
        });
        let mut foot = ground;
        for pile in self.piles_on(space).rev() {
            let Pile { side, own, captives, .. } = pile;
            let heading = if pile.homeward { "home" } else { "out" };
            let mut data = format!(
                r#"data-space="{space}" data-side="{side}" data-own="{own}" data-captives="{captives}" data-heading="{heading}""#
            );
            data.extend(pile.player.map(|player| {
                format!(
                    r#" data-player="{player}" data-counters="{}""#,
                    joined(&pile.counters, " ")
                )
            }));
            data.extend(shrunk.as_deref());
            canvas.group(Layer::Pieces, "pile", &data, |canvas| {
                canvas.target((x - 15, foot - pile.height()), (30, pile.height()));
                pile.draw(canvas, (x, foot), self.player, self.wording);
            });
            foot -= pile.height();
        }
    }

    /// Names the side whose end this is, or shows that the road goes on in another row.
    fn draw_end(&self, canvas: &mut Canvas, (x, ground): Point, side: Option<Side>) {
        if let Some(side) = side {
            let font = Font { size: 11, ..Font::SMALL.centred().within(50) };
            canvas.group(Layer::Board, "home", &format!(r#"data-side="{side}""#), |canvas| {
                canvas.target((x - 25, ground - 22), (50, 44));
                let lines = name_lines(&self.camps[side.index()].name);
                for (row, line) in (0..).zip(lines.iter().rev()) {
                    canvas.text((x, ground + 2 - 12 * row), font, line);
                }
                canvas.text((x, ground + 15), font, &self.wording.say(Word::Home, &[]));
            });
        } else {
            for dot in [-8, 0, 8] {
                canvas.circle((x + dot, ground + 11), 2, FAINT, "none");
            }
        }
    }

    /// The notes on team play's piles, in print that is small enough for their room.
    fn draw_notes(&self, canvas: &mut Canvas, top: i32) -> i32 {
        let room = 17 * (2 * self.camps[0].players.len()).min(3) as i32;
        let notes = self.notes.iter().filter(|note| !note.is_empty());
        let (apart, together) = (notes.clone(), notes.cloned().collect::<Vec<_>>().join(".   "));
        let fitted = |size: i32| {
            let letters = (NOTE_LETTERS / size) as usize;
            let apart = apart.clone().flat_map(|note| wrap(note, letters)).collect();
            let mut layouts = [apart, wrap(&together, letters)].into_iter();
            let fits =
                |lines: &Vec<String>| size == 4 || lines.len() as i32 * (size * 17 / 12) <= room;
            layouts.find(fits).map(|lines| (size, lines))
        };
        let (size, lines) = (4..=12).rev().find_map(fitted).unwrap_or_default();
        for (row, line) in (1..).zip(&lines) {
            let y = top + (row * (size * 17 / 12)).min(row * room / lines.len() as i32);
            let font = Font { size, ..Font::SMALL.within(WIDTH - 2 * MARGIN - 14) };
            canvas.text((MARGIN + 14, y), font, line.trim_start());
        }
        top + room
    }
}

/// A name in up to four short lines.
fn name_lines(name: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in name.split_whitespace() {
        let is_full = lines.len() == 4;
        match lines.last_mut() {
            Some(line) if is_full || line.chars().count() + word.chars().count() < 9 => {
                line.extend([" ", word]);
            }
            _ => lines.push(word.into()),
        }
    }
    lines
}

fn joined(numbers: &[u8], gap: &str) -> String {
    numbers.iter().map(u8::to_string).collect::<Vec<_>>().join(gap)
}
