//! `dataset`: a row for each choice of a run.

use numpy::PyArray1;
use puluc_core::{Dataset, Game as _, RunError, Simulation};
use pyo3::{prelude::*, types::PyDict};

use crate::{
    agent_args::Player,
    args::{Int, seed_or_new},
    arrays,
    classes::{Game, State},
    errors::PulucError,
    kinds::{Native, natively, two_sided},
    simulate::{MAX_LENGTH, kernels},
    solution::Solution,
    watch::Watcher,
};

/// Plays as simulate does, and returns a dict of arrays with a row for each choice.
///
/// The rows go by game and then in order of play. "observation" and "mask" are the mover's view,
/// "action" is what it played, "side" is the mover, and "game" is the game's index. "score" is the
/// mover's at the end: 1, 0.5, 0, or NaN if unfinished. With a solution, "action_values" has the
/// value of each action to the mover, or NaN where it is illegal. What will not fit in memory is
/// refused with a TooLargeError; take it in pieces by first_index.
#[pyfunction]
#[pyo3(
    signature = (game, games=Int(10_000), seed=None, agents=None, threads=None, first_index=Int(0), max_length=MAX_LENGTH, *, start=None, solution=None, kernel=None, progress=None),
    text_signature = "(game, games=10000, seed=None, agents=('random', 'random'), threads=None, first_index=0, max_length=100000, *, start=None, solution=None, kernel=None, progress=None)"
)]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn dataset<'py>(
    py: Python<'py>,
    game: Py<Game>,
    games: Int,
    seed: Option<Int>,
    agents: Option<&Bound<'_, PyAny>>,
    threads: Option<Int>,
    first_index: Int,
    max_length: Int,
    start: Option<&State>,
    solution: Option<&Solution>,
    kernel: Option<&str>,
    progress: Option<bool>,
) -> PyResult<Bound<'py, PyDict>> {
    // No kernel plays these games, but the arguments of `simulate` are all taken.
    let known = kernels();
    if let Some(name) = kernel.filter(|it| !known.iter().any(|k| k.eq_ignore_ascii_case(it.trim())))
    {
        let reason = format!("this CPU has no kernel {name:.40?}; use one of {known:?}");
        return Err(PulucError::new_err(reason));
    }
    let (games, any) = (games.count("games")?, &game.get().rules);
    let settings = Settings {
        game: &game,
        seed: seed_or_new(py, seed)?,
        players: Player::read_pair(agents)?,
        threads: threads.map(|threads| threads.count("threads")).transpose()?,
        first_index: first_index.bits("first_index")?,
        max_length: max_length.count("max_length")?,
        start,
        progress,
    };
    let data = match solution {
        Some(Solution(table)) => {
            settings.run(py, two_sided(any)?, &|run| run.dataset_with_values(games, table))
        }
        None => natively!(any, |rules| settings.run(py, rules, &|run| run.dataset(games))),
    }?;
    let is_signed = data.game.last().is_none_or(|&last| i64::try_from(last).is_ok());
    let indices = PyArray1::from_vec(py, data.game).into_any();
    let (columns, cells) = (PyDict::new(py), any.observation_limits().len());
    columns.set_item("observation", arrays::table(py, data.observation, cells)?)?;
    columns.set_item("mask", arrays::table(py, data.mask, any.num_actions())?)?;
    columns.set_item("action", arrays::actions(py, data.action)?)?;
    columns.set_item("side", PyArray1::from_vec(py, data.side))?;
    columns
        .set_item("game", indices.call_method1("view", (if is_signed { "i8" } else { "u8" },))?)?;
    columns.set_item("score", PyArray1::from_vec(py, data.score))?;
    if let Some(values) = data.action_values {
        columns.set_item("action_values", arrays::table(py, values, any.num_actions())?)?;
    }
    Ok(columns)
}

struct Settings<'a> {
    game: &'a Py<Game>,
    seed: u64,
    players: [Player; 2],
    threads: Option<usize>,
    first_index: u64,
    max_length: u32,
    start: Option<&'a State>,
    progress: Option<bool>,
}

impl Settings<'_> {
    fn run<G: Native>(
        &self,
        py: Python<'_>,
        rules: &G,
        work: &(dyn Fn(Simulation<'_, G>) -> Result<Dataset, RunError> + Sync),
    ) -> PyResult<Dataset> {
        let [zero, one] = self.players.each_ref().map(|player| player.agent(py, self.game));
        let (zero, one) = (&*zero?, &*one?);
        let start = self.start.map(|start| start.start_of(rules)).transpose()?;
        Watcher::new("playing", "games", self.progress).run(py, |watch| {
            let run = Simulation::new(rules, self.seed).agents(zero, one).watch(watch);
            let run = self.threads.into_iter().fold(run, Simulation::threads);
            let run = start.into_iter().fold(run, Simulation::start);
            work(run.first_index(self.first_index).max_length(self.max_length))
        })
    }
}
