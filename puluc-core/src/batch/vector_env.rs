//! Many games stepped together, for reinforcement learning.

use super::{
    States,
    dealer::{Dealer, Pace},
    room::room,
    step::{Shape, StepArrays, VectorStep},
};
use crate::{
    base::{bits, rng::Seed},
    error::{IllegalAction, RunError},
    game::{Action, Actions, Game, Legal, Side},
    play::SeededGame,
    run::{Watch, with_modern_instructions},
};

/// Games are played and then shown this many at a time, while they are still in the cache.
const BLOCK: usize = 32;

/// A batch of games that each wait for a choice. The corn is thrown for them.
///
/// A game that ends or reaches the cap is replaced in the same step. Environment `i` plays games
/// `i`, `i + 2³²`, `i + 2·2³²` and so on of the seed, whatever the size of the batch.
///
/// [`reset`](VectorEnv::reset) and [`step`](VectorEnv::step) make new arrays, and panic if there is
/// no memory for them. [`reset_into`](VectorEnv::reset_into) and
/// [`step_into`](VectorEnv::step_into) write into the caller's, and can be stopped.
#[derive(Clone, Debug)]
pub struct VectorEnv<G: Game> {
    pub(super) dealer: Dealer<G>,
    pub(super) shape: Shape,
    pub(super) games: Vec<SeededGame<G>>,
    /// Some legal actions of each game: all, if it has been shown. Listing them again is slow.
    pub(super) shown: Vec<Actions>,
    /// The games that a call has changed so far, as they were, in case it is stopped.
    pub(super) before: Vec<SeededGame<G>>,
    /// Whether the caller has seen the games in play, so that a reset should replace them.
    pub(super) seen: bool,
}

/// What a call does to each game before it shows it.
#[derive(Clone, Copy)]
enum Change<'a> {
    Nothing,
    NextGame,
    FirstGame { seed: u64 },
    Play { legal: &'a [Action] },
}

impl<G: Game> VectorEnv<G> {
    /// A batch from the initial state. [`VectorEnv::builder`] explains the settings, and has more.
    pub fn new(
        game: G,
        num_envs: usize,
        seed: u64,
        max_length: u32,
        skip_forced: bool,
    ) -> Result<Self, RunError> {
        Self::builder(game, num_envs).max_length(max_length).skip_forced(skip_forced).build(seed)
    }

    /// The rules.
    pub fn game(&self) -> &G {
        &self.dealer.game
    }

    /// The state of each game in play.
    pub fn states(&self) -> impl ExactSizeIterator<Item = &G::State> {
        self.games.iter().map(|playing| &playing.state)
    }

    /// A copy of the games in play.
    pub fn to_states(&self) -> Result<States<G>, RunError> {
        States::from_checked(self.game(), self.states().cloned())
    }

    /// The seed of each game in play, with which a [`Match`](crate::Match) has the same corn.
    pub fn seeds(&self) -> impl ExactSizeIterator<Item = Seed> {
        self.games.iter().map(|playing| playing.throws.seed)
    }

    /// Shows the first games. After that, it abandons the games in play for the next ones.
    pub fn reset(&mut self) -> VectorStep {
        self.in_new_arrays(self.resetting(None))
    }

    /// As a new batch with this seed would [`reset`](VectorEnv::reset).
    pub fn reset_with_seed(&mut self, seed: u64) -> VectorStep {
        self.in_new_arrays(self.resetting(Some(seed)))
    }

    /// Plays one action in each game. If any is illegal, none is played.
    pub fn step(&mut self, actions: &[Action]) -> Result<VectorStep, IllegalAction> {
        self.admit(actions).map(|change| self.in_new_arrays(change))
    }

    /// A step of zeros with this batch's sizes, whose [`arrays`](VectorStep::arrays) can be filled.
    pub fn blank_step(&self) -> Result<VectorStep, RunError> {
        VectorStep::zeros(self.shape)
    }

    /// As [`reset`](VectorEnv::reset), or with a seed as
    /// [`reset_with_seed`](VectorEnv::reset_with_seed). It fails as `step_into` does.
    pub fn reset_into(
        &mut self,
        seed: Option<u64>,
        out: StepArrays<'_>,
        watch: Option<Watch<'_>>,
    ) -> Result<(), RunError> {
        self.change(self.resetting(seed), out, watch)
    }

    /// As [`step`](VectorEnv::step), but it overwrites `out`. If it fails, no game has changed.
    ///
    /// Only skipping forced actions can take long, so only then is `watch` called. If that stops
    /// the call, `out` is left part written.
    pub fn step_into(
        &mut self,
        actions: &[Action],
        out: StepArrays<'_>,
        watch: Option<Watch<'_>>,
    ) -> Result<(), RunError> {
        self.change(self.admit(actions)?, out, watch)
    }

