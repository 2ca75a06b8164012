//! Value iteration: sweeping each family of blocks until its values settle.

use rayon::prelude::*;

use super::{
    graph::{Graph, Node, SINKS, Sink},
    order::{self, Entry},
    policy::Policy,
    workers::Workers,
};
use crate::{error::RunError, game::Side, run::memory::allocate, table::cell::Cell};

/// What is left of a value after each throw. It is far too near 1 to show in any result, but it
/// makes the quicker of two certain wins the better, so that best play finishes.
const PATIENCE: f64 = 1.0 - 1.0 / (1u64 << 46) as f64;
/// Below any value, so that an illegal move is never the best.
const ILLEGAL: f64 = -2.0;
/// The placements that are worked on at once, to stay in the first-level cache.
const STRIP: usize = 256;
/// A family with more positions than this is shared among threads.
const LARGE_FAMILY: usize = 1 << 19;

/// A side that plays by policy, not for the best: one policy for each entry of the order.
#[derive(Clone, Copy)]
pub(super) struct Opponent<'a> {
    pub side: Side,
    pub policies: &'a [Policy],
}

pub(super) struct Iteration<'a> {
    graph: &'a Graph,
    entries: &'a [Entry],
    opponent: Option<Opponent<'a>>,
    workers: &'a Workers<'a>,
    pub cells: Vec<Cell>,
}

