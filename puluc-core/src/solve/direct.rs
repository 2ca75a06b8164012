//! Solving a small family directly, when sweeps are too slow or their error cannot be bounded.

use std::collections::HashMap;

use super::{
    chain::Budget,
    graph::Sink,
    iterate::{Iteration, Task},
    puzzle::{self, Point, Target, Verdict},
};
use crate::game::Side;

/// What a value loses for each step before play can leave the family. As in a sweep, it makes the
/// quicker of two equal wins the better.
const HASTE: f64 = 1.0 / (1u64 << 50) as f64;

/// The verdict on each cell of a family, with the sign that turns it into the cell's view.
pub(super) struct Direct(Vec<(usize, f64, Verdict)>);

impl Iteration<'_> {
    /// Solves a family, taking the values of the cells that it leads to as exact. It fails if
    /// that takes too long.
    pub fn solve_directly(&self, tasks: &[Task<'_>]) -> Option<Direct> {
        let (graph, turn) = (self.graph, self.graph.cells);
        // Where one view serves both sides, each cell stands for two points.
        let throws = || {
            let seats = tasks.iter().flat_map(|task| Side::BOTH.map(|side| (task, side)));
            let seats =
                seats.filter(|(task, side)| graph.index.view(*side) == task.node.side.index());
            seats.flat_map(|(task, side)| {
                let places =
                    (0..task.node.width).flat_map(move |at| (1..=turn).map(move |left| (at, left)));
                places.map(move |(place, left)| (task, side, place, left))
            })
        };
        let sign = |viewer| if viewer == Side::Zero { 1.0 } else { -1.0 };
        let cells: Vec<(usize, Side)> = throws()
            .map(|(task, side, place, left)| {
                (
                    graph.cell(&task.node, place, left),
                    if left == turn { side.other() } else { side },
                )
            })
            .collect();
        let _turn = self.workers.room_to_solve_directly(cells.len())?;
        let numbers: HashMap<(usize, Side), usize> = cells.iter().copied().zip(0..).collect();
        let value = |cell: usize, viewer| sign(viewer) * self.cells[cell].get();

        let mut points = vec![Point { chooser: None, edges: Vec::new() }; cells.len()];
        for (at, (Task { node, choices }, side, place, left)) in throws().enumerate() {
            let target = |row: usize| {
                let cell = row * turn + left - 1;
                numbers
                    .get(&(cell, side))
                    .map_or(Target::End(value(cell, side)), |&to| Target::Point(to))
            };
            for (throw, &(_, chance)) in graph.throws.iter().enumerate() {
                if let Some(choices) = choices {
                    choices.for_each_move(node, (place, left, throw), |row, share| {
                        points[at].edges.push((target(row), chance * share));
                    });
                    continue;
                }
                let rows =
                    node.movers.iter().map(|it| it.follow(it.steps(throw, node.width)[place]));
                let legal = rows.filter(|row| !graph.sink_rows(Sink::Illegal).contains(row));
                let edges: Vec<_> = legal.map(|row| (target(row), 1.0)).collect();
                let next = match edges[..] {
                    [] => target(node.row + place),
                    [(only, _)] => only,
                    _ => {
                        points.push(Point { chooser: Some(side), edges });
                        Target::Point(points.len() - 1)
                    }
                };
                points[at].edges.push((next, chance));
            }
        }

        let mut guess: Vec<_> =
            cells.iter().map(|&(cell, side)| value(cell, side).into()).collect();
        guess.resize(points.len(), 0.0.into());
        let verdicts = puzzle::solve(&points, guess, &mut Budget::new(self.workers))?;
        let cells = cells.into_iter().zip(verdicts);
        Some(Direct(cells.map(|((cell, viewer), verdict)| (cell, sign(viewer), verdict)).collect()))
    }
}

impl Direct {
    /// How far the table is from the values found.
    pub fn distance(&self, table: &Iteration<'_>) -> f64 {
        self.most(table, |verdict, value| (verdict.value - value).abs())
    }

    /// The most by which the table can be wrong.
    pub fn error(&self, table: &Iteration<'_>) -> f64 {
        self.most(table, |verdict, value| (verdict.most - value).max(value - verdict.least))
    }

    pub fn write(&self, table: &Iteration<'_>) {
        for (cell, sign, Verdict { value, steps, .. }) in &self.0 {
            table.cells[*cell].set(sign * value * (1.0 - HASTE * f64::from(*steps)));
        }
    }

    fn most(&self, table: &Iteration<'_>, measure: impl Fn(&Verdict, f64) -> f64) -> f64 {
        let each =
            self.0.iter().map(|(cell, sign, it)| measure(it, sign * table.cells[*cell].get()));
        each.fold(0.0, f64::max)
    }
}
