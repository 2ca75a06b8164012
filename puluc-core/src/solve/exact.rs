//! Exact results for two given agents, by letting probability flow forward from the start.

use rayon::prelude::*;

use super::{
    graph::{Graph, Node, Sink},
    order::{self, Entry},
    policy::Policy,
    workers::Workers,
};
use crate::{
    error::RunError,
    game::{Game, Side},
    run::memory::allocate,
};

/// The probability that is left unaccounted for in each family, and at each position.
const DREGS: f64 = 1e-16;
const TRACE: f64 = 1e-24;
/// The distribution of lengths stops when less than this probability is still to finish.
const TAIL: f64 = 1e-12;
/// It stops at this length in any case.
const LONGEST: usize = 100_000;
/// A family that has not emptied after so many sweeps is searched for endless play.
const SUSPICIOUS: usize = 64;

/// How games between two agents end.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Odds {
    /// The probability that each side wins.
    pub wins: [f64; 2],
    /// The probability of a draw.
    pub draws: f64,
    /// The probability that play goes on for ever.
    pub unfinished: f64,
    /// The expected number of choices. It is infinite if play may go on for ever.
    pub mean_length: f64,
}

impl Odds {
    /// What `side` expects to score, with endless play worth a draw.
    pub fn score(&self, side: Side) -> f64 {
        self.wins[side.index()] + (self.draws + self.unfinished) / 2.0
    }
}

/// A block, with each side's node and policy.
struct Link<'a> {
    entry: &'a Entry,
    sides: [(Node<'a>, &'a Policy); 2],
}

/// The probability of being in each cell of the graph.
pub(super) struct Flow<'a> {
    graph: &'a Graph,
    workers: &'a Workers<'a>,
    mass: Vec<f64>,
    /// The cells from which play cannot end, among the families searched so far.
    trapped: Vec<bool>,
    odds: Odds,
}

/// Finds the odds, and if `with_lengths` the probability of finishing at each length.
pub(super) fn follow(
    graph: &Graph,
    entries: &[Entry],
    policies: [&[Policy]; 2],
    workers: &Workers<'_>,
    with_lengths: bool,
) -> Result<(Odds, Vec<f64>), RunError> {
    let link = |(at, entry): (usize, _)| {
        let block = Entry::block(entry, &graph.index);
        let sides = Side::BOTH.map(|side| (graph.node(&block, side), &policies[side.index()][at]));
        workers.carry_on().map(|()| Link { entry, sides })
    };
    let links: Vec<Link<'_>> =
        entries.par_iter().enumerate().map(link).collect::<Result<_, _>>()?;
    let cells = graph.rows() * graph.cells;
    let (mass, trapped) =
        (allocate(cells, || workers.carry_on())?, allocate(cells, || workers.carry_on())?);
    let mut flow = Flow { graph, workers, mass, trapped, odds: Odds::default() };

    flow.restart();
    for family in order::families(&links, |link| *link.entry).rev() {
        flow.drain(family)?;
    }
    let mut odds = flow.odds;
    if odds.unfinished > 0.0 {
        odds.mean_length = f64::INFINITY;
    }
    Ok((odds, if with_lengths { flow.lengths(&links)? } else { Vec::new() }))
}

