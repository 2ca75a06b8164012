//! One step of value iteration for each position of a tile.

use fearless_simd::{Level, dispatch, f64x2, f64x4, prelude::*};

use super::{family::RUN, graph::Graph, tile::Tile};

/// The least and the most that a row's first cell can be, and then its second. It fills one
/// vector register, so the bounds cost little more than one value would.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Bounds(pub [f64; 4]);

/// How a sweep treats the mean over the throws.
#[derive(Clone, Copy)]
pub(super) struct Step {
    /// What it is multiplied by.
    pub discount: f64,
    /// What a lower bound is then lowered by, and an upper bound raised by.
    pub slack: f64,
    /// The gap between bounds at which a run is left alone.
    pub close: f64,
}

impl Bounds {
    /// The bounds of one cell.
    pub fn of(&self, cell: usize) -> [f64; 2] {
        [self.0[2 * cell], self.0[2 * cell + 1]]
    }

    #[inline(always)]
    pub fn set(&mut self, cell: usize, bounds: [f64; 2]) {
        self.0[2 * cell..][..2].copy_from_slice(&bounds);
    }
}

/// The same bounds as the other side sees them.
#[inline(always)]
pub(super) fn opposite([low, high]: [f64; 2]) -> [f64; 2] {
    [-high, -low]
}

/// Sweeps each run of a tile whose widest gap between bounds is not yet `close`, and updates `gaps`.
pub(super) fn sweep(graph: &Graph, tile: &Tile, step: Step, rows: &mut [Bounds], gaps: &mut [f64]) {
    let sweep = Sweep { graph, tile, step, rows, gaps };
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if let Some(simd) = Level::new().as_avx2() {
        return simd.vectorize(
            #[inline(always)]
            || match (graph.throws.len(), tile.width, tile.is_fixed.is_empty()) {
                (4, 1, true) => sweep.run(simd, 4, 1, false),
                (4, 2, true) => sweep.run(simd, 4, 2, false),
                (4, 3, true) => sweep.run(simd, 4, 3, false),
                (4, 4, true) => sweep.run(simd, 4, 4, false),
                (5, 1, true) => sweep.run(simd, 5, 1, false),
                (5, 2, true) => sweep.run(simd, 5, 2, false),
                (5, 3, true) => sweep.run(simd, 5, 3, false),
                (5, 4, true) => sweep.run(simd, 5, 4, false),
                (throws, width, _) => sweep.run(simd, throws, width, true),
            },
        );
    }
    dispatch!(Level::baseline(), simd => sweep.run(simd, graph.throws.len(), tile.width, true))
}

struct Sweep<'a> {
    graph: &'a Graph,
    tile: &'a Tile,
    step: Step,
    rows: &'a mut [Bounds],
    gaps: &'a mut [f64],
}

impl Sweep<'_> {
    /// Both throws of a turn have the same successors, whose cells lie side by side. Where the
    /// arguments are constants, its loops are unrolled.
    #[inline(always)]
    fn run<S: Simd>(self, simd: S, throws: usize, width: usize, has_policy: bool) {
        let Sweep { graph, tile, step, rows, gaps } = self;
        let (zero, mut chances) =
            (f64x4::simd_from(simd, [0.0; 4]), [f64x4::simd_from(simd, [0.0; 4]); 5]);
        for (chance, &(_, fair)) in chances.iter_mut().zip(&graph.throws) {
            *chance = f64x4::simd_from(simd, [step.discount * fair; 4]);
        }
        for ((first, mirrors), gap) in (0..).step_by(RUN).zip(tile.mirrors.chunks(RUN)).zip(gaps) {
            if *gap <= step.close {
                continue;
            }
            let mut widest = zero;
            let exits = tile.exits[first * throws..].chunks_exact(throws);
            let edges = tile.edges[first * throws * width..].chunks_exact(throws * width);
            for (at, ((exits, edges), &mirror)) in (first..).zip(exits.zip(edges).zip(mirrors)) {
                let mut sum =
                    f64x4::simd_from(simd, [-step.slack, step.slack, -step.slack, step.slack]);
                let is_fixed = has_policy && tile.is_fixed(at);
                for throw in 0..throws {
                    let (mut value, edges) =
                        (both(simd, exits[throw]), &edges[throw * width..][..width]);
                    if is_fixed {
                        let weights = &tile.weights[(at * throws + throw) * width..];
                        for (&edge, &weight) in edges.iter().zip(weights) {
                            value +=
                                both(simd, weight) * f64x4::simd_from(simd, rows[edge as usize].0);
                        }
                    } else {
                        for &edge in edges {
                            value = value.max(f64x4::simd_from(simd, rows[edge as usize].0));
                        }
                    }
                    sum += chances[throw] * value;
                }

                // The value at the start of a turn is kept where the other side's turn ended.
                let (last, start) = sum.split();
                let start = if graph.cells == 1 { last } else { start }.reverse();
                rows[tile.first + at].set(1, last.into());
                rows[mirror as usize].set(0, (-start).into());
                widest = widest.max(last.combine(start.reverse()) - last.reverse().combine(start));
            }
            *gap = widest.reduce_max();
        }
    }
}

/// A number for each cell, as both of its bounds.
#[inline(always)]
fn both<S: Simd>(simd: S, pair: [f64; 2]) -> f64x4<S> {
    let pair = f64x2::simd_from(simd, pair);
    pair.zip_low(pair).combine(pair.zip_high(pair))
}
