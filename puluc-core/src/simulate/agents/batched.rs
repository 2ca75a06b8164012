//! Play by agents that are asked about many states at once.

use super::{Playing, Run};
use crate::{
    agent::{self, Context, Manner},
    error::RunError,
    game::{Action, Game, Legal, Side},
};

/// How many games are played abreast.
const ABREAST: usize = 1024;

impl<G: Game> Run<'_, G> {
    /// An agent sees the games from the oldest to the newest, and forced actions too. One that
    /// keeps a generator of its own plays the same games only while that stays so.
    pub(super) fn play_batched(&mut self) -> Result<(), RunError> {
        let (job, batched) = (self.job, self.manners.map(Manner::likes_batches));
        let (mut seeds, mut games) = (job.seeds(1).fuse(), Vec::<Box<Playing<G>>>::new());
        let mut batch = Batch { slots: Vec::new(), states: Vec::new(), rows: Vec::new() };
        loop {
            for seed in seeds.by_ref().take(ABREAST - games.len()) {
                games.push(Box::new(self.begin(seed)));
            }
            if games.is_empty() {
                return Ok(());
            }
            for playing in &mut games {
                self.play_while(playing, |side| !batched[side.index()])?;
            }
            for playing in games.extract_if(.., |playing| playing.due.is_none()) {
                self.end(*playing)?;
            }
            for side in Side::BOTH.into_iter().filter(|side| batched[side.index()]) {
                job.carry_on()?;
                self.play_batch(side, &mut games, &mut batch)?;
            }
        }
    }

    /// Plays one action in each game that waits for `side`.
    fn play_batch(
        &mut self,
        side: Side,
        games: &mut [Box<Playing<G>>],
        Batch { slots, states, rows }: &mut Batch<G>,
    ) -> Result<(), RunError> {
        let (game, width) = (self.game, self.game.num_actions());
        slots.clear();
        slots.extend((0..games.len()).filter(|&slot| games[slot].due == Some(side)));
        if slots.is_empty() {
            return Ok(());
        }
        states.clear();
        states.extend(slots.iter().map(|&slot| games[slot].seeded.state.clone()));
        if self.manners[side.index()] == Manner::Together {
            let context = |&slot: &usize| Context {
                draw: games[slot].seeded.choices.choice(),
                watch: self.watch,
            };
            let contexts: Vec<_> = slots.iter().map(context).collect();
            let actions = self.agents[side.index()].choose_many(game, states, &contexts)?;
            for (at, &slot) in slots.iter().enumerate() {
                // An action that is left out is refused as one that does not exist.
                let action = actions.get(at).copied().unwrap_or(Action::MAX);
                let choice = games[slot].seeded.admit(game, action)?;
                self.play(&mut games[slot], choice)?;
            }
            return Ok(());
        }
        rows.clear();
        rows.resize(slots.len() * width, 0.0);
        self.agents[side.index()].probabilities(game, states, rows)?;
        for (&slot, row) in slots.iter().zip(rows.chunks_exact_mut(width)) {
            let playing = &mut *games[slot];
            let (draw, state) = (playing.seeded.choices.choice(), &playing.seeded.state);
            let (context, choices) = (Context { draw, watch: self.watch }, game.choices(state));
            let action = match context.sample_quickly(choices, |action| row[usize::from(action)]) {
                Some(action) => action,
                None => agent::normalise(game, state, row).and_then(|()| context.sample(row))?,
            };
            self.play(playing, Legal(action))?;
        }
        Ok(())
    }
}

/// Room that one batch after another uses.
struct Batch<G: Game> {
    slots: Vec<usize>,
    states: Vec<G::State>,
    rows: Vec<f64>,
}
