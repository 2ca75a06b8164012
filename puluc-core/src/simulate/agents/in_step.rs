//! Play by tables: every game in hand takes one action in each round.

use super::{Playing, Run};
use crate::{
    agent::{InStep, Manner, Memo, Question},
    error::RunError,
    game::{Game, Legal, Side},
};

/// Enough games for the waits on memory to overlap, and few enough to stay in the nearest cache.
const IN_STEP: usize = 128;
/// Games join only after this many rounds, which is a turn for each side in Puluc. Then the same
/// side moves in them all, and the processor guesses the branches on it.
const ROUNDS_TO_A_WAVE: usize = 4;

impl<'a, G: Game> Run<'a, G> {
    /// The sides that play in step, if any does and neither side is slow.
    pub(super) fn tables(&self) -> Option<[Option<&'a dyn InStep<G>>; 2]> {
        let tables = self.agents.map(|agent| agent.in_step(self.game));
        let is_quick = |side: usize| {
            tables[side].is_some() || matches!(self.manners[side], Manner::Uniform | Manner::Greedy)
        };
        (tables.iter().any(Option::is_some) && is_quick(0) && is_quick(1)).then_some(tables)
    }

    pub(super) fn play_in_step(
        &mut self,
        tables: [Option<&dyn InStep<G>>; 2],
    ) -> Result<(), RunError> {
        let (game, job) = (self.game, self.job);
        let (mut seeds, mut games) = (job.seeds(16).fuse(), Vec::<Playing<G>>::new());
        let (mut actions, mut draws) = ([0; IN_STEP], [job.first.stream().choice(); IN_STEP]);
        let mut memo = Memo::for_games(job.games);
        loop {
            job.carry_on()?;
            for seed in seeds.by_ref().take(IN_STEP - games.len()) {
                games.push(self.begin(seed));
            }
            if games.is_empty() {
                return Ok(());
            }
            for _ in 0..ROUNDS_TO_A_WAVE {
                // For each slot, a bit for the side that has a real choice there.
                let mut asks = [0u8; IN_STEP];
                for (slot, playing) in games.iter_mut().enumerate() {
                    let state = &playing.seeded.state;
                    let side = game.phase(state).side().unwrap_or(Side::Zero).index();
                    if tables[side].is_none() {
                        actions[slot] = self.choice(playing, Side::BOTH[side])?.action();
                        continue;
                    }
                    let choices = game.choices(state);
                    actions[slot] = choices.get(0).unwrap_or_default();
                    draws[slot] = playing.seeded.choices.choice();
                    asks[slot] = u8::from(choices.len() > 1) << side;
                }
                let asking = asks.iter().fold(0, |sides, side| sides | side);
                for side in (0..2).filter(|side| asking >> side & 1 == 1) {
                    // Listing the slots takes no branch.
                    let (mut slots, mut count) = ([0; IN_STEP], 0);
                    for (slot, ask) in asks.iter().enumerate() {
                        slots[count] = slot;
                        count += usize::from(ask >> side & 1);
                    }
                    let questions = slots[..count].iter().map(|&slot| Question {
                        slot,
                        state: &games[slot].seeded.state,
                        draw: &draws[slot],
                    });
                    if let Some(table) = tables[side] {
                        table.answer(&questions.collect::<Vec<_>>(), &mut actions, &mut memo)?;
                    }
                }
                for slot in (0..games.len()).rev() {
                    if self.play(&mut games[slot], Legal(actions[slot]))?.is_none() {
                        self.end(games.swap_remove(slot))?;
                    }
                }
            }
        }
    }
}
