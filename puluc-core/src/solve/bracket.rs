//! Proving a stage's error where play can stay in it for ever, as it can when a pile is stuck.
//!
//! Each cell gets a low and a high value. They start at its own, and move apart until a throw and
//! the best move cannot lead outside them.
//!
//! A high value holds if it is clearly above the mean of those that follow. Then play cannot keep
//! to such cells for ever. It also holds if it is at least all of those that follow, and at least
//! a draw. Then endless play does no better. That second test has no rounding in it, so it can be
//! met all round a circle. Low values are the same, from the other side.

use super::{
    graph::Graph,
    stage::Stage,
    sweep::{Bounds, opposite},
    tile::{Pair, Tile, larger, smaller},
};
use crate::error::RunError;

/// More than the rounding of a mean.
const ROUNDING: f64 = 128.0 * f64::EPSILON;

/// The most by which `values` can be wrong, which took so many `sweeps` and are in the stage's
/// rows. It is infinite if the brackets do not come to rest.
pub(super) fn bracket(
    stage: &mut Stage<'_>,
    values: &[Pair],
    residual: f64,
    sweeps: usize,
) -> Result<f64, RunError> {
    // A bracket that must move goes a little further, so that it seldom has to again.
    let (graph, stride) = (stage.tiler.graph, residual / 8.0 + ROUNDING);
    for _ in 0..8 * sweeps + 256 {
        let mut has_moved = false;
        stage
            .each_tile(-1.0, &mut |tile, rows, _| has_moved |= widen(graph, tile, rows, stride))?;
        if !has_moved {
            let errors = stage.rows.iter().zip(values).skip(1).flat_map(|(row, value)| {
                (0..graph.cells).map(|cell| {
                    let [low, high] = row.of(cell);
                    larger(value[cell] - low, high - value[cell])
                })
            });
            return Ok(errors.fold(0.0, larger) + f64::EPSILON);
        }
    }
    Ok(f64::INFINITY)
}

/// Widens each bracket of a tile that does not hold. Says whether there was one.
fn widen(graph: &Graph, tile: &Tile, rows: &mut [Bounds], stride: f64) -> bool {
    let mut has_moved = false;
    for (at, &mirror) in tile.mirrors.iter().enumerate() {
        for left in 1..=graph.cells {
            let (mean, [least, most]) = next(graph, tile, rows, at, left);
            let needed = |by: f64| [larger(mean[0] - by, least), smaller(mean[1] + by, most)];
            let (mut must, mut ample) = (needed(ROUNDING), needed(ROUNDING + stride));
            let (mut slot, mut cell) = (tile.first + at, left);
            // At the start of a turn, the cell is the other side's.
            if left == graph.cells {
                (slot, cell, must, ample) = (mirror as usize, 0, opposite(must), opposite(ample));
            }
            let [low, high] = rows[slot].of(cell);
            let (lowers, raises) = (low > must[0], high < must[1]);
            let new = [if lowers { ample[0] } else { low }, if raises { ample[1] } else { high }];
            rows[slot].set(cell, new);
            has_moved |= lowers | raises;
        }
    }
    has_moved
}

/// The mean of the mover's brackets after the next throw, and the span of them and a draw.
#[inline]
fn next(graph: &Graph, tile: &Tile, rows: &[Bounds], at: usize, left: usize) -> (Pair, Pair) {
    let (mut mean, mut span) = ([0.0; 2], [0.0; 2]);
    let mut add = |[low, high]: Pair, chance: f64| {
        mean = [mean[0] + chance * low, mean[1] + chance * high];
        span = [smaller(span[0], low), larger(span[1], high)];
    };
    for (throw, &(_, chance)) in graph.throws.iter().enumerate() {
        let (exit, edges) = tile.moves((at, graph.throws.len()), throw, left);
        let edges = edges.map(|(to, weight)| (rows[to].of(left - 1), weight));
        if !tile.is_fixed(at) {
            let best =
                |best: Pair, (next, _): (Pair, _)| [0, 1].map(|at| larger(best[at], next[at]));
            add(edges.fold([exit.value; 2], best), chance);
            continue;
        }
        edges.for_each(|(next, weight)| add(next, chance * weight));
        if exit.weight > 0.0 {
            add([exit.value; 2], chance * exit.weight);
        }
    }
    (mean, span)
}
