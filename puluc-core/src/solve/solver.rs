//! The settings of exact work, and the steps that each kind of it takes.

use std::{fmt, sync::Arc};

use super::{
    cost::{self, Estimate, Extras},
    exact::{self, Odds},
    graph::Graph,
    iterate::{Iteration, Opponent},
    order::{self, Entry},
    policy::{Policy, Survey},
    workers::Workers,
};
use crate::{
    agent::{self, Agent, Manner},
    error::RunError,
    game::{Game, Side, successor},
    puluc::Puluc,
    run::{UNWATCHED, Watch, thread_count},
    table::{
        index::{Detail, Index, Plan},
        solution::{Solution, Solved},
    },
};

const TOLERANCES: std::ops::RangeInclusive<f64> = 1e-13..=0.1;

/// The settings for solving one rule set.
#[derive(Clone)]
#[must_use]
pub struct Solver<'a> {
    game: Puluc,
    tolerance: f64,
    threads: Option<usize>,
    max_memory: Option<u64>,
    watch: Watch<'a>,
}

/// What all exact work starts from.
struct Ground<'a> {
    graph: Graph,
    entries: Vec<Entry>,
    workers: Workers<'a>,
    /// The policies of each agent, for each entry.
    policies: Vec<Vec<Policy>>,
}

impl<'a> Solver<'a> {
    /// To a tolerance of 1e-9, on all cores, in the memory that is available.
    pub fn new(game: &Puluc) -> Self {
        Solver { game: *game, tolerance: 1e-9, threads: None, max_memory: None, watch: UNWATCHED }
    }

    /// The largest residual to accept, from 1e-13 to 0.1.
    pub fn tolerance(self, tolerance: f64) -> Self {
        Solver { tolerance, ..self }
    }

    /// The threads to use, from 1 to 1,024. The result does not depend on it.
    pub fn threads(self, threads: usize) -> Self {
        Solver { threads: Some(threads), ..self }
    }

    /// The bytes past which work is refused.
    pub fn max_memory(self, bytes: u64) -> Self {
        Solver { max_memory: Some(bytes), ..self }
    }

    /// Follows the work, in positions, and can stop it.
    pub fn watch(self, watch: Watch<'a>) -> Self {
        Solver { watch, ..self }
    }

    /// What [`Solver::solve`] would take. It is quick for any rules.
    pub fn estimate(&self) -> Result<Estimate, RunError> {
        let plan = Plan::new(&self.game, Detail { sides: false, burnt: false });
        Ok(cost::estimate(&plan, Extras::None, thread_count(self.threads)?))
    }

    /// The value of every position with best play by both sides.
    pub fn solve(&self) -> Result<Solution, RunError> {
        self.iterate(None)
    }

    /// The value of every position when `side` plays its best against `agent`.
    pub fn best_response(
        &self,
        agent: &dyn Agent<Puluc>,
        side: Side,
    ) -> Result<Solution, RunError> {
        self.iterate(Some((agent, side.other())))
    }

    /// What a best response scores against `agent`, over both seats, less the ½ that it would
    /// score against best play. It is from 0 to ½.
    pub fn exploitability(&self, agent: &dyn Agent<Puluc>) -> Result<f64, RunError> {
        let score = |side| self.best_response(agent, side)?.value(&self.game.initial_state(), side);
        Ok(((score(Side::Zero)? + score(Side::One)? - 1.0) / 2.0).max(0.0))
    }

    /// How games between two agents end, with no sampling.
    pub fn exact(&self, zero: &dyn Agent<Puluc>, one: &dyn Agent<Puluc>) -> Result<Odds, RunError> {
        self.follow(zero, one, false).map(|(odds, _)| odds)
    }

    /// As [`Solver::exact`], with the probability of finishing at each length from 0. That takes
    /// several times as long. It stops when less than 1e-12 is to come, or at length 100,000.
    pub fn exact_lengths(
        &self,
        zero: &dyn Agent<Puluc>,
        one: &dyn Agent<Puluc>,
    ) -> Result<(Odds, Vec<f64>), RunError> {
        self.follow(zero, one, true)
    }

