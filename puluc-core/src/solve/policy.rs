//! An agent's choices in every position, and the chances of going from one position to the next.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use super::{
    graph::{Graph, Node, Sink, awaiting},
    order::Entry,
    workers::Workers,
};
use crate::{
    agent::{self, Agent, Manner},
    base::bits,
    error::RunError,
    game::{Game, Side},
    puluc::{Puluc, State},
    table::index::Block,
};

/// About how many states an agent is asked about at once.
const BATCH: usize = 8192;
/// The most piles that a side can move, and its hand.
const MOST_MOVERS: usize = 16;

/// How an agent plays in one block: an entry for each placement, throws left and throw.
pub(super) enum Policy {
    /// Evenly among the legal actions.
    Uniform,
    /// Evenly among the movers whose bits are set.
    Even(Vec<u16>),
    /// With a weight for each mover.
    Weighted(Vec<f32>),
}

impl Policy {
    fn from_weights(weights: &[f32], movers: usize) -> Policy {
        let as_set = |weights: &[f32]| {
            let most = weights.iter().fold(0.0, |most, &weight| weight.max(most));
            let is_even = weights.iter().all(|&weight| weight == 0.0 || weight == most);
            is_even.then(|| {
                weights.iter().rev().fold(0, |set, &weight| set << 1 | u16::from(weight > 0.0))
            })
        };
        let sets: Option<Vec<u16>> = weights.chunks_exact(movers).map(as_set).collect();
        sets.map_or_else(|| Policy::Weighted(weights.to_vec()), Policy::Even)
    }

    /// Calls `visit` with each cell that one throw can lead to, and its chance given the throw.
    #[inline]
    pub fn for_each_move(
        &self,
        graph: &Graph,
        node: &Node<'_>,
        (place, left, throw): (usize, usize, usize),
        mut visit: impl FnMut(usize, f64),
    ) {
        let decision = (place * graph.cells + left - 1) * graph.throws.len() + throw;
        let (mut rows, mut legal) = ([0; MOST_MOVERS], 0u64);
        for (at, (mover, row)) in node.movers.iter().zip(&mut rows).enumerate() {
            *row = mover.follow(mover.steps(throw, node.width)[place]);
            legal |= u64::from(*row >= graph.sink_rows(Sink::Illegal).end) << at;
        }
        let cell = |row: usize| row * graph.cells + left - 1;
        let chosen = match self {
            _ if legal == 0 => return visit(cell(node.row + place), 1.0),
            _ if legal.is_power_of_two() => legal,
            Policy::Uniform => legal,
            Policy::Even(sets) => sets[decision].into(),
            Policy::Weighted(weights) => {
                let weights = &weights[decision * node.movers.len()..][..node.movers.len()];
                let total: f64 = weights.iter().map(|&weight| f64::from(weight)).sum();
                let chosen = rows.into_iter().zip(weights).filter(|(_, weight)| **weight > 0.0);
                return chosen
                    .for_each(|(row, &weight)| visit(cell(row), f64::from(weight) / total));
            }
        };
        let share = 1.0 / f64::from(chosen.count_ones());
        bits(chosen).for_each(|mover| visit(cell(rows[usize::from(mover) % MOST_MOVERS]), share));
    }
}

/// Asks agents how they play.
pub(super) struct Survey<'a> {
    pub graph: &'a Graph,
    pub workers: &'a Workers<'a>,
    /// The bytes left for policies that need a weight for each action.
    pub spare: AtomicU64,
}

