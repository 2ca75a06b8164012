//! The [`Game`] trait: all that matches, records, agents and simulations know of a game.

mod actions;
mod corn;
mod event;
pub(crate) mod fields;
#[cfg(feature = "simulate")]
pub(crate) mod kernel;
mod position;
mod side;

use alloc::{format, string::String, vec, vec::Vec};
use core::{
    fmt::{Debug, Display},
    hash::Hash,
};

#[cfg(feature = "simulate")]
pub(crate) use actions::check_capacity;
pub use actions::{Action, Actions, ActionsIter};
pub use corn::Corn;
pub use event::{Event, EventKind, Path};
pub use position::Position;
pub use side::{Outcome, Phase, Side};

use crate::{
    base::spelling,
    error::{FormatError, IllegalAction, RulesError},
    options::Options,
};

/// An action that has been checked against the state that it comes with.
///
/// Only this crate makes one, so the unchecked methods of [`Game`] can be implemented
/// anywhere, and never called with an illegal action.
#[derive(Debug)]
pub struct Legal(pub(crate) Action);

impl Legal {
    /// The action's number.
    #[inline]
    pub fn action(&self) -> Action {
        self.0
    }
}

/// A validated rule set for two sides.
///
/// A state does not hold its rules. Methods that return a `Result` refuse a state that these
/// rules cannot have. The others give some answer for it, and never panic.
pub trait Game: Clone + Debug + Eq + Send + Sync + 'static {
    /// A position. It prints as one line that [`Game::parse`] reads.
    type State: Clone + Debug + Display + Eq + Hash + Send + Sync + 'static;

    /// The game's name in files, such as `"puluc"`.
    fn name(&self) -> &'static str;

    /// Builds the rules from named options. Those left out take their default or preset values.
    fn from_options(options: &Options) -> Result<Self, RulesError>;

    /// Every option with its value. With [`Game::name`] as the option `game`, which only
    /// [`AnyGame`](crate::AnyGame) needs, [`Game::from_options`] builds the same rules from them.
    fn options(&self) -> Options;

    /// One more than the largest number of a choice.
    fn num_actions(&self) -> usize;

    /// How many play. Player `n` is on side `n % 2`.
    fn num_players(&self) -> usize {
        2
    }

    /// The corn, if the game has chance.
    fn corn(&self) -> Option<&Corn> {
        None
    }

    /// The position before any throw or choice.
    fn initial_state(&self) -> Self::State;

    /// What `state` waits for.
    fn phase(&self, state: &Self::State) -> Phase;

    /// The player whose throw or choice it is, in team play.
    fn player(&self, _state: &Self::State) -> Option<u8> {
        None
    }

    /// The throws that wait to be played, in ascending order.
    fn pending<'s>(&self, _state: &'s Self::State) -> &'s [u8] {
        &[]
    }

    /// Whether the game has ended in what its players call an honourable win.
    fn is_honourable(&self, _state: &Self::State) -> bool {
        false
    }

    /// The legal choices, at least one, of a state that waits for a choice.
    /// Callers want [`Game::legal_actions`], which takes any state.
    fn choices(&self, state: &Self::State) -> Actions;

    /// Why `action`, below [`Game::num_actions`], is not among the choices.
    fn refusal(&self, state: &Self::State, action: Action) -> IllegalAction;

    /// The name of a choice, if it describes something here. An illegal choice may have one.
    fn choice_name(&self, state: &Self::State, action: Action) -> Option<String>;

    /// Records a throw in a state that waits for one.
    fn apply_throw(&self, _state: &mut Self::State, _throw: Legal) {}

    /// Plays a choice, and reports what happens.
    fn apply_choice(&self, state: &mut Self::State, choice: Legal, report: &mut impl FnMut(Event));

    /// Says why these rules cannot have `state`, if they cannot.
    fn check(&self, state: &Self::State) -> Result<(), FormatError>;

    /// Reads the line that a state prints as, and checks it.
    fn parse(&self, text: &str) -> Result<Self::State, FormatError>;

    /// How far side 0 is ahead, in the units that the greedy agent counts.
    fn lead(&self, state: &Self::State) -> i32;

    /// A guess at side 0's expected score, above 0 and below 1, for where a search stops.
    fn estimate(&self, state: &Self::State) -> f64 {
        let lead = f64::from(self.lead(state));
        0.5 + 0.5 * lead / (lead.abs() + 4.0)
    }

    /// A faster way to play many random or greedy games from `start`, if the game has one.
    /// A game that wraps another, and keeps its rules, can pass on that one's.
    #[cfg(feature = "simulate")]
    fn fast_path(&self, _start: &Self::State) -> Option<kernel::FastPath> {
        None
    }

    /// The largest value of each cell of an observation. The smallest is 0.
    fn observation_limits(&self) -> Vec<i8>;

    /// Writes [`Game::observation`] into `cells`, which hold a zero for each of its cells.
    fn observe(&self, state: &Self::State, side: Side, cells: &mut [i8]);

    /// The whole of `state` as numbers, seen from `side`'s own end.
    fn observation(&self, state: &Self::State, side: Side) -> Vec<i8> {
        let mut cells = vec![0; self.observation_limits().len()];
        self.observe(state, side, &mut cells);
        cells
    }

    /// These rules with some options changed. A `preset` changes every option that it sets.
    fn replace(&self, changes: Options) -> Result<Self, RulesError> {
        let mut kept = self.options();
        // A preset that is not among the options stands for all of them, and they would hide it.
        if changes.get("preset").is_some() && kept.get("preset").is_none() {
            kept = Options::new();
        }
        Self::from_options(&kept.with("game", self.name()).updated(changes))
    }

    /// The possible throws or the legal choices. There are none when the game is over.
    #[inline]
    fn legal_actions(&self, state: &Self::State) -> Actions {
        match self.phase(state) {
            Phase::Throw(_) => self.corn().map_or(Actions::EMPTY, Corn::possible_throws),
            Phase::Choice(_) => self.choices(state),
            Phase::Over(_) => Actions::EMPTY,
        }
    }

    /// The state after a throw or a choice. Only a refusal allocates.
    #[inline]
    fn after(&self, state: &Self::State, action: Action) -> Result<Self::State, IllegalAction> {
        self.after_with(state, action, |_| {})
    }

    /// As [`Game::after`], and calls `report` with each event in order.
    #[inline]
    fn after_with(
        &self,
        state: &Self::State,
        action: Action,
        mut report: impl FnMut(Event),
    ) -> Result<Self::State, IllegalAction> {
        let legal = admit(self, state, action)?;
        let mut next = state.clone();
        if let Phase::Throw(side) = self.phase(state) {
            let thrown = EventKind::Thrown { throw: action as u8, black: None };
            report(Event::new(side, self.player(state), thrown));
            self.apply_throw(&mut next, legal);
        } else {
            self.apply_choice(&mut next, legal, &mut report);
        }
        Ok(next)
    }

    /// What would happen if `action` were played.
    fn events(&self, state: &Self::State, action: Action) -> Result<Vec<Event>, IllegalAction> {
        let mut events = Vec::new();
        self.after_with(state, action, |event| events.push(event))?;
        Ok(events)
    }

    /// The name of a legal action, such as `throw 3`, `enter` or `3-6`.
    fn action_name(&self, state: &Self::State, action: Action) -> Result<String, IllegalAction> {
        admit(self, state, action)?;
        Ok(name(self, state, action).unwrap_or_default())
    }

    /// The legal action with this name, in any letter case.
    fn parse_action(&self, state: &Self::State, text: &str) -> Result<Action, IllegalAction> {
        fn letters(text: &str) -> impl Iterator<Item = char> {
            text.chars().filter(|c| !c.is_whitespace()).map(|c| c.to_ascii_lowercase())
        }
        let is_named =
            |&n: &Action| name(self, state, n).is_some_and(|name| letters(&name).eq(letters(text)));
        let any_action = 0..self.num_actions().max(6) as Action;
        match self.legal_actions(state).iter().chain(any_action).find(is_named) {
            Some(action) => admit(self, state, action).map(|_| action),
            None if self.phase(state).is_over() => Err(IllegalAction::new(OVER)),
            None => Err(IllegalAction::new(format!(
                "{} is not an action here; {}",
                spelling::quote(text),
                legal_list(self, state)
            ))),
        }
    }
}