    fn iterate(&self, opponent: Option<(&dyn Agent<Puluc>, Side)>) -> Result<Solution, RunError> {
        let tolerance = self.tolerance;
        if !TOLERANCES.contains(&tolerance) {
            return Err(RunError::Invalid(format!(
                "tolerance must be from 1e-13 to 0.1, not {tolerance:?}"
            )));
        }
        let Ground { graph, entries, workers, policies } =
            self.prepare(opponent.as_slice(), None)?;
        let side = opponent.map(|(_, side)| side);
        let opponent = side.map(|side| Opponent { side, policies: &policies[0] });
        let iteration = Iteration::new(&graph, &entries, opponent, &workers)?;
        let (residual, replies) = workers.run(|| {
            iteration.settle(tolerance)?;
            Ok((iteration.residual()?, iteration.replies()?))
        })?;
        let values = iteration.into_values();
        Ok(Solution(Arc::new(Solved {
            index: graph.index,
            values,
            opponent: side,
            replies,
            residual,
        })))
    }

    fn follow(
        &self,
        zero: &dyn Agent<Puluc>,
        one: &dyn Agent<Puluc>,
        with_lengths: bool,
    ) -> Result<(Odds, Vec<f64>), RunError> {
        let passes = 1 + usize::from(with_lengths);
        let Ground { graph, entries, workers, policies } =
            self.prepare(&[(zero, Side::Zero), (one, Side::One)], Some(passes))?;
        workers.run(|| {
            exact::follow(&graph, &entries, [&policies[0], &policies[1]], &workers, with_lengths)
        })
    }

    /// Checks the size, builds the graph and asks the agents. The work that follows makes
    /// `passes` over the positions, or else one for each view.
    fn prepare(
        &self,
        agents: &[(&dyn Agent<Puluc>, Side)],
        passes: Option<usize>,
    ) -> Result<Ground<'a>, RunError> {
        let asked = agents.iter().filter(|(agent, _)| agent.manner() != Manner::Uniform).count();
        let plan = Plan::new(&self.game, Detail { sides: !agents.is_empty(), burnt: asked > 0 });
        let extras = match agents.len() {
            0 => Extras::None,
            count => Extras::Agents { policies: asked, replies: count == 1 },
        };
        let threads = thread_count(self.threads)?;
        let spare = cost::admit(&cost::estimate(&plan, extras, threads), self.max_memory)?;
        agents.iter().try_for_each(|&(agent, _)| self.try_out(agent))?;

        let total = (passes.unwrap_or(plan.views()) + asked) as u64 * plan.totals().1 as u64;
        let workers = Workers::new(threads, self.watch, total)?;
        let (graph, entries) = workers.run(|| {
            let graph = Graph::new(Index::new(plan), &workers)?;
            let entries = order::entries(&graph.index, &workers)?;
            Ok((graph, entries))
        })?;
        let survey = Survey { graph: &graph, workers: &workers, spare: spare.into() };
        let policies = agents
            .iter()
            .map(|&(agent, side)| survey.policies(agent, side, &entries))
            .collect::<Result<_, _>>()?;
        Ok(Ground { graph, entries, workers, policies })
    }

    /// Asks about the first choice, so that an unfit agent is refused before any long work, and
    /// under rules that never give a real choice too.
    fn try_out(&self, agent: &dyn Agent<Puluc>) -> Result<(), RunError> {
        let first =
            successor(&self.game, &self.game.initial_state(), self.game.corn.throws()[0].into());
        match agent.manner() {
            Manner::Parallel | Manner::Greedy => {
                agent::probabilities(agent, &self.game, &[first]).map(drop)
            }
            _ => Ok(()),
        }
    }
}

impl fmt::Debug for Solver<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Solver");
        fields.field("game", &self.game).field("tolerance", &self.tolerance).finish_non_exhaustive()
    }
}
