//! What long work shares: progress, stopping, limits and threads.

#[cfg(any(feature = "simulate", feature = "solve"))]
mod limits;
#[cfg(any(feature = "simulate", feature = "solve"))]
pub(crate) mod memory;
mod settings;
#[cfg(any(feature = "simulate", feature = "solve"))]
mod threads;
mod watch;

pub use settings::Setting;
#[cfg(any(feature = "simulate", feature = "solve"))]
pub(crate) use threads::thread_count;
pub(crate) use watch::UNWATCHED;
#[cfg(any(feature = "simulate", feature = "solve"))]
pub(crate) use watch::report;
pub use watch::{Progress, Watch};
