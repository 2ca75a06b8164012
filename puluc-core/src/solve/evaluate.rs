//! One step of value iteration for one node. Nearly all of the solver's time is spent here.

use std::array::from_fn;

use super::{
    choices::{Choices, is_in, share},
    graph::{MOST_MOVERS, Node, WAYS},
    iterate::{ILLEGAL, Iteration, PATIENCE, Task, larger},
};
use crate::{error::RunError, run::memory::reserve, table::cell::Cell};

/// A node's links, where they can be read with no check and no pointer.
struct Links<const M: usize>([[u32; WAYS]; M]);

impl<const M: usize> Links<M> {
    #[inline(always)]
    fn new(node: &Node<'_>) -> Self {
        let mut links = [[0; WAYS]; M];
        for (links, mover) in links.iter_mut().zip(&node.movers) {
            links[..mover.links.len()].copy_from_slice(&mover.links);
        }
        Links(links)
    }

    #[inline(always)]
    fn follow(&self, mover: usize, step: u32) -> usize {
        self.0[mover][step as usize % WAYS] as usize + step as usize / WAYS
    }
}

impl Iteration<'_> {
    /// Gives the mover's value for each placement and number of throws left.
    pub fn evaluate(&self, task: &Task<'_>, values: &mut Vec<f64>) -> Result<(), RunError> {
        let Task { node, choices } = task;
        let len = node.width * self.graph.cells;
        if values.capacity() < len {
            *values = reserve(len)?;
        }
        values.clear();
        values.resize(len, 0.0);
        match (choices, self.graph.cells) {
            (Some(choices), _) if choices.is_weighted() => self.weigh(node, choices, values),
            (_, 1) => self.unrolled::<1>(task, values),
            (_, _) => self.unrolled::<2>(task, values),
        }
        Ok(())
    }

    /// Calls `visit` with the place of each of a node's values, its cell, and the sign that turns
    /// the mover's value into the cell's.
    #[inline]
    pub fn each_cell(&self, node: &Node<'_>, mut visit: impl FnMut(usize, &Cell, f64)) {
        let turn = self.graph.cells;
        let mirrored = &self.cells[node.mirror_row * turn..][..node.width * turn];
        for (place, &rank) in node.mirror_ranks.iter().enumerate() {
            visit(place * turn + turn - 1, &mirrored[rank as usize * turn], -1.0);
        }
        if turn == 2 {
            let rows = self.cells.as_chunks::<2>().0[node.row..][..node.width].iter();
            rows.enumerate().for_each(|(place, row)| visit(2 * place, &row[1], 1.0));
        }
    }

    /// With the number of movers known, a position's successors are combined in registers.
    fn unrolled<const T: usize>(&self, task: &Task<'_>, values: &mut [f64]) {
        match task.node.movers.len() {
            1 => self.combine::<T, 1>(task, values),
            2 => self.combine::<T, 2>(task, values),
            3 => self.combine::<T, 3>(task, values),
            4 => self.combine::<T, 4>(task, values),
            5 => self.combine::<T, 5>(task, values),
            _ => self.combine::<T, MOST_MOVERS>(task, values),
        }
    }

    /// Takes the best of `M` movers, or the mean of those chosen. Both throws of a turn have the
    /// same successors, whose `T` cells lie side by side.
    #[inline(never)]
    fn combine<const T: usize, const M: usize>(&self, task: &Task<'_>, values: &mut [f64]) {
        let (Task { node, choices }, rows) = (task, self.cells.as_chunks::<T>().0);
        let read = |row: usize| rows[row].each_ref().map(Cell::get);
        let (links, width) = (Links::<M>::new(node), node.width);
        let movers = if M == MOST_MOVERS { node.movers.len().min(M) } else { M };
        let sums = &mut values.as_chunks_mut::<T>().0[..width];
        for (throw, &(_, chance)) in self.graph.throws.iter().enumerate() {
            let mut steps = [&node.mirror_ranks[..width]; M];
            for (at, steps) in steps.iter_mut().enumerate().take(movers) {
                *steps = &node.movers[at].steps(throw, width)[..width];
            }
            let after = |mover: usize, place: usize| read(links.follow(mover, steps[mover][place]));
            let mut add = |place: usize, value: [f64; T]| {
                sums[place] = from_fn(|cell| sums[place][cell] + PATIENCE * chance * value[cell]);
            };
            let Some(choices) = choices else {
                for place in 0..width {
                    let mut best = if movers > 0 { after(0, place) } else { [ILLEGAL; T] };
                    for mover in 1..movers {
                        let value = after(mover, place);
                        best = from_fn(|cell| larger(best[cell], value[cell]));
                    }
                    add(place, if best[0] <= ILLEGAL { read(node.row + place) } else { best });
                }
                continue;
            };
            let sets: [&[u16]; T] = from_fn(|cell| &choices.sets(cell + 1, throw)[..width]);
            for place in 0..width {
                let (set, mut total) = (sets.map(|sets| sets[place]), [0.0; T]);
                for mover in 0..movers {
                    let value = after(mover, place);
                    total = from_fn(|cell| total[cell] + is_in(set[cell], mover) * value[cell]);
                }
                let mean = from_fn(|cell| share(set[cell]) * total[cell]);
                add(place, if set[0] == 0 { read(node.row + place) } else { mean });
            }
        }
    }

    fn weigh(&self, node: &Node<'_>, choices: &Choices<'_>, values: &mut [f64]) {
        for (place, values) in values.chunks_exact_mut(self.graph.cells).enumerate() {
            for (left, value) in (1..).zip(values) {
                for (throw, &(_, chance)) in self.graph.throws.iter().enumerate() {
                    *value +=
                        PATIENCE * chance * self.expected(node, choices, (place, left, throw));
                }
            }
        }
    }

    /// The mover's value just before it plays one throw.
    #[inline]
    pub fn expected(
        &self,
        node: &Node<'_>,
        choices: &Choices<'_>,
        decision @ (_, left, _): (usize, usize, usize),
    ) -> f64 {
        let mut value = 0.0;
        choices.for_each_move(node, decision, |row, share| {
            value += share * self.cells[row * self.graph.cells + left - 1].get();
        });
        value
    }
}