    fn resetting(&self, seed: Option<u64>) -> Change<'static> {
        match seed {
            Some(seed) => Change::FirstGame { seed },
            None if self.seen => Change::NextGame,
            None => Change::Nothing,
        }
    }

    fn admit<'a>(&self, actions: &'a [Action]) -> Result<Change<'a>, IllegalAction> {
        let (given, wanted) = (actions.len(), self.games.len());
        if given != wanted {
            return Err(IllegalAction::new(format!(
                "give {wanted} actions, one for each environment, not {given}"
            )));
        }
        for (env, (&action, shown)) in actions.iter().zip(&self.shown).enumerate() {
            if !shown.contains(action) {
                let refusal = |why: IllegalAction| why.in_environment(env);
                self.games[env].admit(self.game(), action).map_err(refusal)?;
            }
        }
        Ok(Change::Play { legal: actions })
    }

    fn in_new_arrays(&mut self, change: Change<'_>) -> VectorStep {
        let mut step = self.blank_step().expect("memory for a step");
        self.change(change, step.arrays(), None).expect("arrays that fit, and no watch");
        step
    }

    /// Changes and shows every game, or none.
    fn change(
        &mut self,
        change: Change<'_>,
        out: StepArrays<'_>,
        watch: Option<Watch<'_>>,
    ) -> Result<(), RunError> {
        out.check(self.shape)?;
        let watch = watch.filter(|_| self.dealer.skip_forced);
        if watch.is_some() && self.before.capacity() < self.games.len() {
            self.before = room(self.games.len())?;
        }
        let result = self.change_each(change, out, watch);
        if result.is_ok() {
            self.seen = true;
        } else {
            self.games[..self.before.len()].swap_with_slice(&mut self.before);
            self.shown.fill(Actions::EMPTY);
        }
        self.before.clear();
        result
    }

    fn change_each(
        &mut self,
        change: Change<'_>,
        mut out: StepArrays<'_>,
        watch: Option<Watch<'_>>,
    ) -> Result<(), RunError> {
        let (dealer, pace) = (&self.dealer, &mut Pace::new(watch, self.games.len()));
        out.clear_endings();
        let blocks = self.games.chunks_mut(BLOCK).zip(self.shown.chunks_mut(BLOCK));
        for (first, (games, shown)) in (0..).step_by(BLOCK).zip(blocks) {
            if watch.is_some() {
                self.before.extend_from_slice(games);
            }
            for at in by_side(&dealer.game, games) {
                let (env, playing) = (first + at, &mut games[at]);
                match change {
                    Change::Nothing => {}
                    Change::NextGame => dealer.restart(env, playing, pace)?,
                    Change::FirstGame { seed } => {
                        *playing = dealer.start(env, Seed::new(seed, env as u64), pace)?;
                    }
                    Change::Play { legal } => {
                        dealer.play(env, playing, Legal(legal[env]), &mut out, pace)?;
                    }
                }
            }
            with_modern_instructions(
                #[inline(always)]
                || show(&dealer.game, self.shape, first, games, shown, &mut out),
            );
        }
        Ok(())
    }
}

/// The places of a block's games, with side 0's first. Then branches on the side are guessed right.
#[inline]
fn by_side<G: Game>(game: &G, games: &[SeededGame<G>]) -> impl Iterator<Item = usize> + use<G> {
    let side = |playing: &SeededGame<G>| game.phase(&playing.state).side().map_or(0, Side::index);
    let places =
        games.iter().enumerate().fold(0, |set, (at, it)| set | 1 << (BLOCK * side(it) + at));
    bits(places).map(|bit| usize::from(bit) % BLOCK)
}

/// Shows the games of the environments from `first` on.
#[inline(always)]
fn show<G: Game>(
    game: &G,
    Shape { cells, actions, .. }: Shape,
    first: usize,
    games: &[SeededGame<G>],
    shown: &mut [Actions],
    out: &mut StepArrays<'_>,
) {
    out.observation[first * cells..][..games.len() * cells].fill(0);
    for at in by_side(game, games) {
        let (env, state, shown) = (first + at, &games[at].state, &mut shown[at]);
        let side = game.phase(state).side().unwrap_or(Side::Zero);
        game.observe(state, side, &mut out.observation[env * cells..][..cells]);
        *shown = game.choices(state);
        shown.write_mask(&mut out.mask[env * actions..][..actions]);
        out.side[env] = side as i8;
        out.player[env] = game.player(state).map_or(side as i8, |player| player as i8);
    }
}
