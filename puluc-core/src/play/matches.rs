//! A game in progress, with its corn, its history and undo.

use alloc::{format, vec::Vec};

use rand_core::Rng;

use crate::{
    base::rng::{self, Seed, Stream},
    error::IllegalAction,
    game::{Action, Event, EventKind, Game, Legal, Phase},
    play::{MAX_RECORD_ACTIONS, Record},
};

/// A game in progress.
///
/// A seeded match throws the corn itself, so its state never waits for a throw. A
/// [manual](Match::manual) one takes the throws of real corn from the caller.
///
/// ```
/// use puluc_core::{Game, Match, Puluc};
///
/// let mut playing = Match::new(Puluc::SAPPER, 7);
/// let before = *playing.state();
/// for event in playing.play_named("enter")? {
///     println!("{event}");
/// }
/// playing.undo();
/// assert_eq!(*playing.state(), before);
/// # Ok::<(), puluc_core::IllegalAction>(())
/// ```
#[derive(Clone, Debug)]
pub struct Match<G: Game, R = Stream> {
    record: Record<G>,
    /// `None` when the caller throws.
    rng: Option<R>,
    /// The black faces of every fall drawn so far. Those past `thrown` were undone, and come again.
    falls: Vec<u8>,
    thrown: usize,
    /// The draws for agents, one used up by each of the caller's actions.
    pub(crate) choices: Stream,
    /// Where each of the caller's actions began.
    undo: Vec<Mark<G::State>>,
    opening: Vec<Event>,
}

#[derive(Clone, Debug)]
struct Mark<S> {
    state: S,
    actions: usize,
    thrown: usize,
    choices: Stream,
}

impl<G: Game> Match<G> {
    /// Starts a match with the corn of a seeded game: a [`Seed`], or a number for its game 0.
    pub fn new(game: G, seed: impl Into<Seed>) -> Match<G> {
        let seed = seed.into();
        Match::start(game, Some(seed), Some(seed.stream()))
    }

    /// Starts a match whose throws the caller gives, with [`Match::throw`] or [`Match::play`].
    pub fn manual(game: G) -> Match<G> {
        Match::start(game, None, None)
    }
}

impl<G: Game, R: Rng> Match<G, R> {
    /// Starts a match that throws its corn with any generator, one `next_u64` for each throw.
    pub fn with_rng(game: G, rng: R) -> Match<G, R> {
        Match::start(game, None, Some(rng))
    }

    fn start(game: G, seed: Option<Seed>, rng: Option<R>) -> Match<G, R> {
        let record = Record::played(
            game.clone(),
            game.initial_state(),
            seed,
            Vec::new(),
            game.initial_state(),
        );
        let (falls, undo, opening) = Default::default();
        let choices = seed.unwrap_or(0.into()).stream();
        let mut started = Match { record, rng, falls, thrown: 0, choices, undo, opening };
        let mut opening = Vec::new();
        started.throw_while_due(&mut opening);
        Match { opening, ..started }
    }

    /// The rules.
    pub fn game(&self) -> &G {
        &self.record.game
    }

    /// The position now.
    pub fn state(&self) -> &G::State {
        &self.record.final_state
    }

    /// The game so far.
    pub fn record(&self) -> &Record<G> {
        &self.record
    }

    /// What the position waits for.
    pub fn phase(&self) -> Phase {
        self.game().phase(self.state())
    }

    /// The throws that the match made before the first choice.
    pub fn opening_events(&self) -> &[Event] {
        &self.opening
    }

    /// Plays a choice, or in a manual match a throw's value. Returns the events in order, the
    /// next throw included. An illegal action changes nothing.
    pub fn play(&mut self, action: Action) -> Result<Vec<Event>, IllegalAction> {
        let mut events = Vec::new();
        let next = self.game().after_with(self.state(), action, |event| events.push(event))?;
        let state = core::mem::replace(&mut self.record.final_state, next);
        self.undo.push(Mark {
            state,
            actions: self.record.actions.len(),
            thrown: self.thrown,
            choices: self.choices.clone(),
        });
        self.choices.choice();
        self.record.actions.push(action);
        self.throw_while_due(&mut events);
        if self.record.actions.len() > MAX_RECORD_ACTIONS {
            self.undo();
            let reason = format!("a match holds at most {MAX_RECORD_ACTIONS} throws and choices");
            return Err(IllegalAction::new(reason));
        }
        Ok(events)
    }

    /// As [`Match::play`], for an action's name.
    pub fn play_named(&mut self, name: &str) -> Result<Vec<Event>, IllegalAction> {
        self.play(self.game().parse_action(self.state(), name)?)
    }

    /// Gives a manual match a fall of real corn, as its number of black faces.
    pub fn throw(&mut self, black: u8) -> Result<Vec<Event>, IllegalAction> {
        let corn = self.game().corn().filter(|_| self.game().phase(self.state()).is_chance());
        let throws = corn.ok_or_else(|| IllegalAction::new("no throw is due"))?.throws();
        let &throw = throws.get(usize::from(black)).ok_or_else(|| {
            IllegalAction::new(format!("four kernels show 0 to 4 black faces, not {black}"))
        })?;
        let mut events = self.play(throw.into())?;
        events[0].kind = EventKind::Thrown { throw, black: Some(black) };
        Ok(events)
    }

    /// Takes back the caller's last action and returns it, unless there is none.
    /// The corn is rewound too: the same throws come again.
    pub fn undo(&mut self) -> Option<Action> {
        let mark = self.undo.pop()?;
        self.record.final_state = mark.state;
        (self.thrown, self.choices) = (mark.thrown, mark.choices);
        self.record.actions.drain(mark.actions..).next()
    }

    /// How many actions the caller has played and not taken back.
    pub fn played(&self) -> usize {
        self.undo.len()
    }

    fn throw_while_due(&mut self, events: &mut Vec<Event>) {
        let Record { game, actions, final_state: state, .. } = &mut self.record;
        let (Some(rng), Some(corn)) = (&mut self.rng, game.corn()) else { return };
        while let Phase::Throw(side) = game.phase(state) {
            if self.thrown == self.falls.len() {
                self.falls.push(corn.black_faces(rng::scale(rng.next_u64(), corn.total_weight())));
            }
            let black = self.falls[self.thrown];
            let throw = corn.throws()[usize::from(black)];
            let thrown = EventKind::Thrown { throw, black: Some(black) };
            events.push(Event::new(side, game.player(state), thrown));
            game.apply_throw(state, Legal(throw.into()));
            actions.push(throw.into());
            self.thrown += 1;
        }
    }
}

impl<G: Game> Record<G> {
    /// The match that goes on from here, with undo back to the start. It has the same corn if
    /// the record has a seed, and is manual if not.
    pub fn resume(&self) -> Match<G> {
        let mut resumed = match self.seed {
            Some(seed) => Match::new(self.game.clone(), seed),
            None => Match::manual(self.game.clone()),
        };
        while let Some(&action) = self.actions.get(resumed.record.actions.len()) {
            if resumed.play(action).is_err() {
                break;
            }
        }
        resumed
    }
}
