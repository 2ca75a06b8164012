//! Playing a dataset's games for their choices, and stopping once their rows cannot fit in memory.

use std::{
    ops::Range,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use super::super::{
    agents::{self, Log, Playing},
    job::Job,
};
use crate::{
    agent::Agent,
    error::RunError,
    game::{Action, Game},
    run::memory::{allocate, available_memory, in_units},
};

/// What is kept of each game until its rows are written, with room for its vector to grow.
const GAME_BYTES: f64 = (2 * size_of::<(u64, Range<usize>)>() + size_of::<&[Action]>()) as f64;
/// The same for each choice.
const CHOICE_BYTES: usize = 2 * size_of::<Action>();

/// The games that one thread played.
#[derive(Default)]
pub(super) struct Share {
    choices: Vec<Action>,
    /// Each game's index, and its place among the choices.
    games: Vec<(u64, Range<usize>)>,
}

struct Budget {
    free: u64,
    games: f64,
    row_bytes: f64,
    /// The choices made so far, by all threads. Those of games in play are counted now and then.
    rows: AtomicU64,
}

impl Budget {
    /// Refuses the run if it will have at least so many `rows`.
    fn allow(&self, rows: f64) -> Result<(), RunError> {
        let bytes = rows * self.row_bytes + self.games * GAME_BYTES;
        if bytes <= self.free as f64 {
            return Ok(());
        }
        Err(RunError::TooLarge(format!(
            "the dataset needs at least {}, and {} of memory is free; take it in pieces, with \
             fewer games and first_index",
            in_units(bytes as u128),
            in_units(self.free.into())
        )))
    }

    fn count(&self, more: usize) -> Result<(), RunError> {
        self.allow((self.rows.fetch_add(more as u64, Relaxed) + more as u64) as f64)
    }
}

struct Keeping<'a> {
    budget: &'a Budget,
    share: Share,
    squared_lengths: f64,
}

/// A game in play gets room for twice as many choices each time, and these count once it is full.
const FIRST_ROOM: usize = 128;

/// The choices that were counted while a game of this length was in play.
fn counted(length: usize) -> usize {
    if length > FIRST_ROOM { length.next_power_of_two() / 2 } else { 0 }
}

fn no_room<E>(_: E) -> RunError {
    RunError::TooLarge("cannot allocate the dataset; take it in pieces, with fewer games".into())
}

impl<G: Game> Log<G> for Keeping<'_> {
    fn keeps_choices(&self) -> bool {
        true
    }

    fn grow(&mut self, choices: &mut Vec<Action>) -> Result<(), RunError> {
        let length = choices.len();
        self.budget.count(counted(length + 1) - counted(length))?;
        choices.try_reserve_exact(length.max(FIRST_ROOM)).map_err(no_room)
    }

    fn ended(&mut self, _: &G, playing: &Playing<G>) -> Result<(), RunError> {
        let (Share { choices, games }, length) = (&mut self.share, playing.choices.len());
        self.budget.count(length - counted(length))?;
        choices.try_reserve(length).and(games.try_reserve(1)).map_err(no_room)?;
        games.push((playing.seeded.throws.seed.index, choices.len()..choices.len() + length));
        choices.extend_from_slice(&playing.choices);

        // The run's mean length is hardly ever six standard errors below that of its first games.
        self.squared_lengths += (length as f64).powi(2);
        if games.len() >= 32 && games.len().is_power_of_two() {
            let count = games.len() as f64;
            let mean = choices.len() as f64 / count;
            let variance = (self.squared_lengths / count - mean * mean).max(0.0);
            self.budget.allow((mean - 6.0 * (variance / count).sqrt()) * self.budget.games)?;
        }
        Ok(())
    }
}

/// Plays the job's games, whose rows will take `row_bytes` each.
pub(super) fn play<G: Game>(
    game: &G,
    start: &G::State,
    agents: [&dyn Agent<G>; 2],
    job: &Job<'_>,
    threads: usize,
    row_bytes: usize,
) -> Result<Vec<Share>, RunError> {
    let (games, row_bytes) = (job.games as f64, (row_bytes + CHOICE_BYTES) as f64);
    let budget = &Budget { free: available_memory(), games, row_bytes, rows: 0.into() };
    budget.allow(games)?;
    let shares = Mutex::new(Vec::new());
    job.run(threads, None, &|_| {
        let mut log = Keeping { budget, share: Share::default(), squared_lengths: 0.0 };
        agents::play(game, start, agents, job, &mut log)?;
        shares.lock().unwrap_or_else(PoisonError::into_inner).push(log.share);
        Ok(())
    })?;
    Ok(shares.into_inner().unwrap_or_else(PoisonError::into_inner))
}

/// The choices of each game, by its index.
pub(super) fn in_order<'a>(
    shares: &'a [Share],
    job: &Job<'_>,
) -> Result<Vec<&'a [Action]>, RunError> {
    let mut played: Vec<&[Action]> = allocate(job.games as usize, || job.carry_on())?;
    for share in shares {
        for (index, place) in &share.games {
            played[(index - job.first.index) as usize] = &share.choices[place.clone()];
        }
    }
    Ok(played)
}