/// A node, with the policy of whoever plays in it. Without one they play the best move.
type Task<'a> = (Node<'a>, Option<&'a Policy>);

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
        Ok(Iteration { graph, entries, opponent, workers, cells })
    }

    /// The cells of the positions, without those of the sinks.
    pub fn into_values(mut self) -> Vec<Cell> {
        self.cells.drain(..SINKS * self.graph.sink_width * self.graph.cells);
        self.cells
    }

    /// Sweeps until no score changes by more than half of `tolerance`.
    pub fn settle(&self, tolerance: f64) -> Result<(), RunError> {
        let mut first = 0;
        for level in order::levels(self.entries) {
            let numbered: Vec<usize> = (first..first + level.len()).collect();
            let families: Vec<&[usize]> =
                order::families(&numbered, |&at| self.entries[at]).collect();
            families
                .par_iter()
                .with_max_len(1)
                .try_for_each(|family| self.settle_family(family, tolerance))?;
            first += level.len();
        }
        Ok(())
    }

    /// The most that one more sweep would change any score. It changes none.
    pub fn residual(&self) -> Result<f64, RunError> {
        let of_entry = |values: &mut Vec<f64>, at| {
            self.workers.carry_on()?;
            Ok(self.tasks(at).fold(0.0, |most: f64, task| {
                self.evaluate(&task, values);
                most.max(self.compare(&task.0, values, |_, _| {}))
            }))
        };
        let changes = (0..self.entries.len()).into_par_iter().map_init(Vec::new, of_entry);
        changes.try_reduce(|| 0.0, |a, b| Ok(a.max(b))).map(|change| change / 2.0)
    }

    fn tasks(&self, at: usize) -> impl Iterator<Item = Task<'a>> {
        let (graph, opponent) = (self.graph, self.opponent);
        let block = self.entries[at].block(&graph.index);
        graph.index.viewers().iter().map(move |&side| {
            let policy = opponent
                .filter(|opponent| opponent.side == side)
                .map(|opponent| &opponent.policies[at]);
            (graph.node(&block, side), policy)
        })
    }

    fn settle_family(&self, family: &[usize], tolerance: f64) -> Result<(), RunError> {
        let tasks: Vec<Task<'_>> = family.iter().flat_map(|&at| self.tasks(at)).collect();
        let positions: usize = tasks.iter().map(|task| task.0.width).sum();
        let mut values = Vec::new();
        loop {
            let mut change: f64 = 0.0;
            if positions <= LARGE_FAMILY {
                self.workers.carry_on()?;
                for task in &tasks {
                    self.evaluate(task, &mut values);
                    change = change.max(self.compare(&task.0, &values, Cell::set));
                }
            } else {
                for wave in tasks.chunks((tasks.len() / 32).max(2)) {
                    change = change.max(self.sweep_wave(wave)?);
                }
            }
            if change <= tolerance {
                self.workers.advance(positions);
                return Ok(());
            }
        }
    }

    /// Reads for all of `wave` before writing any, so the threads' timing makes no difference.
    fn sweep_wave(&self, wave: &[Task<'_>]) -> Result<f64, RunError> {
        let evaluate = |task| {
            let mut values = Vec::new();
            self.workers.carry_on().map(|()| self.evaluate(task, &mut values)).map(|()| values)
        };
        let values: Vec<Vec<f64>> = wave.par_iter().map(evaluate).collect::<Result<_, _>>()?;
        let changes = wave
            .par_iter()
            .zip(values)
            .map(|(task, values)| self.compare(&task.0, &values, Cell::set));
        Ok(changes.reduce(|| 0.0, f64::max))
    }

    /// Hands each of a node's new `values` to `store` with its cell, and gives the largest change.
    #[inline]
    fn compare(&self, node: &Node<'_>, values: &[f64], store: impl Fn(&Cell, f64)) -> f64 {
        let (turn, mut most) = (self.graph.cells, 0.0);
        for left in 1..=turn {
            let sign = if left == turn { -1.0 } else { 1.0 };
            for (place, values) in values.chunks_exact(turn).enumerate() {
                let (cell, value) =
                    (&self.cells[self.graph.cell(node, place, left)], sign * values[left - 1]);
                most = larger(most, (value - cell.get()).abs());
                store(cell, value);
            }
        }
        most
    }

    /// One step of the iteration for a node: a value for each placement and number of throws left.
    fn evaluate(&self, (node, policy): &Task<'_>, values: &mut Vec<f64>) {
        values.clear();
        values.resize(node.width * self.graph.cells, 0.0);
        match (policy, self.graph.cells) {
            (Some(policy), _) => self.average(node, policy, values),
            (None, 1) => self.maximise::<1>(node, values),
            (None, _) => self.maximise::<2>(node, values),
        }
    }

    /// Both throws of a turn have the same successors, whose `T` cells lie side by side.
    fn maximise<const T: usize>(&self, node: &Node<'_>, values: &mut [f64]) {
        let rows = self.cells.as_chunks::<T>().0;
        let read = |row: usize| rows[row].each_ref().map(Cell::get);
        let mut best = [[ILLEGAL; T]; STRIP];
        for (first, sums) in
            (0..).step_by(STRIP).zip(values.as_chunks_mut::<T>().0.chunks_mut(STRIP))
        {
            for (throw, &(_, chance)) in self.graph.throws.iter().enumerate() {
                for mover in &node.movers {
                    for (best, &step) in
                        best.iter_mut().zip(&mover.steps(throw, node.width)[first..])
                    {
                        let value = read(mover.follow(step));
                        *best = std::array::from_fn(|cell| larger(best[cell], value[cell]));
                    }
                }
                for (row, (sum, best)) in (node.row + first..).zip(sums.iter_mut().zip(&mut best)) {
                    let played = std::mem::replace(best, [ILLEGAL; T]);
                    let value = if played[0] == ILLEGAL { read(row) } else { played };
                    *sum = std::array::from_fn(|cell| sum[cell] + PATIENCE * chance * value[cell]);
                }
            }
        }
    }

    fn average(&self, node: &Node<'_>, policy: &Policy, values: &mut [f64]) {
        for (place, values) in values.chunks_exact_mut(self.graph.cells).enumerate() {
            for (left, value) in (1..).zip(values) {
                for (throw, &(_, chance)) in self.graph.throws.iter().enumerate() {
                    *value += PATIENCE * chance * self.expected(node, policy, (place, left, throw));
                }
            }
        }
    }

    #[inline]
    fn expected(&self, node: &Node<'_>, policy: &Policy, decision: (usize, usize, usize)) -> f64 {
        let mut value = 0.0;
        policy.for_each_move(self.graph, node, decision, |cell, share| {
            value += share * self.cells[cell].get()
        });
        value
    }

    /// The opponent's value before each of its choices, by position, throws left and throw, in
    /// units of `1 / i32::MAX`. A solution cannot work these out, since it does not keep the agent.
    pub fn replies(&self) -> Result<Vec<i32>, RunError> {
        let Some(Opponent { side, policies }) = self.opponent else { return Ok(Vec::new()) };
        let (graph, throws) = (self.graph, self.graph.throws.len());
        let each = graph.cells * throws;
        let mut replies = allocate(graph.index.positions * each, || self.workers.carry_on())?;
        for (entry, policy) in self.entries.iter().zip(policies) {
            self.workers.carry_on()?;
            let block = entry.block(&graph.index);
            let node = graph.node(&block, side);
            for (at, reply) in
                replies[block.start * each..][..block.width * each].iter_mut().enumerate()
            {
                let value =
                    self.expected(&node, policy, (at / each, at % each / throws + 1, at % throws));
                *reply = (value * f64::from(i32::MAX)).round() as i32;
            }
        }
        Ok(replies)
    }
}

/// `f64::max` without its care for NaN, which costs several instructions.
#[inline]
fn larger(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}
