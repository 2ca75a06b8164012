//! A rules engine for the Maya corn game Puluc (bul) and the Tuvan game Bouge Shodra.
//!
//! [`Puluc`], [`TeamPuluc`] and [`BougeShodra`] are validated rule sets. Each is a [`Game`], which
//! lists and applies the actions of small, immutable states. A [`Match`] adds seeded corn, events
//! and undo, and a [`Record`] keeps a whole game.
//!
//! ```
//! use puluc_core::{Game, Puluc};
//!
//! let game = Puluc::SAPPER;
//! let thrown = game.after(&game.initial_state(), 3)?;
//! let entered = game.after(&thrown, game.parse_action(&thrown, "enter")?)?;
//! assert_eq!(entered.to_string(), "side=0 throws_left=1 hands=4,5 piles=3:A");
//! # Ok::<(), puluc_core::IllegalAction>(())
//! ```
//!
//! With default features off, the games build as `no_std` with `alloc`. The default features are
//! `std` and `simulate`. The others are `serde`, `files`, `solve` and `svg`, and `full` has them all.

#![cfg_attr(not(any(feature = "std", test)), no_std)]
#![deny(missing_docs)]

extern crate alloc;

mod actions;
pub mod agent;
mod any;
mod corn;
mod error;
mod event;
mod fields;
#[cfg(feature = "files")]
pub mod files;
mod game;
mod options;
mod play;
mod position;
pub mod puluc;
mod record;
mod render;
mod rng;
#[cfg(feature = "simulate")]
mod seeded;
#[cfg(feature = "serde")]
mod serial;
pub mod shodra;
mod side;
#[cfg(feature = "simulate")]
mod simulate;
#[cfg(feature = "solve")]
pub mod solve;
mod spelling;
pub mod teams;
#[cfg(feature = "simulate")]
mod vector_env;
mod vocabulary;
mod watch;

pub use actions::{Action, Actions, ActionsIter};
pub use any::{AnyGame, AnyState};
pub use corn::Corn;
pub use error::{FormatError, IllegalAction, RulesError};
pub use event::{Event, EventKind, Path};
pub use game::{Game, Legal};
pub use options::{Options, Value};
pub use play::Match;
pub use position::Position;
pub use puluc::Puluc;
pub use rand_core;
pub use record::{MAX_RECORD_ACTIONS, Record};
pub use render::Render;
pub use rng::{Seed, Stream};
pub use shodra::BougeShodra;
pub use side::{Outcome, Phase, Side};
#[cfg(feature = "simulate")]
pub use simulate::{Kernel, Simulation, Summary, playout, simulate};
pub use teams::TeamPuluc;
#[cfg(feature = "simulate")]
pub use vector_env::{VectorEnv, VectorStep};
pub use watch::{Progress, RunError, Watch};
