//! Any of the games, chosen at run time. A new game is registered here.

use alloc::{boxed::Box, string::String, vec::Vec};
use core::fmt;

use crate::{
    error::{FormatError, IllegalAction, RulesError},
    game::{Action, Actions, Corn, Event, Game, Legal, Phase, Side},
    options::{
        Options,
        vocabulary::{self, Vocabulary},
    },
    puluc::Puluc,
    render::Render,
    shodra::BougeShodra,
    teams::TeamPuluc,
};

macro_rules! register {
    ($($game:ident),+) => {
        /// One of the games. It is a [`Game`] itself, so a file of unknown contents loads as one.
        ///
        /// It is built as the game that the option `game` names, or else as the first that has the
        /// options and the preset given.
        /// Its states are boxed, so long runs are faster on the game inside.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum AnyGame {
            $(#[doc = concat!("A [`", stringify!($game), "`].")] $game($game),)+
        }

        /// A state of an [`AnyGame`].
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum AnyState {
            $(#[doc = concat!("A state of [`", stringify!($game), "`].")] $game(Box<<$game as Game>::State>),)+
        }

        $(
            impl From<$game> for AnyGame {
                fn from(game: $game) -> AnyGame {
                    AnyGame::$game(game)
                }
            }
        )+

        impl fmt::Display for AnyState {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self {
                    $(AnyState::$game(state) => state.fmt(f),)+
                }
            }
        }

        const WORDS: &[Vocabulary] = &[$($game::WORDS),+];
        const BUILDERS: &[fn(&Options) -> Result<AnyGame, RulesError>] =
            &[$(|options| $game::from_options(options).map(AnyGame::$game)),+];

        /// Evaluates an expression on the game inside, and on the state inside if it is that game's.
        macro_rules! inside {
            ($any:expr, |$rules:ident| $answer:expr) => {
                match $any {
                    $(AnyGame::$game($rules) => $answer,)+
                }
            };
            ($any:expr, $wrap:ident, |$rules:ident| $answer:expr) => {
                match $any {
                    $(AnyGame::$game($rules) => {
                        let $wrap = |state| AnyState::$game(Box::new(state));
                        $answer
                    })+
                }
            };
            ($any:expr, |$rules:ident, $state:ident| $answer:expr, $otherwise:expr) => {
                match ($any, $state) {
                    $((AnyGame::$game($rules), AnyState::$game($state)) => $answer,)+
                    _ => $otherwise,
                }
            };
        }
    };
}
register!(Puluc, TeamPuluc, BougeShodra);

const OTHER_GAME: &str = "it is a state of another game";

impl Game for AnyGame {
    type State = AnyState;

    fn name(&self) -> &'static str {
        inside!(self, |game| game.name())
    }

    fn from_options(options: &Options) -> Result<AnyGame, RulesError> {
        BUILDERS[vocabulary::meant(WORDS, options)?](options)
    }

    fn options(&self) -> Options {
        inside!(self, |game| game.options())
    }

    fn num_actions(&self) -> usize {
        inside!(self, |game| game.num_actions())
    }

    fn num_players(&self) -> usize {
        inside!(self, |game| game.num_players())
    }

    #[inline]
    fn corn(&self) -> Option<&Corn> {
        inside!(self, |game| game.corn())
    }

    fn initial_state(&self) -> AnyState {
        inside!(self, wrap, |game| wrap(game.initial_state()))
    }

    #[inline]
    fn phase(&self, state: &AnyState) -> Phase {
        inside!(self, |game, state| game.phase(state), Phase::Choice(Side::Zero))
    }

    fn player(&self, state: &AnyState) -> Option<u8> {
        inside!(self, |game, state| game.player(state), None)
    }

    fn pending<'s>(&self, state: &'s AnyState) -> &'s [u8] {
        inside!(self, |game, state| game.pending(state), &[])
    }

    fn is_honourable(&self, state: &AnyState) -> bool {
        inside!(self, |game, state| game.is_honourable(state), false)
    }

    #[inline]
    fn choices(&self, state: &AnyState) -> Actions {
        inside!(self, |game, state| game.choices(state), Actions::EMPTY)
    }

    fn refusal(&self, state: &AnyState, action: Action) -> IllegalAction {
        inside!(self, |game, state| game.refusal(state, action), IllegalAction::new(OTHER_GAME))
    }

    fn choice_name(&self, state: &AnyState, action: Action) -> Option<String> {
        inside!(self, |game, state| game.choice_name(state, action), None)
    }

    #[inline]
    fn apply_throw(&self, state: &mut AnyState, throw: Legal) {
        inside!(self, |game, state| game.apply_throw(state, throw), ());
    }

    #[inline]
    fn apply_choice(&self, state: &mut AnyState, choice: Legal, report: &mut impl FnMut(Event)) {
        inside!(self, |game, state| game.apply_choice(state, choice, report), ());
    }

    fn check(&self, state: &AnyState) -> Result<(), FormatError> {
        inside!(self, |game, state| game.check(state), Err(FormatError::new(OTHER_GAME)))
    }

    fn parse(&self, text: &str) -> Result<AnyState, FormatError> {
        inside!(self, wrap, |game| game.parse(text).map(wrap))
    }

    fn lead(&self, state: &AnyState) -> i32 {
        inside!(self, |game, state| game.lead(state), 0)
    }

    fn estimate(&self, state: &AnyState) -> f64 {
        inside!(self, |game, state| game.estimate(state), 0.5)
    }

    #[cfg(feature = "simulate")]
    fn fast_path(&self, start: &AnyState) -> Option<crate::game::kernel::FastPath> {
        inside!(self, |game, start| game.fast_path(start), None)
    }

    fn observation_limits(&self) -> Vec<i8> {
        inside!(self, |game| game.observation_limits())
    }

    #[inline]
    fn observe(&self, state: &AnyState, side: Side, cells: &mut [i8]) {
        inside!(self, |game, state| game.observe(state, side, cells), ());
    }
}

impl Render for AnyGame {
    fn to_text(&self, state: &AnyState) -> String {
        inside!(self, |game, state| game.to_text(state), String::new())
    }

    #[cfg(feature = "svg")]
    fn to_svg(&self, state: &AnyState) -> String {
        inside!(self, |game, state| game.to_svg(state), String::new())
    }
}
