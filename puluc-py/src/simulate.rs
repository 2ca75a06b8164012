//! `simulate` and `playout`.

use puluc_core::{self as core, Game as _, Kernel, Seed, Simulation};
use pyo3::prelude::*;

use crate::{
    agent_args::Player,
    args::{Int, seed_or_new},
    classes::{Game, State},
    errors::PulucError,
    kinds::natively,
    record::Record,
    summary::{Origin, Summary, agent_names},
    watch::Watcher,
};

pub const MAX_LENGTH: Int = Int(100_000);

/// Plays games first_index, first_index + 1, ... of a seed, and returns a Summary.
///
/// The result does not depend on threads, kernel or CPU. Without a seed it picks one, which the
/// summary holds. A game that reaches max_length choices is unfinished. Agents written in Python
/// run on the calling thread. Every game begins at start, if that is given. By default,
/// progress shows on a terminal or in a notebook.
#[pyfunction]
#[pyo3(
    signature = (game, games=Int(1_000_000), seed=None, agents=None, threads=None, first_index=Int(0), max_length=MAX_LENGTH, *, start=None, kernel=None, progress=None),
    text_signature = "(game, games=1000000, seed=None, agents=('random', 'random'), threads=None, first_index=0, max_length=100000, *, start=None, kernel=None, progress=None)"
)]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn simulate(
    py: Python<'_>,
    game: Py<Game>,
    games: Int,
    seed: Option<Int>,
    agents: Option<&Bound<'_, PyAny>>,
    threads: Option<Int>,
    first_index: Int,
    max_length: Int,
    start: Option<PyRef<'_, State>>,
    kernel: Option<&str>,
    progress: Option<bool>,
) -> PyResult<Summary> {
    let run = Run {
        game,
        games,
        seed,
        agents,
        threads,
        first_index,
        max_length,
        start,
        kernel,
        progress,
    };
    Ok(run.play(py, false)?.0)
}

/// The arguments of `simulate` and of `results`.
pub struct Run<'a, 'py> {
    pub game: Py<Game>,
    pub games: Int,
    pub seed: Option<Int>,
    pub agents: Option<&'a Bound<'py, PyAny>>,
    pub threads: Option<Int>,
    pub first_index: Int,
    pub max_length: Int,
    pub start: Option<PyRef<'py, State>>,
    pub kernel: Option<&'a str>,
    pub progress: Option<bool>,
}

impl Run<'_, '_> {
    pub fn play(
        self,
        py: Python<'_>,
        keeps_rows: bool,
    ) -> PyResult<(Summary, Option<core::Results>)> {
        let Run {
            game,
            games,
            seed,
            agents,
            threads,
            first_index,
            max_length,
            start,
            kernel,
            progress,
        } = self;
        let (games, seed, [zero, one]) =
            (games.count("games")?, seed_or_new(py, seed)?, Player::read_pair(agents)?);
        let (first_index, max_length) =
            (first_index.bits("first_index")?, max_length.count("max_length")?);
        let threads = threads.map(|threads| threads.count("threads")).transpose()?;
        let (kernel, names) =
            (kernel.map_or(Ok(Kernel::best()), kernel_named)?, agent_names(agents)?);
        let (sums, rows, path, start) = natively!(&game.get().rules, |rules| {
            let (zero, one) = (zero.agent(py, &game)?, one.agent(py, &game)?);
            let (zero, one) = (&*zero, &*one);
            let start =
                start.map_or_else(|| Ok(rules.initial_state()), |start| start.start_of(rules))?;
            Watcher::new("simulating", "games", progress).run(py, |watch| {
                let line = start.to_string();
                let run =
                    Simulation::new(rules, seed).agents(zero, one).kernel(kernel).watch(watch);
                let run = threads.into_iter().fold(run, Simulation::threads).start(start);
                let run = run.first_index(first_index).max_length(max_length);
                let rows = keeps_rows.then(|| run.results(games)).transpose()?;
                let sums =
                    rows.as_ref().map_or_else(|| run.run(games), |rows| Ok(rows.summary()))?;
                Ok((sums, rows, run.path()?, line))
            })?
        });
        let origin = Origin::new(names, max_length, start, Seed::new(seed, first_index), games);
        let (seed, rules, path) = (Some(seed), Some(game.get().rules), Some(path.name().into()));
        Ok((Summary { sums, seed, rules, path, origin: Some(origin) }, rows))
    }
}

/// The Record of game `index` of the run that simulate plays with this seed and these agents.
#[pyfunction]
#[pyo3(
    signature = (game, seed=None, index=Int(0), agents=None, max_length=MAX_LENGTH, *, start=None),
    text_signature = "(game, seed=None, index=0, agents=('random', 'random'), max_length=100000, *, start=None)"
)]
#[allow(clippy::useless_conversion, reason = "it is so for one kind of game alone")]
pub fn playout(
    py: Python<'_>,
    game: Py<Game>,
    seed: Option<Int>,
    index: Int,
    agents: Option<&Bound<'_, PyAny>>,
    max_length: Int,
    start: Option<PyRef<'_, State>>,
) -> PyResult<Record> {
    let (seed, index, max_length) =
        (seed_or_new(py, seed)?, index.bits("index")?, max_length.count("max_length")?);
    let [zero, one] = Player::read_pair(agents)?;
    let record = natively!(&game.get().rules, |rules| {
        let (zero, one) = (zero.agent(py, &game)?, one.agent(py, &game)?);
        let (zero, one) = (&*zero, &*one);
        let start = start.map(|start| start.start_of(rules)).transpose()?;
        let record = Watcher::silent().run(py, |watch| {
            let run = Simulation::new(rules, seed).agents(zero, one).max_length(max_length);
            start.into_iter().fold(run, Simulation::start).watch(watch).playout(index)
        })?;
        record.into()
    });
    Record::of(py, record)
}

/// The names of the kernels that this CPU can run, fastest first. All play the same games.
#[pyfunction]
pub fn kernels() -> Vec<&'static str> {
    Kernel::supported().map(Kernel::name).collect()
}

fn kernel_named(name: &str) -> PyResult<Kernel> {
    let kernel = Kernel::supported().find(|kernel| kernel.name().eq_ignore_ascii_case(name.trim()));
    kernel.ok_or_else(|| {
        PulucError::new_err(format!(
            "this CPU has no kernel {name:.40?}; use one of {:?}",
            kernels()
        ))
    })
}
