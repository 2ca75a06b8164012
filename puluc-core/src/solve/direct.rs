//! Solving a small stage directly, when sweeps are too slow or their error cannot be bounded.

use super::{
    chain::Budget,
    graph::ILLEGAL,
    puzzle::{self, Point, Target, Verdict},
    stage::Stage,
    tile::Pair,
};
use crate::game::Side;

/// What a value loses for each step before play can leave the stage. As in a sweep, it makes the
/// quicker of two equal wins the better.
const HASTE: f64 = 1.0 / (1u64 << 50) as f64;

/// The verdict on each cell of a stage, with its slot, its place in the row, and the sign that
/// turns the verdict into the cell's view.
pub(super) struct Direct(Vec<(usize, usize, f64, Verdict)>);

/// Solves a stage of one tile from a `guess`, taking the values of the cells that it leads to as
/// exact. It fails if that takes too long.
pub(super) fn solve_directly(stage: &Stage<'_>, guess: &[Pair]) -> Option<Direct> {
    let (graph, tile, workers) = (stage.tiler.graph, &stage.tile, stage.bench.workers);
    let (turn, throws) = (graph.cells, graph.throws.len());
    // Where one view serves both sides, each cell stands for two points.
    let seats = 2 / graph.index.viewers().len();
    let count = stage.members.len() * seats * turn;
    let _turn = workers.room_to_solve_directly(count)?;
    let number = |slot: usize, viewer: Side, cell: usize| {
        ((slot - 1) * seats + viewer.index() % seats) * turn + cell
    };
    let sign = |viewer| if viewer == Side::Zero { 1.0 } else { -1.0 };

    let mut points = vec![Point { chooser: None, edges: Vec::new() }; count];
    let mut cells = vec![(0, 0, 0.0); count];
    for &member in stage.members {
        let (slot, view) =
            (stage.slot(member), stage.tiler.family.tasks[member[0] as usize].node.side);
        let sides = Side::BOTH.into_iter().filter(|&side| seats == 2 || side == view);
        for (side, left) in sides.flat_map(|side| (1..=turn).map(move |left| (side, left))) {
            let (kept, viewer, cell) = match left == turn {
                true => (tile.mirrors[slot - 1] as usize, side.other(), 0),
                false => (slot, side, left),
            };
            let at = number(kept, viewer, cell);
            cells[at] = (kept, cell, sign(viewer));
            for (throw, &(_, chance)) in graph.throws.iter().enumerate() {
                let (exit, edges) = tile.moves((slot - 1, throws), throw, left);
                let can_leave = exit.value > ILLEGAL && exit.weight > 0.0;
                let edges = edges
                    .map(|(to, weight)| (Target::Point(number(to, side, left - 1)), weight))
                    .chain(
                        can_leave.then_some((Target::End(sign(side) * exit.value), exit.weight)),
                    );
                let edges: Vec<_> = edges.collect();
                if tile.is_fixed(slot - 1) || edges.len() == 1 {
                    points[at].edges.extend(edges.iter().map(|&(to, share)| (to, chance * share)));
                } else {
                    points.push(Point { chooser: Some(side), edges });
                    let choice = Target::Point(points.len() - 1);
                    points[at].edges.push((choice, chance));
                }
            }
        }
    }

    let mut guess: Vec<_> =
        cells.iter().map(|&(slot, cell, sign)| (sign * guess[slot][cell]).into()).collect();
    guess.resize(points.len(), 0.0.into());
    let verdicts = puzzle::solve(&points, guess, &mut Budget::new(workers))?;
    let cells = cells.into_iter().zip(verdicts);
    Some(Direct(cells.map(|((slot, cell, sign), verdict)| (slot, cell, sign, verdict)).collect()))
}

impl Direct {
    /// How far `values` are from those found.
    pub fn distance(&self, values: &[Pair]) -> f64 {
        self.most(values, |verdict, value| (verdict.value - value).abs())
    }

    /// The most by which `values` can be wrong.
    pub fn error(&self, values: &[Pair]) -> f64 {
        self.most(values, |verdict, value| (verdict.most - value).max(value - verdict.least))
    }

    pub fn write(&self, values: &mut [Pair]) {
        for (slot, cell, sign, Verdict { value, steps, .. }) in &self.0 {
            values[*slot][*cell] = sign * value * (1.0 - HASTE * f64::from(*steps));
        }
    }

    fn most(&self, values: &[Pair], measure: impl Fn(&Verdict, f64) -> f64) -> f64 {
        let each =
            self.0.iter().map(|(slot, cell, sign, it)| measure(it, sign * values[*slot][*cell]));
        each.fold(0.0, f64::max)
    }
}
