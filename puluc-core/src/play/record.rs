//! A whole game, throw by throw.

use alloc::{string::String, vec::Vec};
use core::hash::{Hash, Hasher};

use crate::{
    base::{Value, rng::Seed},
    error::{ActionReason, FormatError, FormatReason, IllegalAction, require},
    game::{Action, Event, EventKind, Game, fields::MAX_TEXT, successor},
};

/// The most throws and choices that a record or a match holds.
pub const MAX_RECORD_ACTIONS: usize = 4_000_000;
pub(crate) const MAX_NOTES: usize = 100;

/// The rules and every throw and choice of one game, finished or not. Each action is legal.
///
/// Two records that differ only in which black faces they know of are equal.
#[derive(Clone, Debug, Eq)]
pub struct Record<G: Game> {
    pub(super) game: G,
    pub(super) start: G::State,
    pub(super) seed: Option<Seed>,
    pub(super) actions: Vec<Action>,
    pub(super) final_state: G::State,
    /// The black faces of real corn, after the place of its throw among the actions. Ascending.
    pub(super) faces: Vec<(usize, u8)>,
    pub(super) notes: Vec<(String, String)>,
}

impl<G: Game> Record<G> {
    /// Replays and checks `actions`. With a `seed`, the throws must be the ones that it gives.
    pub fn new(game: G, seed: Option<Seed>, actions: &[Action]) -> Result<Record<G>, FormatError> {
        Record::from_start(game.clone(), game.initial_state(), seed, actions)
    }

    /// As [`Record::new`], from any state in which the game is not over.
    pub fn from_start(
        game: G,
        start: G::State,
        seed: Option<Seed>,
        actions: &[Action],
    ) -> Result<Record<G>, FormatError> {
        Record::replay(game, start, seed, actions.iter(), |_, _, &action| Ok(action))
    }

    /// As [`Record::from_start`], for actions as text: each is a name or a number.
    pub fn from_names(
        game: G,
        start: G::State,
        seed: Option<Seed>,
        names: impl IntoIterator<Item: AsRef<str>, IntoIter: ExactSizeIterator>,
    ) -> Result<Record<G>, FormatError> {
        Record::replay(game, start, seed, names.into_iter(), |game, state, name| {
            read_action(game, state, name.as_ref())
        })
    }

    fn replay<T>(
        game: G,
        start: G::State,
        seed: Option<Seed>,
        given: impl ExactSizeIterator<Item = T>,
        read: impl Fn(&G, &G::State, T) -> Result<Action, IllegalAction>,
    ) -> Result<Record<G>, FormatError> {
        check_length(given.len())?;
        game.check(&start).map_err(|cause| FormatReason::BadStart { cause })?;
        require!(!game.phase(&start).is_over(), StartOver);
        let mut throws = seed.map(|seed| seed.stream()).zip(game.corn());
        let (mut state, mut actions) = (start.clone(), Vec::with_capacity(given.len()));
        for (number, given) in (1..).zip(given) {
            let refuse =
                |why: IllegalAction| FormatReason::BadAction { cause: why.in_record(number) };
            let action = read(&game, &state, given).map_err(refuse)?;
            if let Some((throws, corn)) = throws.as_mut().filter(|_| game.phase(&state).is_chance())
            {
                let expected = corn.throw_for(throws.throw());
                require!(
                    action == Action::from(expected),
                    OtherThrow { number, given: action, expected }
                );
            }
            state = game.after(&state, action).map_err(refuse)?;
            actions.push(action);
        }
        Ok(Record::played(game, start, seed, actions, state))
    }

    /// The record of actions that are known to lead from `start` to `final_state`.
    pub(crate) fn played(
        game: G,
        start: G::State,
        seed: Option<Seed>,
        actions: Vec<Action>,
        final_state: G::State,
    ) -> Record<G> {
        Record { game, start, seed, actions, final_state, faces: Vec::new(), notes: Vec::new() }
    }