impl Survey<'_> {
    /// The policy of `agent` as `side` in each of the blocks.
    pub fn policies(
        &self,
        agent: &dyn Agent<Puluc>,
        side: Side,
        entries: &[Entry],
    ) -> Result<Vec<Policy>, RunError> {
        if agent.manner() == Manner::Uniform {
            return Ok(entries.iter().map(|_| Policy::Uniform).collect());
        }
        let ask = |entries| self.ask(agent, side, entries);
        let parts: Result<Vec<_>, _> =
            if matches!(agent.manner(), Manner::Parallel | Manner::Greedy) {
                self.workers.run(|| entries.par_chunks(16).map(ask).collect())
            } else {
                entries.chunks(256).map(ask).collect()
            };
        Ok(parts?.into_iter().flatten().collect())
    }

    fn ask(
        &self,
        agent: &dyn Agent<Puluc>,
        side: Side,
        entries: &[Entry],
    ) -> Result<Vec<Policy>, RunError> {
        let (graph, index) = (self.graph, &self.graph.index);
        let mut questions = Questions {
            agent,
            game: &index.game,
            workers: self.workers,
            states: vec![],
            wanted: vec![],
            weights: vec![],
        };
        let mut spans = Vec::new();
        for block in entries.iter().map(|entry| entry.block(index)) {
            let (node, first) = (graph.node(&block, side), questions.weights.len());
            if node.movers.len() > 1 {
                questions.add_block(graph, &block, &node)?;
            }
            spans.push((first..questions.weights.len(), node.movers.len()));
            self.workers.advance(block.width);
        }
        questions.flush()?;
        let policy = |(span, movers): (std::ops::Range<usize>, usize)| {
            if span.is_empty() {
                return Ok(Policy::Uniform);
            }
            let policy = Policy::from_weights(&questions.weights[span], movers);
            if let Policy::Weighted(weights) = &policy {
                let spend = |spare: u64| spare.checked_sub(4 * weights.len() as u64);
                self.spare.fetch_update(Relaxed, Relaxed, spend).map_err(|_| {
                    RunError::TooLarge(
                        "the agent's probabilities do not fit in the memory allowed".into(),
                    )
                })?;
            }
            Ok(policy)
        };
        spans.into_iter().map(policy).collect()
    }
}

/// States that wait to be put to an agent, and its answers as a weight for each mover.
struct Questions<'a> {
    agent: &'a dyn Agent<Puluc>,
    game: &'a Puluc,
    workers: &'a Workers<'a>,
    states: Vec<State>,
    /// For each state, where its weights go, and each mover's action.
    wanted: Vec<(std::ops::Range<usize>, [u8; MOST_MOVERS])>,
    weights: Vec<f32>,
}

impl Questions<'_> {
    fn add_block(&mut self, graph: &Graph, block: &Block, node: &Node<'_>) -> Result<(), RunError> {
        let (index, side) = (&graph.index, node.side);
        for placement in index.spaces.placements(block.lineup.kinds().len() as u8) {
            let position = index.state(block, placement, side);
            let is_possible = self.game.check(&position).is_ok();
            let mut actions = [0; MOST_MOVERS];
            for (action, mover) in actions.iter_mut().zip(&node.movers) {
                *action = mover
                    .pile
                    .and_then(|pile| index.spaces.distances(side, placement).nth(pile))
                    .unwrap_or(0);
            }
            for left in 0..graph.cells as u8 {
                for &(throw, _) in &graph.throws {
                    let state = awaiting(position, side, throw, left);
                    let (choices, first) = (self.game.choices(&state), self.weights.len());
                    let evenly =
                        |&action: &u8| f32::from(u8::from(choices.contains(action.into())));
                    self.weights.extend(actions[..node.movers.len()].iter().map(evenly));
                    if is_possible && choices.len() > 1 {
                        self.states.push(state);
                        self.wanted.push((first..self.weights.len(), actions));
                    }
                }
            }
            if self.states.len() >= BATCH {
                self.flush()?;
            }
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<(), RunError> {
        self.workers.carry_on().and_then(|()| self.workers.report())?;
        if self.states.is_empty() {
            return Ok(());
        }
        let rows = agent::probabilities(self.agent, self.game, &self.states)?;
        for ((span, actions), row) in
            self.wanted.drain(..).zip(rows.chunks_exact(self.game.num_actions()))
        {
            for (weight, action) in self.weights[span].iter_mut().zip(actions) {
                *weight = row[usize::from(action)] as f32;
            }
        }
        self.states.clear();
        Ok(())
    }
}
