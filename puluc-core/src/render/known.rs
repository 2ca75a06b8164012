//! Telling the library's own games from other crates', whether or not they are in an [`AnyGame`].

use core::any::Any;

use crate::{
    any::{AnyGame, AnyState},
    game::Game,
    puluc::{self, Puluc},
    shodra::{self, BougeShodra},
    teams::{self, TeamPuluc},
};

/// One of the library's games with one of its states, which say more than [`Game`] asks for.
pub(crate) enum Known<'a> {
    Sides(&'a Puluc, &'a puluc::State),
    Teams(&'a TeamPuluc, &'a teams::State),
    #[cfg_attr(not(feature = "svg"), expect(dead_code))]
    Shodra(&'a BougeShodra, &'a shodra::State),
}

impl<'a> Known<'a> {
    pub fn of<G: Game>(game: &'a G, state: &'a G::State) -> Option<Known<'a>> {
        let (game, state): (&dyn Any, &dyn Any) = (game, state);
        match (game.downcast_ref(), state.downcast_ref()) {
            (Some(AnyGame::Puluc(game)), Some(AnyState::Puluc(state))) => {
                Some(Known::Sides(game, state))
            }
            (Some(AnyGame::TeamPuluc(game)), Some(AnyState::TeamPuluc(state))) => {
                Some(Known::Teams(game, state))
            }
            (Some(AnyGame::BougeShodra(game)), Some(AnyState::BougeShodra(state))) => {
                Some(Known::Shodra(game, state))
            }
            _ => None
                .or_else(|| Some(Known::Sides(game.downcast_ref()?, state.downcast_ref()?)))
                .or_else(|| Some(Known::Teams(game.downcast_ref()?, state.downcast_ref()?)))
                .or_else(|| Some(Known::Shodra(game.downcast_ref()?, state.downcast_ref()?))),
        }
    }
}