    /// The same game as a record of another type, given its first and last states.
    pub(crate) fn recast<H: Game>(self, game: H, [start, final_state]: [H::State; 2]) -> Record<H> {
        let Record { seed, actions, faces, notes, .. } = self;
        Record { game, start, seed, actions, final_state, faces, notes }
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

    /// What has been noted about the game, such as its players and its place: names with texts.
    pub fn notes(&self) -> &[(String, String)] {
        &self.notes
    }

    /// This record with these notes in place of its own: up to 100, with different names.
    pub fn with_notes(
        self,
        given: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>,
    ) -> Result<Record<G>, FormatError> {
        let mut notes: Vec<(String, String)> = Vec::new();
        for (name, text) in given.into_iter().map(|(name, text)| (name.into(), text.into())) {
            require!(
                notes.len() < MAX_NOTES,
                TooLong { name: "a record", maximum: MAX_NOTES as u64, unit: "notes" }
            );
            require!(
                name.len().max(text.len()) <= MAX_TEXT,
                TooLong { name: "a note", maximum: MAX_TEXT as u64, unit: "bytes" }
            );
            require!(notes.iter().all(|note| note.0 != name), Repeated { name });
            notes.push((name, text));
        }
        Ok(Record { notes, ..self })
    }

    /// The number of black faces of each throw, where it is known: from the seed, or from real corn.
    pub fn black_faces(&self) -> impl Iterator<Item = Option<u8>> + '_ {
        let mut seeded = self.seed.map(|seed| seed.stream()).zip(self.game.corn());
        let mut noted = self.faces.iter().peekable();
        self.throws().map(move |(at, _)| match &mut seeded {
            Some((throws, corn)) => {
                Some(corn.black_faces(throws.throw().below(corn.total_weight())))
            }
            None => noted.next_if(|face| face.0 == at).map(|face| face.1),
        })
    }

    /// This record, knowing the black faces of those throws for which `faces` has them.
    pub fn with_black_faces(self, faces: &[Option<u8>]) -> Result<Record<G>, FormatError> {
        let (expected, given) = (self.throws().count(), faces.len());
        require!(given == expected, WrongCount { name: "black", expected, given });
        let (scores, mut noted) =
            (self.game.corn().map(|corn| corn.throws()).unwrap_or_default(), Vec::new());
        for (((at, throw), known), &black) in self.throws().zip(self.black_faces()).zip(faces) {
            let Some(black) = black else { continue };
            let fits =
                scores.get(usize::from(black)).is_some_and(|&score| throw == Action::from(score));
            let is_seeded = self.seed.is_some();
            require!(
                fits && (!is_seeded || known == Some(black)),
                OtherFaces { number: at + 1, throw, black }
            );
            noted.extend((!is_seeded).then_some((at, black)));
        }
        Ok(Record { faces: noted, ..self })
    }

    /// Whether it knows the black faces of any real corn.
    #[cfg(feature = "serde")]
    pub(crate) fn has_real_faces(&self) -> bool {
        !self.faces.is_empty()
    }

    /// Each throw, after its place among the actions.
    pub(super) fn throws(&self) -> impl Iterator<Item = (usize, Action)> + '_ {
        let steps = self.steps().enumerate();
        steps.filter_map(|(at, (state, throw))| {
            self.game.phase(&state).is_chance().then_some((at, throw))
        })
    }

    /// The game's length: its choices, passes included.
    pub fn length(&self) -> usize {
        self.actions.len() - self.throws().count()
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

    /// Everything that happened. Throws have their black faces where those are known.
    pub fn events(&self) -> impl Iterator<Item = Event> + '_ {
        let mut faces = self.black_faces();
        let events = self.steps().flat_map(|(state, action)| self.game.events(&state, action));
        events.flatten().map(move |mut event| {
            if let EventKind::Thrown { black, .. } = &mut event.kind {
                *black = faces.next().flatten();
            }
            event
        })
    }

    fn essence(&self) -> (&G, impl Eq + Hash) {
        (&self.game, (&self.start, self.seed, &self.actions, &self.notes))
    }
}

impl<G: Game> PartialEq for Record<G> {
    fn eq(&self, other: &Record<G>) -> bool {
        self.essence() == other.essence()
    }
}

impl<G: Game + Hash> Hash for Record<G> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.essence().hash(hasher);
    }
}

pub(crate) fn check_length(actions: usize) -> Result<(), FormatError> {
    let maximum = MAX_RECORD_ACTIONS as u64;
    require!(actions <= MAX_RECORD_ACTIONS, TooLong { name: "a record", maximum, unit: "actions" });
    Ok(())
}

fn read_action<G: Game>(game: &G, state: &G::State, text: &str) -> Result<Action, IllegalAction> {
    let Some(given) = Value::from(text).whole() else { return game.parse_action(state, text) };
    let maximum = game.num_actions().saturating_sub(1) as Action;
    Ok(given.try_into().map_err(|_| ActionReason::NoSuchAction { given, maximum })?)
}
