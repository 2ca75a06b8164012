//! Where play may start.

use alloc::format;

use crate::{error::RunError, game::Game};

/// Refuses a state of other rules, and one in which the game is over.
pub(crate) fn check_start<G: Game>(game: &G, state: &G::State) -> Result<(), RunError> {
    game.check(state)
        .map_err(|why| RunError::OtherRules(format!("the start is not of these rules: {why}")))?;
    if game.phase(state).is_over() {
        return Err(RunError::Invalid("the game is over in the start given".into()));
    }
    Ok(())
}
