//! The panel of what a side has off the road, as SVG.

use alloc::{format, string::ToString};

use super::{
    Scene, shapes,
    svg::{MARGIN, WIDTH},
};
use crate::{
    game::Side,
    render::{
        canvas::{Canvas, FAINT, Font, Layer, Point, RULE, TINT},
        wording::Word,
    },
};

const PANEL_WIDTH: i32 = 368;
const ROW: i32 = 18;

impl Scene<'_> {
    /// Its totals, and then its hand, or in team play a column for each player.
    pub(super) fn draw_camp(&self, canvas: &mut Canvas, top: i32, side: Side) -> i32 {
        let camp = &self.camps[side.index()];
        let left = [MARGIN, WIDTH - MARGIN - PANEL_WIDTH][side.index()];
        let (x, y, right) = (left + 14, top + 46, left + PANEL_WIDTH - 14);
        let rows = self.most.1.max(camp.tallies.len()) as i32 + 1;
        let bottom = y + 14 + if self.has_teams() { 4 + ROW * rows } else { 0 };
        let data = format!(r#"data-side="{side}""#);
        canvas.group(Layer::Board, "panel", &data, |canvas| {
            canvas.rect((left, top), (PANEL_WIDTH, bottom - top), 8, "none", RULE);
        });

        let name = match self.wording.say([Word::Pale, Word::Dark][side.index()], &[]) {
            shade if shade.is_empty() || camp.name.is_empty() => shade + &camp.name,
            shade => format!("{} ({shade})", camp.name),
        };
        let room = if camp.score.is_some() { 140 } else { 240 };
        canvas.text((x, top + 24), Font::BODY.strong().within(room), &name);
        if let Some(score) = &camp.score {
            canvas.text(
                (right, top + 24),
                Font { anchor: "end", ..Font::SMALL.within(194) },
                score,
            );
        }
        let room = if self.has_teams() { right - x } else { 240 };
        canvas.text((x, y), Font::BODY.within(room), &camp.summary());
        if self.has_teams() {
            self.draw_players(canvas, (x, y + 4), side);
            return bottom;
        }
        let count = i32::from(camp.tallies[0].total);
        canvas.group(Layer::Pieces, "hand", &format!(r#"{data} data-count="{count}""#), |canvas| {
            canvas.target((right - 94, top + 3), (98, bottom - top - 6));
            for at in 0..count {
                // In stacks of five, which are counted at a glance.
                shapes::counter(canvas, (right - 13 - at / 5 * 32, y + 10 - at % 5 * 10), side);
            }
        });
        bottom
    }

    fn draw_players(&self, canvas: &mut Canvas, (left, top): Point, side: Side) {
        let camp = &self.camps[side.index()];
        let baseline = |row: usize| top + ROW * (row as i32 + 1);
        let size = (30, baseline(camp.tallies.len()) - top + 2);
        for (row, tally) in (1..).zip(&camp.tallies) {
            canvas.text((left, baseline(row)), Font::SMALL.within(52), &tally.place);
        }
        for (column, &player) in camp.players.iter().enumerate() {
            let (x, count) = (left + 68 + 29 * column as i32, camp.tallies[0].by_player[column]);
            let font = Font::SMALL.centred().within(28);
            if self.player == Some(player) {
                canvas.group(
                    Layer::Glow,
                    "turn",
                    &format!(r#"data-player="{player}""#),
                    |canvas| {
                        canvas.rect((x - 15, top + 4), size, 5, TINT, FAINT);
                    },
                );
            }
            canvas.text((x, baseline(0)), font.strong(), &self.wording.tag(player));
            let data = format!(r#"data-side="{side}" data-player="{player}" data-count="{count}""#);
            canvas.group(Layer::Pieces, "hand", &data, |canvas| {
                canvas.text((x, baseline(1)), font, &count.to_string());
                canvas.target((x - 15, top + 4), size);
            });
            for (row, tally) in (1..).zip(&camp.tallies).skip(1) {
                canvas.text((x, baseline(row)), font, &tally.by_player[column].to_string());
            }
        }
    }
}
