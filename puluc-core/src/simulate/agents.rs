//! Play between any agents.

use super::{
    job::Job,
    tally::{Counts, Tally},
};
use crate::{
    agent::{self, Agent, Context, Manner},
    error::{IllegalAction, RunError},
    game::{Action, Game, Legal, Side},
    play::{MAX_RECORD_ACTIONS, Record, SeededGame},
    run::Watch,
};

/// How many games are played abreast for an agent that likes batches.
const ABREAST: usize = 1024;

type Agents<'a, G> = [&'a dyn Agent<G>; 2];

/// Play between any agents. Games go abreast if an agent likes batches, and else one by one.
pub(super) fn play<G: Game>(
    game: &G,
    start: &G::State,
    agents: Agents<'_, G>,
    job: &Job<'_>,
    tally: &mut Tally,
) -> Result<(), RunError> {
    let batched = agents.map(|agent| agent.manner() == Manner::Batched);
    let abreast = if batched.contains(&true) { ABREAST } else { 1 };
    let (watch, mut seeds, mut games) = (job.agents_watch(), job.seeds(1).fuse(), Vec::new());
    loop {
        games.extend(
            seeds
                .by_ref()
                .take(abreast - games.len())
                .map(|seed| (SeededGame::new(game, start.clone(), seed), Counts::default())),
        );
        if games.is_empty() {
            return Ok(());
        }
        for (playing, counts) in &mut games {
            while let Some(side) =
                due(game, playing, job.max_length).filter(|side| !batched[side.index()])
            {
                if playing.length % 64 == 0 {
                    job.carry_on()?;
                }
                let choice = ask(game, playing, side, agents[side.index()], &watch)?;
                playing.play(game, choice, |event| counts.event(event.kind));
            }
        }
        let ended =
            games.extract_if(.., |(playing, _)| due(game, playing, job.max_length).is_none());
        ended.for_each(|(playing, counts)| tally.game(game, &playing, counts));
        for side in Side::BOTH.into_iter().filter(|side| batched[side.index()]) {
            job.carry_on()?;
            let mut waiting: Vec<_> = games
                .iter_mut()
                .filter_map(|entry| {
                    (due(game, &mut entry.0, job.max_length) == Some(side)).then_some(entry)
                })
                .collect();
            play_batch(game, agents[side.index()], &mut waiting, &watch)?;
        }
    }
}

fn play_batch<G: Game>(
    game: &G,
    agent: &dyn Agent<G>,
    waiting: &mut [&mut (SeededGame<G>, Counts)],
    watch: Watch<'_>,
) -> Result<(), RunError> {
    if waiting.is_empty() {
        return Ok(());
    }
    let states: Vec<G::State> = waiting.iter().map(|entry| entry.0.state.clone()).collect();
    let rows = agent::probabilities(agent, game, &states)?;
    for ((playing, counts), row) in waiting.iter_mut().zip(rows.chunks_exact(game.num_actions())) {
        let action = Context { draw: playing.choices.choice(), watch }.sample(row)?;
        playing.play(game, playing.admit(game, action)?, |event| counts.event(event.kind));
    }
    Ok(())
}

/// Plays one game and keeps its actions.
pub(super) fn record<G: Game>(
    game: &G,
    start: &G::State,
    agents: Agents<'_, G>,
    job: &Job<'_>,
) -> Result<Record<G>, RunError> {
    let (watch, seed) = (job.agents_watch(), job.first);
    let (mut playing, mut actions) =
        (SeededGame::new(game, start.clone(), seed), Vec::<Action>::new());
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
    Ok(Record::played(game.clone(), start.clone(), Some(seed), actions, playing.state))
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
