//! A scene of Puluc as text. The letters are those of a state's one line.

use alloc::{
    format,
    string::{String, ToString},
    vec,
    vec::Vec,
};
use core::ops::RangeInclusive;

use super::{Camp, Headline, Pile, Scene};
use crate::{
    game::Side,
    render::{
        wording::Wording,
        words::{COLUMNS, page, wrap},
    },
};

/// The columns between two kernels. Nothing in a pile is wider.
const CELL: usize = 4;

impl Scene<'_> {
    pub(in crate::render) fn to_text(&self) -> String {
        let heading = self.round.iter().cloned().chain([self.headline.to_text()]).collect();
        let notes = self.notes.iter().flat_map(|note| wrap(note, COLUMNS)).collect();
        let road = self.rows().map(|spaces| self.row_lines(spaces));
        let below = [self.camp_lines(), self.player_lines(), notes, self.legend_lines()];
        page([heading].into_iter().chain(road).chain(below))
    }

    /// One row of the road, with its piles above it and its numbers below.
    fn row_lines(&self, spaces: RangeInclusive<u8>) -> Vec<String> {
        let line = |start: &str, kernel: char, cell: &dyn Fn(u8) -> String| {
            let cells = spaces.clone().map(|space| format!("{kernel}{:^CELL$}", cell(space)));
            format!("{start:2}{}", cells.collect::<String>())
        };
        let stack = |space| self.piles_on(space).flat_map(Pile::lines);
        let height = spaces.clone().map(|space| stack(space).count()).max().unwrap_or(0);
        let mut lines: Vec<String> = (0..height)
            .rev()
            .map(|level| line("", ' ', &|space| stack(space).nth_back(level).unwrap_or_default()))
            .collect();

        let ground = |space| if self.fires.contains(&space) { "^" } else { "_" }.repeat(CELL);
        let start = if *spaces.start() == 1 { letter(Side::Zero) } else { ".." };
        let end = if *spaces.end() == self.length { ["o ", letter(Side::One)] } else { ["..", ""] };
        lines.push(line(start, 'o', &ground) + &end.concat());
        lines.push(line("", ' ', &|space| space.to_string()));
        lines
    }

    fn camp_lines(&self) -> Vec<String> {
        let line = |side: Side| {
            let camp = &self.camps[side.index()];
            let score = camp.score.as_ref().map(|score| format!("; {score}")).unwrap_or_default();
            format!("{} ({}): {}{score}", camp.name, letter(side), camp.summary())
        };
        let lines = Side::BOTH.map(line);
        lines.iter().flat_map(|line| wrap(line, COLUMNS)).collect()
    }

    /// A table with a column for each player, and the teams side by side.
    fn player_lines(&self) -> Vec<String> {
        if !self.has_teams() {
            return Vec::new();
        }
        let line = |label: &str, cell: &dyn Fn(&Camp, usize) -> String| {
            let [zero, one] = self.camps.each_ref().map(|camp| {
                let cells = (0..camp.players.len()).map(|at| format!("{:>3}", cell(camp, at)));
                cells.collect::<String>()
            });
            format!("{label:8}{zero}  |{one}")
        };
        let mut lines = vec![line("player", &|camp, at| camp.players[at].to_string())];
        for (row, tally) in self.camps[0].tallies.iter().enumerate() {
            lines.push(line(&tally.place, &|camp, at| camp.tallies[row].by_player[at].to_string()));
        }
        if let Some(player) = self.player {
            let mark = |camp: &Camp, at: usize| if camp.players[at] == player { "*" } else { "" };
            lines.push(line("turn", &|camp, at| mark(camp, at).into()));
        }
        lines
    }

    fn legend_lines(&self) -> Vec<String> {
        let entries = [
            Some("o kernel"),
            (!self.fires.is_empty()).then_some("^^^^ fire"),
            self.has_teams().then_some("p0 owner"),
            Some("A B counters"),
            Some("a b captives"),
            Some("< > heading"),
        ];
        vec![entries.into_iter().flatten().collect::<Vec<_>>().join("   ")]
    }
}

impl Headline {
    fn to_text(&self) -> String {
        let mark = self.side.map(|side| format!(" ({})", letter(side))).unwrap_or_default();
        let detail = self.detail.as_ref().map(|detail| format!("; {detail}")).unwrap_or_default();
        self.say(&Wording::ENGLISH, &format!("{}{mark}", self.subject)) + &detail
    }
}

impl Pile {
    /// From the top down: its player if it has one, its own counters, and its captives.
    fn lines(&self) -> Vec<String> {
        let own = counters(self.own, letter(self.side));
        let captives = counters(self.captives, &letter(self.side.other()).to_ascii_lowercase());
        let mut lines: Vec<String> =
            self.player.map(|it| Wording::ENGLISH.tag(it)).into_iter().chain([own]).collect();
        if self.heads_right() {
            lines[0].push('>');
        } else {
            lines[0].insert(0, '<');
        }
        lines.extend((self.captives > 0).then_some(captives));
        lines
    }
}

fn letter(side: Side) -> &'static str {
    ["A", "B"][side.index()]
}

/// A letter for each counter while they fit beside an arrow, and after that a count.
fn counters(count: u8, letter: &str) -> String {
    if usize::from(count) < CELL { letter.repeat(count.into()) } else { format!("{count}{letter}") }
}
