//! What long work shares: progress, stopping, limits and threads.

#[cfg(feature = "std")]
mod instructions;
#[cfg(any(feature = "simulate", feature = "solve"))]
mod limits;
#[cfg(any(feature = "simulate", feature = "table"))]
pub(crate) mod memory;
mod settings;
#[cfg(any(feature = "simulate", feature = "solve"))]
mod threads;
mod watch;

#[cfg(feature = "std")]
pub(crate) use instructions::with_modern_instructions;
pub use settings::Setting;
#[cfg(any(feature = "simulate", feature = "solve"))]
pub(crate) use threads::thread_count;
pub(crate) use watch::UNWATCHED;
#[cfg(any(feature = "simulate", feature = "table"))]
pub(crate) use watch::report;
pub use watch::{Progress, Watch};
