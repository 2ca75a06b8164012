//! Many games stepped together, for reinforcement learning.

use super::States;
use crate::{
    base::rng::Seed,
    error::{IllegalAction, RunError},
    game::{Action, Actions, Game, Legal, Side},
    play::{SeededGame, check_max_length},
    run::within,
};

/// The most games in a batch, and the most cells in its observations.
const MAX_ENVS: u64 = 1 << 20;
const MAX_CELLS: u64 = 1 << 30;

/// A batch of games that each wait for a choice. The corn is thrown for them.
///
/// A game that ends or reaches the cap is replaced in the same step. Environment `i` plays games
/// `i`, `i + 2³²`, `i + 2·2³²` and so on of the seed, whatever the size of the batch.
#[derive(Clone, Debug)]
pub struct VectorEnv<G: Game> {
    pub(super) game: G,
    pub(super) max_length: u32,
    pub(super) skip_forced: bool,
    pub(super) observation_len: usize,
    pub(super) games: Vec<SeededGame<G>>,
    /// The legal actions of the games as last shown. Listing them is a third of a step.
    pub(super) shown: Vec<Actions>,
    /// Whether the caller has seen the games in play, so that a reset should replace them.
    pub(super) seen: bool,
}

/// What a batch shows after a step. Each list has an entry, or a row, for each environment.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct VectorStep {
    /// The game in play, as the side to choose sees it.
    pub observation: Vec<i8>,
    /// 1 for each legal action, and 0 for the others.
    pub mask: Vec<i8>,
    /// The side to choose.
    pub side: Vec<i8>,
    /// The player to choose. With two players it is the side.
    pub player: Vec<i8>,
    /// By side, 1 for a game just won, -1 for one just lost, and else 0.
    pub rewards: Vec<[f32; 2]>,
    /// Whether a game has just ended.
    pub terminated: Vec<bool>,
    /// Whether a game has just reached the cap on length.
    pub truncated: Vec<bool>,
    /// The last state of that game, as seen by the side whose action the step played; else zeros.
    pub final_observation: Vec<i8>,
}

impl<G: Game> VectorEnv<G> {
    /// From 1 to 2²⁰ games, each truncated at `max_length` choices.
    ///
    /// With `skip_forced`, an action that is the only legal one is played without asking. A game
    /// with no real choice at all stops before its last action, so that every game takes a step.
    pub fn new(
        game: G,
        num_envs: usize,
        seed: u64,
        max_length: u32,
        skip_forced: bool,
    ) -> Result<Self, RunError> {
        let mut batch = VectorEnv::empty(game, num_envs, max_length, skip_forced)?;
        batch.deal(seed, num_envs);
        Ok(batch)
    }

    pub(super) fn empty(
        game: G,
        num_envs: usize,
        max_length: u32,
        skip_forced: bool,
    ) -> Result<Self, RunError> {
        let observation_len = game.observation_limits().len();
        within(
            "num_envs",
            num_envs as u64,
            1,
            MAX_ENVS.min(MAX_CELLS / observation_len.max(1) as u64),
        )?;
        check_max_length(max_length)?;
        Ok(VectorEnv {
            game,
            max_length,
            skip_forced,
            observation_len,
            games: Vec::new(),
            shown: vec![Actions::EMPTY; num_envs],
            seen: false,
        })
    }

    /// The rules.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The state of each game in play.
    pub fn states(&self) -> impl ExactSizeIterator<Item = &G::State> {
        self.games.iter().map(|playing| &playing.state)
    }

    /// A copy of the games in play.
    pub fn to_states(&self) -> Result<States<G>, RunError> {
        States::from_checked(&self.game, self.states().cloned())
    }

    /// The seed of each game in play, with which a [`Match`](crate::Match) has the same corn.
    pub fn seeds(&self) -> impl ExactSizeIterator<Item = Seed> {
        self.games.iter().map(|playing| playing.throws.seed)
    }

    /// Shows the first games. After that, it abandons the games in play for the next ones.
    pub fn reset(&mut self) -> VectorStep {
        let mut step = self.blank();
        for env in 0..self.games.len() {
            if self.seen {
                self.restart(env);
            }
            self.show(env, &mut step);
        }
        self.seen = true;
        step
    }

