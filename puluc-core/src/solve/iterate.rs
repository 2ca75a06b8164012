//! Value iteration: sweeping each family of blocks until its values settle.

use rayon::prelude::*;

use super::{
    choices::{Choices, Policies},
    graph::{Graph, Node, SINKS, Sink},
    order::{self, Entry},
    workers::Workers,
};
use crate::{
    error::RunError, game::Side, puluc::house::House, run::memory::allocate, table::cell::Cell,
};

/// What is left of a value after each throw of a sweep. It makes the quicker of two certain wins
/// the better, so that best play finishes. The error bound allows for it.
pub(super) const PATIENCE: f64 = 1.0 - 1.0 / (1u64 << 46) as f64;
/// Below any value, so that an illegal move is never the best.
pub(super) const ILLEGAL: f64 = -2.0;
/// A family with more positions than this is shared among threads.
const LARGE_FAMILY: usize = 1 << 19;
/// A family with more positions than this is never solved directly.
const SMALL_FAMILY: usize = 1 << 14;
/// A family that has not settled after so many sweeps mixes slowly.
const SLOW: usize = 1000;

/// A side that plays by policy, not for the best.
#[derive(Clone, Copy)]
pub(super) struct Opponent<'a> {
    pub side: Side,
    pub policies: &'a Policies,
}

pub(super) struct Iteration<'a> {
    pub graph: &'a Graph,
    entries: &'a [Entry],
    opponent: Option<Opponent<'a>>,
    pub workers: &'a Workers<'a>,
    pub cells: Vec<Cell>,
    /// For each block that has settled, the most by which its cells can be wrong.
    errors: Vec<Cell>,
}

/// A node, with the choices of whoever plays in it. Without them they play the best move.
pub(super) struct Task<'a> {
    pub node: Node<'a>,
    pub choices: Option<Choices<'a>>,
}

/// How near some cells are to the truth.
#[derive(Clone, Copy, Default)]
pub(super) struct Accuracy {
    /// The most that one more step would change any.
    pub residual: f64,
    /// The most by which any can be wrong.
    pub error: f64,
}

impl Accuracy {
    fn worse(self, other: Accuracy) -> Accuracy {
        Accuracy { residual: self.residual.max(other.residual), error: self.error.max(other.error) }
    }
}

impl<'a> Iteration<'a> {
    /// Starts from a draw everywhere, which is what endless play stays worth.
    pub fn new(
        graph: &'a Graph,
        entries: &'a [Entry],
        opponent: Option<Opponent<'a>>,
        workers: &'a Workers<'a>,
    ) -> Result<Self, RunError> {
        let cells: Vec<Cell> = allocate(graph.rows() * graph.cells, || workers.report())?;
        for (sink, value) in [(Sink::Illegal, ILLEGAL), (Sink::Win, 1.0), (Sink::Loss, -1.0)] {
            let rows = graph.sink_rows(sink);
            cells[rows.start * graph.cells..rows.end * graph.cells]
                .iter()
                .for_each(|cell| cell.set(value));
        }
        let errors = allocate(entries.len(), || workers.report())?;
        Ok(Iteration { graph, entries, opponent, workers, cells, errors })
    }

    /// The cells of the positions, without those of the sinks.
    pub fn into_values(mut self) -> Vec<Cell> {
        self.cells.drain(..SINKS * self.graph.sink_width * self.graph.cells);
        self.cells
    }

    /// Sweeps until no cell changes by more than `tolerance`.
    pub fn settle(&self, tolerance: f64) -> Result<Accuracy, RunError> {
        order::levels(self.entries).try_fold(Accuracy::default(), |so_far, families| {
            let each = families.into_par_iter().with_max_len(1).map(|family| {
                let tasks = self.tasks(family.clone())?;
                let mut accuracy = self.settle_family(&tasks, tolerance)?;
                let rows = tasks.iter().flat_map(|task| &task.node.movers).flat_map(|it| &it.links);
                let blocks = rows.filter_map(|&row| self.graph.block_number(row as usize));
                accuracy.error += blocks.map(|block| self.errors[block].get()).fold(0.0, larger);
                for block in tasks.iter().filter_map(|task| self.graph.block_number(task.node.row))
                {
                    self.errors[block].set(accuracy.error);
                }
                let positions = self.entries[family].iter().map(|it| it.width(&self.graph.index));
                self.workers.advance(positions.sum::<usize>() * self.graph.index.viewers().len());
                Ok::<_, RunError>(accuracy)
            });
            Ok(so_far.worse(each.try_reduce(Accuracy::default, |a, b| Ok(a.worse(b)))?))
        })
    }

