//! A whole game, throw by throw.

use alloc::{format, string::String, vec::Vec};

use crate::{
    base::rng::Seed,
    error::{FormatError, IllegalAction, require},
    game::{Action, Event, EventKind, Game, Phase, successor},
};

/// The most throws and choices that a record or a match holds.
pub const MAX_RECORD_ACTIONS: usize = 4_000_000;

/// The rules and every throw and choice of one game, finished or not. Each action is legal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Record<G: Game> {
    pub(crate) game: G,
    pub(crate) start: G::State,
    pub(crate) seed: Option<Seed>,
    pub(crate) actions: Vec<Action>,
    pub(crate) final_state: G::State,
}

impl<G: Game> Record<G> {
    /// Replays and checks `actions`. With a `seed`, the throws must be the ones that it gives.
    pub fn new(game: G, seed: Option<Seed>, actions: &[Action]) -> Result<Record<G>, FormatError> {
        Record::replay(game, seed, actions.iter(), |_, _, &action| Ok(action))
    }

    /// As [`Record::new`], for actions in any form that `read` can number.
    pub(crate) fn replay<T>(
        game: G,
        seed: Option<Seed>,
        given: impl ExactSizeIterator<Item = T>,
        read: impl Fn(&G, &G::State, T) -> Result<Action, IllegalAction>,
    ) -> Result<Record<G>, FormatError> {
        let count = given.len();
        require!(
            count <= MAX_RECORD_ACTIONS,
            "a record holds at most {MAX_RECORD_ACTIONS} actions, not {count}"
        );
        let mut throws = seed.map(|seed| seed.stream());
        let (mut state, mut actions) = (game.initial_state(), Vec::with_capacity(count));
        for (number, given) in (1..).zip(given) {
            let refuse = |why| FormatError::new(format!("action {number} of the record: {why}"));
            let action = read(&game, &state, given).map_err(refuse)?;
            if let (Phase::Throw(_), Some(throws), Some(corn)) =
                (game.phase(&state), &mut throws, game.corn())
            {
                let thrown = corn.throw_for(throws.throw());
                require!(
                    action == Action::from(thrown),
                    "action {number} of the record is throw {action}, but its seed throws {thrown}"
                );
            }
            state = game.after(&state, action).map_err(refuse)?;
            actions.push(action);
        }
        Ok(Record::played(game.clone(), game.initial_state(), seed, actions, state))
    }

    /// The record of actions that are known to lead from `start` to `final_state`.
    pub(crate) fn played(
        game: G,
        start: G::State,
        seed: Option<Seed>,
        actions: Vec<Action>,
        final_state: G::State,
    ) -> Record<G> {
        Record { game, start, seed, actions, final_state }
    }

    /// The rules.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The state before the first action.
    pub fn start(&self) -> &G::State {
        &self.start
    }

    /// The seed of the corn, unless the throws came from elsewhere.
    pub fn seed(&self) -> Option<Seed> {
        self.seed
    }

    /// Every throw and choice in order. Each is an argument for [`Game::after`].
    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    /// The state after the last action.
    pub fn final_state(&self) -> &G::State {
        &self.final_state
    }

    /// The game's length: its choices, passes included.
    pub fn length(&self) -> usize {
        self.steps().filter(|(state, _)| !self.game.phase(state).is_chance()).count()
    }

    /// Every state, from the first to the last: one more than there are actions.
    pub fn states(&self) -> impl Iterator<Item = G::State> + '_ {
        let mut actions = self.actions.iter();
        core::iter::successors(Some(self.start.clone()), move |state| {
            Some(successor(&self.game, state, *actions.next()?))
        })
    }

    /// Each action, with the state that it was played in.
    pub fn steps(&self) -> impl Iterator<Item = (G::State, Action)> + '_ {
        self.states().zip(self.actions.iter().copied())
    }

    /// The name of each action.
    pub fn action_names(&self) -> impl Iterator<Item = String> + '_ {
        self.steps().flat_map(|(state, action)| self.game.action_name(&state, action))
    }

    /// Everything that happened. Throws have their black faces if the record has a seed.
    pub fn events(&self) -> impl Iterator<Item = Event> + '_ {
        let mut throws = self.seed.map(|seed| seed.stream()).zip(self.game.corn());
        let events = self.steps().flat_map(|(state, action)| self.game.events(&state, action));
        events.flatten().map(move |mut event| {
            if let (EventKind::Thrown { black, .. }, Some((throws, corn))) =
                (&mut event.kind, &mut throws)
            {
                *black = Some(corn.black_faces(throws.throw().below(corn.total_weight())));
            }
            event
        })
    }
}
