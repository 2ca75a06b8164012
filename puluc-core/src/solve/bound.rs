//! Proving how far a family's values can be from the truth, by a few more sweeps.
//!
//! Give each cell an allowance. Suppose that it covers the cell's residual, and also the most that
//! the allowances of its successors could add to it. Then no error exceeds its allowance. A sweep
//! over the values plus their allowances works out just that sum. So the allowances start at a
//! guess, and are swept until none is above it. That happens once play has some chance to leave the
//! family from every cell, by any moves that are within the guess of the best.

use super::iterate::{Iteration, PATIENCE, Task, larger, smaller};
use crate::{error::RunError, run::memory::reserve};

/// What one throw can add to the error apart from its residual: the discount, and the rounding.
const SLACK: f64 = 1.0 - PATIENCE + 32.0 * f64::EPSILON;

/// A node's settled values, in the order in which they are evaluated.
pub(super) struct Settled {
    values: Vec<f64>,
    /// How far one more step would lower each for the mover, or 0.
    falls: Vec<f32>,
    /// The most that one more step would change any.
    pub residual: f64,
}

/// Sweeps that start from a draw give the value of a game cut short. So a value near a win is
/// right to about as much as it lacks, even where the winner could also wait for ever.
#[inline]
fn doubt(value: f64) -> f64 {
    1.25 * (1.0 - value.abs()) + SLACK
}

impl Iteration<'_> {
    /// Takes one more step for each node, without changing the table.
    pub fn settled(&self, tasks: &[Task<'_>]) -> Result<Vec<Settled>, RunError> {
        self.map(tasks, |task| {
            let mut values = Vec::new();
            self.evaluate(task, &mut values)?;
            let (mut falls, mut residual) = (reserve(values.len())?, 0.0);
            falls.resize(values.len(), 0.0);
            self.each_cell(&task.node, |at, cell, sign| {
                let fall = sign * cell.get() - std::mem::replace(&mut values[at], cell.get());
                falls[at] = (larger(fall, 0.0) * 1.000_001) as f32;
                residual = larger(residual, fall.abs());
            });
            Ok(Settled { values, falls, residual })
        })
    }

    /// The most by which a family that took so many `sweeps` can be wrong, if the cells that it
    /// leads to are right. It is infinite if no guess can be proved.
    pub fn bound(
        &self,
        tasks: &[Task<'_>],
        settled: &[Settled],
        sweeps: usize,
        aim: f64,
    ) -> Result<f64, RunError> {
        let residual = settled.iter().map(|node| node.residual).fold(0.0, larger);
        let first = 3.0 * residual * (1.0 + sweeps as f64 / 20.0) + 1000.0 * SLACK;
        let mut doubts = settled.iter().flat_map(|node| &node.values).map(|&value| doubt(value));
        let sure = doubts.try_fold(0.0, |most, it| (it <= aim).then(|| larger(most, it)));
        if let Some(error) = sure {
            return Ok(error);
        }
        let mut error = f64::INFINITY;
        'guesses: for guess in [first, 6.0 * first, larger(100.0 * first, aim)] {
            self.raise(tasks, settled, guess);
            for _ in 0..sweeps + 8 {
                let most =
                    self.sweep(tasks, &|at, next| self.allow(&tasks[at], &settled[at], next))?;
                if most <= guess {
                    error = most;
                    break 'guesses;
                }
            }
        }
        self.raise(tasks, settled, 0.0);
        Ok(error)
    }

    /// Sets each cell to its settled value, plus an allowance.
    fn raise(&self, tasks: &[Task<'_>], settled: &[Settled], by: f64) {
        for (task, Settled { values, .. }) in tasks.iter().zip(settled) {
            self.each_cell(&task.node, |at, cell, _| {
                cell.set(if by > 0.0 {
                    values[at] + smaller(by, doubt(values[at]))
                } else {
                    values[at]
                });
            });
        }
    }

    /// Gives a node's cells the allowances that their `next` values call for, and the largest.
    fn allow(&self, task: &Task<'_>, Settled { values, falls, .. }: &Settled, next: &[f64]) -> f64 {
        let mut most = 0.0;
        self.each_cell(&task.node, |at, cell, sign| {
            let needed = next[at] - sign * values[at] + 2.0 * f64::from(falls[at]) + SLACK;
            let allowance = smaller(needed, doubt(values[at]));
            cell.set(values[at] + allowance);
            most = larger(most, allowance);
        });
        most
    }
}