impl Flow<'_> {
    fn restart(&mut self) {
        let (graph, index) = (self.graph, &self.graph.index);
        self.mass.fill(0.0);
        self.odds = Odds::default();
        // The game starts as if side 1 had just ended a turn.
        let start = graph.row(Side::One, index.position(&index.game.initial_state(), Side::One));
        self.mass[start * graph.cells] = 1.0;
    }

    /// The throws of a turn of each side, in order: who throws, and how many are left before it.
    fn round(&self) -> impl Iterator<Item = (Side, usize)> + Clone + use<> {
        let turn = self.graph.cells;
        Side::BOTH.into_iter().flat_map(move |side| (1..=turn).rev().map(move |left| (side, left)))
    }

    /// Plays on until all that has reached a family has left it, or is known never to.
    fn drain(&mut self, family: &[Link<'_>]) -> Result<(), RunError> {
        for sweep in 0.. {
            if sweep == SUSPICIOUS {
                self.find_traps(family)?;
            }
            let mut moved = 0.0;
            for (side, left) in self.round() {
                moved += self.throw(family, side, left)?;
            }
            if moved < DREGS {
                break;
            }
        }
        self.workers.advance(family.iter().map(|link| link.entry.width(&self.graph.index)).sum());
        Ok(())
    }

    /// Plays one throw at a time in all positions, so that each step is one length.
    fn lengths(&mut self, links: &[Link<'_>]) -> Result<Vec<f64>, RunError> {
        self.restart();
        let (mut lengths, mut reported) = (vec![0.0], 0);
        for (side, left) in self.round().cycle().take(LONGEST) {
            self.odds = Odds::default();
            let moved = self.throw(links, side, left)?;
            lengths.push(self.odds.wins[0] + self.odds.wins[1] + self.odds.draws);
            if moved < TAIL {
                break;
            }
            // The tail falls off geometrically, so its logarithm measures progress.
            let done = (moved.ln() / TAIL.ln() * self.graph.index.positions as f64) as usize;
            self.workers.advance(done.saturating_sub(reported));
            reported = reported.max(done);
        }
        lengths
            .truncate(lengths.iter().rposition(|&chance| chance > 0.0).map_or(0, |last| last + 1));
        Ok(lengths)
    }

    /// Throws and plays once wherever `side` has `left` throws, and gives the probability moved.
    fn throw(&mut self, links: &[Link<'_>], side: Side, left: usize) -> Result<f64, RunError> {
        let (graph, mut moved) = (self.graph, 0.0);
        let first_position = graph.sink_rows(Sink::Draw).end * graph.cells;
        for (node, policy) in links.iter().map(|link| &link.sides[side.index()]) {
            self.workers.carry_on()?;
            for place in 0..node.width {
                let source = graph.cell(node, place, left);
                let mass = std::mem::take(&mut self.mass[source]);
                if mass < TRACE {
                    continue;
                } else if self.trapped[source] {
                    self.odds.unfinished += mass;
                    continue;
                }
                moved += mass;
                for (throw, &(_, chance)) in graph.throws.iter().enumerate() {
                    policy.for_each_move(graph, node, (place, left, throw), |cell, share| {
                        let onward = if cell < first_position {
                            self.result(cell, side)
                        } else {
                            &mut self.mass[cell]
                        };
                        *onward += mass * chance * share;
                    });
                }
            }
        }
        self.odds.mean_length += moved;
        Ok(moved)
    }

    /// The total that a sink's cell stands for, when `side` moves there.
    fn result(&mut self, cell: usize, side: Side) -> &mut f64 {
        let is = |sink| self.graph.sink_rows(sink).contains(&(cell / self.graph.cells));
        match (is(Sink::Win), is(Sink::Loss)) {
            (true, _) => &mut self.odds.wins[side.index()],
            (_, true) => &mut self.odds.wins[side.other().index()],
            _ => &mut self.odds.draws,
        }
    }

    /// Marks a family's cells as trapped, and then frees each that can reach a free one.
    fn find_traps(&mut self, family: &[Link<'_>]) -> Result<(), RunError> {
        let (graph, round) = (self.graph, self.round());
        let sources = || {
            let nodes = round.clone().flat_map(|(side, left)| {
                family.iter().map(move |link| (&link.sides[side.index()], left))
            });
            nodes.flat_map(|((node, policy), left)| {
                (0..node.width).map(move |place| (node, policy, place, left))
            })
        };
        sources()
            .for_each(|(node, _, place, left)| self.trapped[graph.cell(node, place, left)] = true);
        let mut freed_any = true;
        while std::mem::take(&mut freed_any) {
            for (node, policy, place, left) in sources() {
                self.workers.carry_on()?;
                let (source, mut escapes) = (graph.cell(node, place, left), false);
                for throw in (0..graph.throws.len()).filter(|_| self.trapped[source]) {
                    policy.for_each_move(graph, node, (place, left, throw), |cell, _| {
                        escapes |= !self.trapped[cell]
                    });
                }
                self.trapped[source] &= !escapes;
                freed_any |= escapes;
            }
        }
        Ok(())
    }
}
