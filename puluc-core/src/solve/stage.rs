//! Settling the values of one stage, with a proof of how far they can be from the truth.
//!
//! Each cell starts between a loss and a win. A sweep keeps the truth between its bounds, so once
//! they are close there is nothing more to prove. They stay apart if play can go on for ever, or
//! close too slowly if it nearly can. `slow.rs` deals with that.

use std::{
    ops::Range,
    sync::{Mutex, PoisonError},
};

use super::{
    family::{RUN, tile_size},
    graph::ILLEGAL,
    sweep::{Bounds, Step, sweep},
    tile::{Pair, Tile, Tiler, larger, smaller},
    workers::Workers,
};
use crate::{
    error::RunError,
    run::memory::{allocate, resize},
    table::cell::Margin,
};

/// More than the rounding of a step. It also makes the quicker of two certain wins the better,
/// so that best play finishes.
const SLACK: f64 = 1.0 / (1u64 << 48) as f64;
/// A stage with more positions than this is never solved directly.
pub(super) const SMALL: usize = 1 << 14;
/// A stage that has not settled after so many sweeps mixes slowly.
pub(super) const SLOW: usize = 1024;
/// The buffers of a larger stage than this are not kept for the next.
const RECYCLED: usize = 1 << 18;

/// How near some cells are to the truth.
#[derive(Clone, Copy, Default)]
pub(super) struct Accuracy {
    /// No less than the most that one more step would change any.
    pub residual: f64,
    /// The most by which any can be wrong.
    pub error: f64,
}

impl Accuracy {
    pub fn worse(self, other: Accuracy) -> Accuracy {
        Accuracy { residual: self.residual.max(other.residual), error: self.error.max(other.error) }
    }
}

/// Takes a tile, all the rows, and the tile's own gaps.
type Visit<'a> = &'a mut dyn FnMut(&Tile, &mut [Bounds], &mut [f64]);

/// What all stages share.
pub(super) struct Bench<'a> {
    pub workers: &'a Workers<'a>,
    /// How close bounds must come.
    pub gap: f64,
    /// Buffers for the next stages. New ones would cost a page fault for every few positions.
    pub spare: Mutex<Vec<(Vec<Bounds>, Tile)>>,
}

pub(super) struct Stage<'a> {
    pub bench: &'a Bench<'a>,
    pub tiler: &'a Tiler<'a>,
    pub members: &'a [[u32; 2]],
    /// By slot.
    pub rows: Vec<Bounds>,
    /// For each run of slots, the widest gap between its bounds.
    gaps: Vec<f64>,
    /// A stage too large for one tile makes each again for every sweep.
    pub tile: Tile,
}

/// Solves a stage, and writes its values to the table. Its error is what it adds to that of the
/// cells that it leads to.
pub(super) fn settle(
    bench: &Bench<'_>,
    tiler: &Tiler<'_>,
    members: Range<usize>,
) -> Result<Accuracy, RunError> {
    let members = &tiler.family.members[members];
    let spare = || bench.spare.lock().unwrap_or_else(PoisonError::into_inner);
    let (mut rows, tile) = spare().pop().unwrap_or_default();
    resize(&mut rows, members.len() + 1)?;
    let gaps = allocate(members.len().div_ceil(RUN), || Ok(()))?;
    let mut stage = Stage { bench, tiler, members, rows, gaps, tile };
    stage.tile.first = 0;

    let accuracy = match stage.narrow()? {
        Some(gap) => {
            if members.len() > RECYCLED {
                stage.tile = Tile::default();
            }
            // The bound nearer to a draw is one that the side ahead can make good.
            stage.write(|rows, slot| [0, 1].map(|cell| nearest_a_draw(rows[slot].of(cell))));
            Accuracy { residual: gap, error: gap }
        }
        None => stage.settle_slowly()?,
    };
    if members.len() <= RECYCLED {
        spare().push((stage.rows, stage.tile));
    }
    Ok(accuracy)
}

fn nearest_a_draw([low, high]: [f64; 2]) -> f64 {
    larger(low, smaller(high, 0.0))
}

impl Stage<'_> {
    /// Sweeps until all bounds are close, and gives the widest. It gives none if they will not be.
    fn narrow(&mut self) -> Result<Option<f64>, RunError> {
        self.reset([-1.0, 1.0]);
        // What depends on rows that are left alone must still be able to come close enough.
        let close = 0.75 * self.bench.gap;
        let mut before = f64::INFINITY;
        for sweeps in 1usize.. {
            let gap = self.sweep(Step { discount: 1.0, slack: SLACK, close })?;
            if gap <= self.bench.gap {
                return Ok(Some(gap));
            }
            if sweeps >= 16 && sweeps.is_power_of_two() {
                let is_stuck = gap > 0.99 * std::mem::replace(&mut before, gap);
                if is_stuck || sweeps >= SLOW && self.members.len() <= SMALL {
                    break;
                }
            }
        }
        Ok(None)
    }

    /// Gives every cell the same bounds.
    pub fn reset(&mut self, [low, high]: [f64; 2]) {
        self.rows.fill(Bounds([low, high, low, high]));
        self.gaps.fill(2.0);
        if self.tile.mirrors.len() < self.members.len() {
            // It lacks the runs that were close.
            self.tile.first = 0;
        }
        self.rows[0] = Bounds([ILLEGAL; 4]);
    }

    /// Takes one step at every position, and gives the widest gap between bounds.
    pub fn sweep(&mut self, step: Step) -> Result<f64, RunError> {
        let graph = self.tiler.graph;
        self.each_tile(step.close, &mut |tile, rows, gaps| sweep(graph, tile, step, rows, gaps))?;
        Ok(self.gaps.iter().copied().fold(0.0, larger))
    }

    /// Visits each tile, but for the runs that are `close`.
    pub fn each_tile(&mut self, close: f64, visit: Visit<'_>) -> Result<(), RunError> {
        let size = tile_size(self.members.len());
        let tiles = self.members.chunks(size).zip(self.gaps.chunks_mut(size / RUN));
        for (first, (members, gaps)) in (1..).step_by(size).zip(tiles) {
            self.bench.workers.carry_on()?;
            if self.tile.first != first {
                self.tiler.start(&mut self.tile, first, members.len())?;
                for members in members.chunks(1 << 16) {
                    self.bench.workers.carry_on()?;
                    self.tiler.fill(&mut self.tile, members, |at| gaps[at / RUN] > close);
                }
            }
            visit(&self.tile, &mut self.rows, gaps);
        }
        Ok(())
    }

    /// The slot of one of the members.
    #[inline]
    pub fn slot(&self, [task, place]: [u32; 2]) -> usize {
        let family = self.tiler.family;
        family.slots[(family.starts[task as usize] + place) as usize] as usize
    }

    /// Writes the `values` of each slot to the table.
    pub fn write(&self, values: impl Fn(&[Bounds], usize) -> Pair) {
        let Tiler { graph, family, cells, .. } = self.tiler;
        for &member @ [task, place] in self.members {
            let row = family.tasks[task as usize].node.row + place as usize;
            let values = values(&self.rows, self.slot(member));
            cells[row * graph.cells].set(values[0]);
            if graph.cells == 2 {
                cells[2 * row + 1].set(values[1]);
            }
        }
    }
}
