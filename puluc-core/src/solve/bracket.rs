//! Proving a family's error where play can stay in it for ever, as it can when a pile is stuck.
//!
//! The allowances of `bound.rs` grow without end there. So each cell gets a low and a high value
//! instead, which move apart until a throw and the best move cannot lead outside them.
//!
//! A high value holds if it is clearly above the mean of those that follow. Then play cannot keep
//! to such cells for ever. It also holds if it is at least all of those that follow, and at least
//! a draw. Then endless play does no better. That second test has no rounding in it, so it can be
//! met all round a circle. Low values are the same, from the other side.

use super::{
    graph::Node,
    iterate::{ILLEGAL, Iteration, Task, larger, smaller},
};
use crate::{error::RunError, run::memory::reserve};

/// More than the rounding of a mean.
const ROUNDING: f64 = 128.0 * f64::EPSILON;

/// The least and the most that a value can be.
type Bracket = [f64; 2];

/// A family's brackets. Its nodes' rows are numbered on from the table's last.
struct Brackets<'a> {
    table: &'a Iteration<'a>,
    first_cell: usize,
    cells: Vec<Bracket>,
}

impl Iteration<'_> {
    /// The most by which a family that took so many `sweeps` can be wrong, if the cells that it
    /// leads to are right. It is infinite if the brackets do not come to rest.
    pub fn bracket(
        &self,
        tasks: &[Task<'_>],
        residual: f64,
        sweeps: usize,
    ) -> Result<f64, RunError> {
        let (turn, mut starts) = (self.graph.cells, reserve(tasks.len())?);
        let end = tasks.iter().fold(self.graph.rows(), |own, Task { node, .. }| {
            starts.push((node.row, own));
            own + node.width
        });
        if end > u32::MAX as usize {
            return Ok(f64::INFINITY);
        }
        starts.sort_unstable();
        let mut nodes = reserve(tasks.len())?;
        nodes.extend(tasks.iter().map(|task| task.node.clone()));
        for node in &mut nodes {
            node.renumber(|row| {
                starts.binary_search_by_key(&row, |it| it.0).map_or(row, |at| starts[at].1)
            });
        }
        let values = || {
            let cells = |node: &Node<'_>| &self.cells[node.row * turn..][..node.width * turn];
            tasks.iter().flat_map(move |task| cells(&task.node)).map(|cell| cell.get())
        };
        let first_cell = self.cells.len();
        let mut cells = reserve(end * turn - first_cell)?;
        cells.extend(values().map(|value| [value; 2]));

        let mut brackets = Brackets { table: self, first_cell, cells };
        // A bracket that must move goes a little further, so that it seldom has to again.
        let stride = residual / 8.0 + ROUNDING;
        for _ in 0..8 * sweeps + 256 {
            let mut has_moved = false;
            for (task, node) in tasks.iter().zip(&nodes) {
                self.workers.carry_on()?;
                has_moved |= brackets.widen(task, node, stride);
            }
            if !has_moved {
                let errors = values().zip(brackets.cells);
                let errors = errors.map(|(value, [low, high])| larger(value - low, high - value));
                return Ok(errors.fold(0.0, larger) + f64::EPSILON);
            }
        }
        Ok(f64::INFINITY)
    }
}

impl Brackets<'_> {
    #[inline]
    fn get(&self, row: usize, left: usize) -> Bracket {
        let cell = row * self.table.graph.cells + left - 1;
        match cell.checked_sub(self.first_cell) {
            Some(own) => self.cells[own],
            None => [self.table.cells[cell].get(); 2],
        }
    }

    /// Widens each bracket of a node that does not hold. Says whether there was one.
    fn widen(&mut self, task: &Task<'_>, node: &Node<'_>, stride: f64) -> bool {
        let (graph, mut has_moved) = (self.table.graph, false);
        for place in 0..node.width {
            for left in 1..=graph.cells {
                let (mean, [least, most]) = self.next(task, node, place, left);
                let needed = |by: f64| [larger(mean[0] - by, least), smaller(mean[1] + by, most)];
                // At the start of a turn, the cell is the other side's.
                let seen = |[low, high]: Bracket| {
                    if left == graph.cells { [-high, -low] } else { [low, high] }
                };
                let cell = &mut self.cells[graph.cell(node, place, left) - self.first_cell];
                let (must, ample) = (seen(needed(ROUNDING)), seen(needed(ROUNDING + stride)));
                if cell[0] > must[0] {
                    (cell[0], has_moved) = (ample[0], true);
                }
                if cell[1] < must[1] {
                    (cell[1], has_moved) = (ample[1], true);
                }
            }
        }
        has_moved
    }

    /// The mean of the mover's brackets after the next throw, and the span of them and a draw.
    #[inline]
    fn next(
        &self,
        task: &Task<'_>,
        node: &Node<'_>,
        place: usize,
        left: usize,
    ) -> (Bracket, Bracket) {
        let (mut mean, mut span) = ([0.0; 2], [0.0; 2]);
        let mut add = |[low, high]: Bracket, chance: f64| {
            mean = [mean[0] + chance * low, mean[1] + chance * high];
            span = [smaller(span[0], low), larger(span[1], high)];
        };
        for (throw, &(_, chance)) in self.table.graph.throws.iter().enumerate() {
            if let Some(choices) = &task.choices {
                choices.for_each_move(node, (place, left, throw), |row, share| {
                    add(self.get(row, left), chance * share);
                });
                continue;
            }
            let best = node.movers.iter().fold([ILLEGAL; 2], |best, mover| {
                let [low, high] =
                    self.get(mover.follow(mover.steps(throw, node.width)[place]), left);
                [larger(best[0], low), larger(best[1], high)]
            });
            add(if best[1] <= ILLEGAL { self.get(node.row + place, left) } else { best }, chance);
        }
        (mean, span)
    }
}
