//! Playing games one action at a time, with any agents.

use super::{job::Job, summary::Tally};
use crate::{
    agent::{self, Agent, Context, Manner},
    error::{IllegalAction, RunError},
    game::{Action, Game, Legal, Side},
    play::{MAX_RECORD_ACTIONS, Record, SeededGame},
    run::Watch,
};

/// How many choices of one game, or how many games, pass between looks at the watch.
const WATCH_EVERY_CHOICES: u32 = 4096;
const WATCH_EVERY_GAMES: u64 = 64;
/// How many games are played abreast for an agent that likes batches.
const ABREAST: usize = 1024;

type Agents<'a, G> = [&'a dyn Agent<G>; 2];

/// Random play, with the instructions for counting bits where the CPU has them.
pub(super) fn play_at_random<G: Game>(
    game: &G,
    job: &Job<'_>,
    tally: &mut Tally,
) -> Result<(), RunError> {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if let Some(modern) = fearless_simd::Level::new().as_avx2() {
        return fearless_simd::Simd::vectorize(
            modern,
            #[inline(always)]
            || random_games(game, job, tally),
        );
    }
    random_games(game, job, tally)
}

/// With the agent known, a whole game compiles into one loop.
#[inline(always)]
fn random_games<G: Game>(game: &G, job: &Job<'_>, tally: &mut Tally) -> Result<(), RunError> {
    for (played, seed) in (1u64..).zip(job.seeds(64)) {
        let mut playing = SeededGame::new(game, seed);
        while playing.length < job.max_length && playing.throw_while_due(game, |_| {}).is_some() {
            let choices = game.choices(&playing.state);
            let rank = playing.choices.choice().below(choices.len() as u32);
            let Some(action) = choices.get(rank as usize) else { break };
            playing.play(game, Legal(action), |event| tally.event(event.kind));
            if playing.length.is_multiple_of(WATCH_EVERY_CHOICES) {
                job.carry_on()?;
            }
        }
        if played.is_multiple_of(WATCH_EVERY_GAMES) {
            job.carry_on()?;
        }
        count(game, &playing, tally);
    }
    Ok(())
}

/// Play between any agents. Games go abreast if an agent likes batches, and else one by one.
pub(super) fn play<G: Game>(
    game: &G,
    agents: Agents<'_, G>,
    job: &Job<'_>,
    tally: &mut Tally,
) -> Result<(), RunError> {
    let batched = agents.map(|agent| agent.manner() == Manner::Batched);
    let abreast = if batched.contains(&true) { ABREAST } else { 1 };
    let (watch, mut seeds, mut games) = (job.agents_watch(), job.seeds(1).fuse(), Vec::new());
    loop {
        games.extend(
            seeds.by_ref().take(abreast - games.len()).map(|seed| SeededGame::new(game, seed)),
        );
        if games.is_empty() {
            return Ok(());
        }
        for playing in &mut games {
            while let Some(side) =
                due(game, playing, job.max_length).filter(|side| !batched[side.index()])
            {
                if playing.length % 64 == 0 {
                    job.carry_on()?;
                }
                let choice = ask(game, playing, side, agents[side.index()], &watch)?;
                playing.play(game, choice, |event| tally.event(event.kind));
            }
        }
        let ended = games.extract_if(.., |playing| due(game, playing, job.max_length).is_none());
        ended.for_each(|playing| count(game, &playing, tally));
        for side in Side::BOTH.into_iter().filter(|side| batched[side.index()]) {
            job.carry_on()?;
            let mut waiting: Vec<_> = games
                .iter_mut()
                .filter_map(|playing| {
                    (due(game, playing, job.max_length) == Some(side)).then_some(playing)
                })
                .collect();
            play_batch(game, agents[side.index()], &mut waiting, &watch, tally)?;
        }
    }
}

fn play_batch<G: Game>(
    game: &G,
    agent: &dyn Agent<G>,
    waiting: &mut [&mut SeededGame<G>],
    watch: Watch<'_>,
    tally: &mut Tally,
) -> Result<(), RunError> {
    if waiting.is_empty() {
        return Ok(());
    }
    let states: Vec<G::State> = waiting.iter().map(|playing| playing.state.clone()).collect();
    let rows = agent::probabilities(agent, game, &states)?;
    for (playing, row) in waiting.iter_mut().zip(rows.chunks_exact(game.num_actions())) {
        let action = Context { draw: playing.choices.choice(), watch }.sample(row)?;
        playing.play(game, playing.admit(game, action)?, |event| tally.event(event.kind));
    }
    Ok(())
}

/// Plays one game and keeps its actions.
pub(super) fn record<G: Game>(
    game: &G,
    agents: Agents<'_, G>,
    job: &Job<'_>,
) -> Result<Record<G>, RunError> {
    let (watch, seed) = (job.agents_watch(), job.first);
    let (mut playing, mut actions) = (SeededGame::new(game, seed), Vec::<Action>::new());
    while playing.length < job.max_length
        && let Some(side) = playing.throw_while_due(game, |throw| actions.push(throw))
    {
        if actions.len() >= MAX_RECORD_ACTIONS {
            return Err(RunError::TooLarge(format!(
                "a record holds at most {MAX_RECORD_ACTIONS} throws and choices; lower max_length"
            )));
        }
        job.carry_on()?;
        let choice = ask(game, &mut playing, side, agents[side.index()], &watch)?;
        actions.push(choice.action());
        playing.play(game, choice, |_| {});
    }
    Ok(Record { game: game.clone(), seed: Some(seed), actions, final_state: playing.state })
}

/// Throws until a choice is due, and says whose, unless the game is over or at the cap.
fn due<G: Game>(game: &G, playing: &mut SeededGame<G>, max_length: u32) -> Option<Side> {
    (playing.length < max_length).then(|| playing.throw_while_due(game, |_| {}))?
}

fn ask<G: Game>(
    game: &G,
    playing: &mut SeededGame<G>,
    side: Side,
    agent: &dyn Agent<G>,
    watch: Watch<'_>,
) -> Result<Legal, RunError> {
    let action =
        agent.choose(game, &playing.state, &Context { draw: playing.choices.choice(), watch })?;
    playing.admit(game, action).map_err(|why| {
        let state = &playing.state;
        IllegalAction::new(format!("side {side}'s agent chose {action} in \"{state}\": {why}"))
            .into()
    })
}

#[inline]
fn count<G: Game>(game: &G, playing: &SeededGame<G>, tally: &mut Tally) {
    tally.outcome(game.phase(&playing.state).outcome(), 1);
    tally.length(playing.length);
    tally.sums.honourable += u64::from(game.is_honourable(&playing.state));
}