const OVER: &str = "the game is over";

/// Checks the state against the rules, and the action against the state.
#[inline]
fn admit<G: Game>(game: &G, state: &G::State, action: Action) -> Result<Legal, IllegalAction> {
    if let Err(reason) = game.check(state) {
        return Err(IllegalAction::new(format!("the state is not of these rules: {reason}")));
    }
    admit_action(game, state, action)
}

/// Checks an action against a valid state.
#[inline]
pub(crate) fn admit_action<G: Game>(
    game: &G,
    state: &G::State,
    action: Action,
) -> Result<Legal, IllegalAction> {
    if game.legal_actions(state).contains(action) {
        Ok(Legal(action))
    } else {
        Err(explain(game, state, action))
    }
}

/// Plays a throw or a choice, with no events.
#[inline]
pub(crate) fn advance<G: Game>(game: &G, state: &mut G::State, action: Legal) {
    if game.phase(state).is_chance() {
        game.apply_throw(state, action);
    } else {
        game.apply_choice(state, action, &mut |_| {});
    }
}

/// The state after a throw or a choice that is known to be legal.
#[inline]
pub(crate) fn successor<G: Game>(game: &G, state: &G::State, action: Action) -> G::State {
    let mut next = state.clone();
    advance(game, &mut next, Legal(action));
    next
}

/// Why `action` is not legal in a valid `state`.
#[cold]
fn explain<G: Game>(game: &G, state: &G::State, action: Action) -> IllegalAction {
    let reason = match game.phase(state) {
        Phase::Over(_) => return IllegalAction::new(OVER),
        Phase::Throw(_) => format!("the corn is to be thrown, and it cannot score {action}"),
        Phase::Choice(_) if usize::from(action) >= game.num_actions() => {
            format!("actions are numbered from 0 to {}, not {action}", game.num_actions() - 1)
        }
        Phase::Choice(_) => format!("{}", game.refusal(state, action)),
    };
    IllegalAction::new(format!("{reason}; {}", legal_list(game, state)))
}

fn name<G: Game>(game: &G, state: &G::State, action: Action) -> Option<String> {
    match game.phase(state) {
        Phase::Throw(_) => Some(format!("throw {action}")),
        Phase::Choice(_) => game.choice_name(state, action),
        Phase::Over(_) => None,
    }
}

fn legal_list<G: Game>(game: &G, state: &G::State) -> String {
    let describe = |action| format!("{action} ({})", name(game, state, action).unwrap_or_default());
    let legal: Vec<String> = game.legal_actions(state).iter().map(describe).collect();
    format!("play {}", spelling::one_of(&legal))
}
