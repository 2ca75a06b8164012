//! Playing many seeded games, on vector instructions and threads.
//!
//! Game `i` of a seed is the same on every CPU and with any number of threads, so
//! [`playout`] replays any one game of a run.

mod agents;
mod job;
mod kernel;
mod scalar;
mod summary;
mod tally;

use std::{any::Any, fmt};

use job::Job;
pub use kernel::Kernel;
pub use summary::Summary;

use crate::{
    agent::{Agent, Manner, Random},
    base::rng::Seed,
    error::RunError,
    game::Game,
    play::{Record, check_max_length, check_start},
    puluc::Puluc,
    run::{UNWATCHED, Watch, thread_count, within},
};

/// Plays games 0 to `games - 1` of `seed` at random, on all cores. [`Simulation`] has the settings.
pub fn simulate<G: Game>(game: &G, games: u64, seed: u64) -> Result<Summary, RunError> {
    Simulation::new(game, seed).run(games)
}

/// Game `index` of [`simulate`]'s run with this `seed`.
pub fn playout<G: Game>(game: &G, seed: u64, index: u64) -> Result<Record<G>, RunError> {
    Simulation::new(game, seed).playout(index)
}

/// The settings of a run.
///
/// ```
/// use puluc_core::{Puluc, Simulation, agent::{Greedy, Random}};
///
/// let summary = Simulation::new(&Puluc::BELL, 7).agents(&Greedy, &Random).run(1000)?;
/// assert!(summary.wins[0] > summary.wins[1]);
/// # Ok::<(), puluc_core::RunError>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Simulation<'a, G: Game> {
    game: &'a G,
    first: Seed,
    start: Option<G::State>,
    agents: [&'a dyn Agent<G>; 2],
    max_length: u32,
    threads: Option<usize>,
    kernel: Kernel,
    watch: Watch<'a>,
}

impl<'a, G: Game> Simulation<'a, G> {
    /// The most games in one run.
    const MAX_GAMES: u64 = 1_000_000_000_000_000;

    /// Random play from game 0 of `seed`, on all cores, for at most 100,000 choices a game.
    pub fn new(game: &'a G, seed: u64) -> Self {
        Simulation {
            game,
            first: seed.into(),
            start: None,
            agents: [&Random, &Random],
            max_length: 100_000,
            threads: None,
            kernel: Kernel::best(),
            watch: UNWATCHED,
        }
    }

    /// The agents of side 0 and side 1.
    pub fn agents(self, zero: &'a dyn Agent<G>, one: &'a dyn Agent<G>) -> Self {
        Simulation { agents: [zero, one], ..self }
    }

    /// The position that every game starts from. Lengths and counts begin there, at 0.
    pub fn start(self, state: G::State) -> Self {
        Simulation { start: Some(state), ..self }
    }

    /// The number of the run's first game.
    pub fn first_index(self, index: u64) -> Self {
        Simulation { first: Seed { index, ..self.first }, ..self }
    }

    /// The length at which a game is left unfinished, from 1 to 10⁹.
    pub fn max_length(self, max_length: u32) -> Self {
        Simulation { max_length, ..self }
    }

    /// The most threads to use, from 1 to 1,024. The result does not depend on it.
    pub fn threads(self, threads: usize) -> Self {
        Simulation { threads: Some(threads), ..self }
    }

    /// The kernel for the runs that a kernel covers. The result does not depend on it.
    pub fn kernel(self, kernel: Kernel) -> Self {
        Simulation { kernel, ..self }
    }

    /// Follows the run, in games, and can stop it.
    pub fn watch(self, watch: Watch<'a>) -> Self {
        Simulation { watch, ..self }
    }

    /// Plays from 1 to 10¹⁵ games.
    pub fn run(&self, games: u64) -> Result<Summary, RunError> {
        within("games", games, 1, Self::MAX_GAMES)?;
        within("first_index", self.first.index, 0, u64::MAX - (games - 1))?;
        let (job, threads) = (self.job(self.first, games)?, thread_count(self.threads)?);
        let (kernel, start) = (self.kernel.prepare()?, self.checked_start()?);
        let manners = self.agents.map(|agent| agent.manner());
        // A thread is started only for enough games to repay starting it.
        let threads_for = |games_each: u64| games.div_ceil(games_each).min(threads as u64) as usize;

        if manners == [Manner::Uniform; 2] {
            let rules = (self.game as &dyn Any).downcast_ref::<Puluc>();
            match kernel.zip(rules.filter(|rules| kernel::covers(rules) && self.start.is_none())) {
                Some((level, rules)) => {
                    job.run(threads_for(4096), &|tally| kernel::play(level, rules, &job, tally))
                }
                None => job.run(threads_for(128), &|tally| {
                    scalar::play_at_random(self.game, &start, &job, tally)
                }),
            }
        } else {
            let is_local =
                manners.iter().any(|manner| matches!(manner, Manner::Local | Manner::Batched));
            let threads = if is_local { 1 } else { threads_for(1) };
            job.run(threads, &|tally| agents::play(self.game, &start, self.agents, &job, tally))
        }
    }

    /// Plays the game with this `index`, whatever the run's first, and keeps its actions.
    pub fn playout(&self, index: u64) -> Result<Record<G>, RunError> {
        agents::record(
            self.game,
            &self.checked_start()?,
            self.agents,
            &self.job(Seed { index, ..self.first }, 1)?,
        )
    }

    fn checked_start(&self) -> Result<G::State, RunError> {
        let Some(start) = &self.start else { return Ok(self.game.initial_state()) };
        check_start(self.game, start).map(|()| start.clone())
    }

    fn job(&self, first: Seed, games: u64) -> Result<Job<'a>, RunError> {
        check_max_length(self.max_length)?;
        Ok(Job::new(first, games, self.max_length, self.watch))
    }
}

impl<G: Game> fmt::Debug for Simulation<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Simulation");
        fields.field("game", self.game).field("first", &self.first).finish_non_exhaustive()
    }
}
