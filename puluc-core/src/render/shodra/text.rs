//! A scene of Bouge Shodra as text.

use alloc::{format, string::String, vec, vec::Vec};
use core::cmp::Ordering;

use super::{FILES, Place, RANKS, Scene, lines};
use crate::{game::Side, render::words::page};

/// The columns from one point to the next. Rows of points are two lines apart.
const PITCH: usize = 6;
const WIDTH: usize = PITCH * (FILES.len() - 1) + 3;
const HEIGHT: usize = 2 * RANKS as usize - 1;

type Grid = [[char; WIDTH]; HEIGHT];

impl Scene<'_> {
    pub(in crate::render) fn to_text(&self) -> String {
        let mut grid = [[' '; WIDTH]; HEIGHT];
        for ends in lines() {
            draw_line(&mut grid, ends);
        }
        for point in &self.points {
            let (x, y) = cell(point.place);
            let piece = match point.piece {
                Some(Side::Zero) => 'B',
                Some(Side::One) => 'o',
                None => '.',
            };
            let [before, after] = if point.is_trap { ['(', ')'] } else { [' ', ' '] };
            grid[y][x - 1..=x + 1].copy_from_slice(&[before, piece, after]);
        }

        let row = |(y, row): (u8, &[char; WIDTH])| {
            let rank = if y % 2 == 0 { char::from(b'0' + RANKS - y / 2) } else { ' ' };
            format!("{rank}  {}", String::from_iter(row))
        };
        let board: Vec<String> = (0..).zip(&grid).map(row).collect();
        let files = FILES.map(|file| format!("{file:PITCH$}")).concat();
        page([
            vec![self.headline.clone()],
            board,
            vec![format!("    {files}")],
            vec![self.summary.clone()],
            vec!["B bull   o stone   . empty   ( ) trap".into()],
        ])
    }
}

fn cell((column, row): Place) -> (usize, usize) {
    (1 + PITCH * usize::from(column), 2 * usize::from(row))
}

fn draw_line(grid: &mut Grid, mut ends: [Place; 2]) {
    ends.sort_unstable_by_key(|&(column, row)| (row, column));
    let [(from, top), (to, bottom)] = ends.map(cell);
    if top == bottom {
        grid[top][from..to].fill('-');
    }
    for y in (top + 1..bottom).step_by(2) {
        let across = (y - top) * PITCH / 2;
        let (x, stroke) = match from.cmp(&to) {
            Ordering::Less => (from + across, '\\'),
            Ordering::Equal => (from, '|'),
            Ordering::Greater => (from - across, '/'),
        };
        grid[y][x] = stroke;
    }
}
