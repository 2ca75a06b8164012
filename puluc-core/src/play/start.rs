//! Where play may start.

use crate::{
    error::{RunError, RunReason},
    game::{Game, check_capacity},
};

/// Refuses a state of other rules, and one in which the game is over.
pub(crate) fn check_start<G: Game>(game: &G, state: &G::State) -> Result<(), RunError> {
    check_capacity(game)?;
    game.check(state).map_err(|cause| RunReason::ForeignStart { cause })?;
    if game.phase(state).is_over() { Err(RunReason::StartOver.into()) } else { Ok(()) }
}