    /// As a new batch with this seed would [`reset`](VectorEnv::reset).
    pub fn reset_with_seed(&mut self, seed: u64) -> VectorStep {
        self.deal(seed, self.games.len());
        self.reset()
    }

    fn deal(&mut self, seed: u64, num_envs: usize) {
        self.games = (0..num_envs as u64).map(|index| self.start(Seed::new(seed, index))).collect();
        self.seen = false;
    }

    /// Plays one action in each game. If any is illegal, none is played.
    pub fn step(&mut self, actions: &[Action]) -> Result<VectorStep, IllegalAction> {
        let (given, wanted) = (actions.len(), self.games.len());
        if given != wanted {
            return Err(IllegalAction::new(format!(
                "give {wanted} actions, one for each environment, not {given}"
            )));
        }
        for (env, &action) in actions.iter().enumerate() {
            if !self.shown[env].contains(action) {
                let refusal = |why| IllegalAction::new(format!("environment {env}: {why}"));
                self.games[env].admit(&self.game, action).map_err(refusal)?;
            }
        }
        let mut step = self.blank();
        for (env, &action) in actions.iter().enumerate() {
            self.play(env, Legal(action), &mut step);
            self.show(env, &mut step);
        }
        self.seen = true;
        Ok(step)
    }

    fn play(&mut self, env: usize, mut choice: Legal, step: &mut VectorStep) {
        let (game, playing) = (&self.game, &mut self.games[env]);
        let actor = game.phase(&playing.state).side().unwrap_or(Side::Zero);
        loop {
            playing.play(game, choice, |_| {});
            if playing.throw_while_due(game, |_| {}).is_none() || playing.length >= self.max_length
            {
                break;
            }
            match self.skip_forced.then(|| forced(game, playing)).flatten() {
                Some(only) => choice = only,
                None => return,
            }
        }
        let row = &mut step.final_observation[env * self.observation_len..][..self.observation_len];
        game.observe(&playing.state, actor, row);
        let outcome = game.phase(&playing.state).outcome();
        (step.terminated[env], step.truncated[env]) = (outcome.is_some(), outcome.is_none());
        step.rewards[env] = Side::BOTH
            .map(|side| outcome.map_or(0.0, |outcome| 2.0 * outcome.score(side) as f32 - 1.0));
        self.restart(env);
    }

    fn restart(&mut self, env: usize) {
        let Seed { seed, index } = self.games[env].throws.seed;
        self.games[env] = self.start(Seed::new(seed, index.wrapping_add(1 << 32)));
    }

    fn start(&self, seed: Seed) -> SeededGame<G> {
        let (game, mut playing) =
            (&self.game, SeededGame::new(&self.game, self.game.initial_state(), seed));
        playing.throw_while_due(game, |_| {});
        while self.skip_forced
            && let Some(only) = forced(game, &playing)
        {
            let mut ahead = playing.clone();
            ahead.play(game, only, |_| {});
            if ahead.throw_while_due(game, |_| {}).is_none() || ahead.length >= self.max_length {
                break;
            }
            playing = ahead;
        }
        playing
    }

    fn blank(&self) -> VectorStep {
        let envs = self.games.len();
        VectorStep {
            observation: vec![0; envs * self.observation_len],
            mask: vec![0; envs * self.game.num_actions()],
            side: vec![0; envs],
            player: vec![0; envs],
            rewards: vec![[0.0; 2]; envs],
            terminated: vec![false; envs],
            truncated: vec![false; envs],
            final_observation: vec![0; envs * self.observation_len],
        }
    }

    fn show(&mut self, env: usize, step: &mut VectorStep) {
        let (game, state) = (&self.game, &self.games[env].state);
        let side = game.phase(state).side().unwrap_or(Side::Zero);
        game.observe(
            state,
            side,
            &mut step.observation[env * self.observation_len..][..self.observation_len],
        );
        self.shown[env] = game.choices(state);
        self.shown[env]
            .write_mask(&mut step.mask[env * game.num_actions()..][..game.num_actions()]);
        step.side[env] = side as i8;
        step.player[env] = game.player(state).map_or(side as i8, |player| player as i8);
    }
}

fn forced<G: Game>(game: &G, playing: &SeededGame<G>) -> Option<Legal> {
    let mut choices = game.choices(&playing.state).iter();
    choices.next().filter(|_| choices.next().is_none()).map(Legal)
}
