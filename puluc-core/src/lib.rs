//! A rules engine for the Maya corn game Puluc (bul) and the Tuvan game Bouge Shodra.

#![cfg_attr(not(any(feature = "std", test)), no_std)]
#![deny(missing_docs)]

extern crate alloc;

mod actions;
mod corn;
mod error;
mod event;
mod fields;
mod game;
mod options;
mod play;
pub mod puluc;
mod record;
mod rng;
mod side;
mod spelling;

pub use actions::{Action, Actions, ActionsIter};
pub use corn::Corn;
pub use error::{FormatError, IllegalAction, RulesError};
pub use event::{Event, EventKind, Path};
pub use game::{Game, Legal};
pub use options::{Options, Value};
pub use play::Match;
pub use puluc::Puluc;
pub use rand_core;
pub use record::{MAX_RECORD_ACTIONS, Record};
pub use rng::{Seed, Stream};
pub use side::{Outcome, Phase, Side};