    /// A family's nodes, but for those in which the game is over.
    fn tasks(&self, family: std::ops::Range<usize>) -> Result<Vec<Task<'a>>, RunError> {
        let (graph, mut tasks) = (self.graph, Vec::new());
        for at in family {
            self.workers.carry_on()?;
            let block = self.entries[at].block(&graph.index);
            for &side in graph.index.viewers().iter().filter(|_| !graph.is_over(&block)) {
                let node = graph.node(&block, side);
                let opponent = self.opponent.filter(|opponent| opponent.side == side);
                let choices =
                    opponent.map(|it| it.policies.choices(graph, at, &node)).transpose()?;
                tasks.push(Task { node, choices });
            }
        }
        Ok(tasks)
    }

    /// Its error is what it adds to that of the cells that it leads to.
    fn settle_family(&self, tasks: &[Task<'_>], tolerance: f64) -> Result<Accuracy, RunError> {
        let aim = (100.0 * tolerance).max(1e-9);
        // Whoever asks for a rough table wants it quickly.
        let is_small = positions(tasks) <= if aim < 1e-5 { SMALL_FAMILY } else { 256 };
        let residual = |settled: &[super::bound::Settled]| {
            settled.iter().map(|node| node.residual).fold(0.0, larger)
        };
        let mut sweeps = 0;
        loop {
            let change = self.sweep(tasks, &|at, values| self.store(&tasks[at].node, values))?;
            sweeps += 1;
            // The slower a family mixes, the more error the same change leaves.
            let slowness = if sweeps < SLOW { 1.0 } else { (sweeps as f64 / 100.0).min(100.0) };
            if change * slowness <= tolerance {
                break;
            }
            if let Some(direct) =
                (sweeps == SLOW && is_small).then(|| self.solve_directly(tasks)).flatten()
            {
                direct.write(self);
                return Ok(Accuracy {
                    residual: residual(&self.settled(tasks)?),
                    error: direct.error(self),
                });
            }
        }
        let (game, settled) = (&self.graph.index.game, self.settled(tasks)?);
        // Without a throw of 1, an exact exit strands piles in nearly every family.
        let strands = game.house.exits_exactly() && !game.corn.throws().contains(&1);
        let mut error =
            if strands { f64::INFINITY } else { self.bound(tasks, &settled, sweeps, aim)? };
        let mut change = residual(&settled);
        drop(settled);
        if error > aim && game.house != House::NONE {
            error = error.min(self.bracket(tasks, change, sweeps)?);
        }
        if let Some(direct) = (error > aim && is_small && sweeps <= SLOW)
            .then(|| self.solve_directly(tasks))
            .flatten()
        {
            let distance = direct.distance(self);
            if distance > aim / 10.0 {
                direct.write(self);
                (change, error) = (residual(&self.settled(tasks)?), f64::INFINITY);
            }
            error = error.min(direct.error(self));
        }
        Ok(Accuracy { residual: change, error })
    }

    /// Evaluates each task, and hands its number and its values to `store`. Gives the largest
    /// number that `store` does.
    pub fn sweep(
        &self,
        tasks: &[Task<'_>],
        store: &(dyn Fn(usize, &[f64]) -> f64 + Sync),
    ) -> Result<f64, RunError> {
        let (mut most, mut values) = (0.0, Vec::new());
        if positions(tasks) <= LARGE_FAMILY {
            self.workers.carry_on()?;
            for (at, task) in tasks.iter().enumerate() {
                self.evaluate(task, &mut values)?;
                most = larger(most, store(at, &values));
            }
            return Ok(most);
        }
        // A wave reads before it writes, so the threads' timing makes no difference.
        let size = (tasks.len() / 32).max(2);
        for (first, wave) in (0..).step_by(size).zip(tasks.chunks(size)) {
            let evaluate = |task| {
                let mut values = Vec::new();
                self.workers.carry_on()?;
                self.evaluate(task, &mut values).map(|()| values)
            };
            let values: Vec<Vec<f64>> = wave.par_iter().map(evaluate).collect::<Result<_, _>>()?;
            let stored = values.par_iter().enumerate().map(|(at, it)| store(first + at, it));
            most = larger(most, stored.reduce(|| 0.0, larger));
        }
        Ok(most)
    }

    /// Does `work` for each task, on all threads if the family is large.
    pub fn map<T: Send>(
        &self,
        tasks: &[Task<'_>],
        work: impl Fn(&Task<'_>) -> Result<T, RunError> + Sync,
    ) -> Result<Vec<T>, RunError> {
        let work = |task| self.workers.carry_on().and_then(|()| work(task));
        if positions(tasks) <= LARGE_FAMILY {
            tasks.iter().map(work).collect()
        } else {
            tasks.par_iter().map(work).collect()
        }
    }

    /// Writes a node's new `values`, and gives the largest change.
    fn store(&self, node: &Node<'_>, values: &[f64]) -> f64 {
        let mut most = 0.0;
        self.each_cell(node, |at, cell, sign| {
            most = larger(most, (sign * values[at] - cell.get()).abs());
            cell.set(sign * values[at]);
        });
        most
    }

    /// The opponent's value before each of its choices, by position, throws left and throw, in
    /// units of `1 / i32::MAX`. A solution cannot work these out, since it does not keep the agent.
    pub fn replies(&self) -> Result<Vec<i32>, RunError> {
        let Some(Opponent { side, policies }) = self.opponent else { return Ok(Vec::new()) };
        let (graph, throws) = (self.graph, self.graph.throws.len());
        let each = graph.cells * throws;
        let mut replies = allocate(graph.index.positions * each, || self.workers.carry_on())?;
        for (number, entry) in self.entries.iter().enumerate() {
            self.workers.carry_on()?;
            let block = entry.block(&graph.index);
            let node = graph.node(&block, side);
            let choices = policies.choices(graph, number, &node)?;
            let places = replies[block.start * each..][..block.width * each].chunks_exact_mut(each);
            for (place, replies) in places.enumerate() {
                for (left, replies) in (1..).zip(replies.chunks_exact_mut(throws)) {
                    for (throw, reply) in replies.iter_mut().enumerate() {
                        let value = self.expected(&node, &choices, (place, left, throw));
                        *reply = (value * f64::from(i32::MAX)).round() as i32;
                    }
                }
            }
        }
        Ok(replies)
    }
}

fn positions(tasks: &[Task<'_>]) -> usize {
    tasks.iter().map(|task| task.node.width).sum()
}

/// `f64::max` without its care for NaN, which costs several instructions.
#[inline]
pub(super) fn larger(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

#[inline]
pub(super) fn smaller(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}
