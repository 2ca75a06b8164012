//! Agents that are asked about many games at once, so that their waits on memory overlap.

use alloc::vec::Vec;

use crate::{
    base::rng::Draw,
    error::RunError,
    game::{Action, Game},
};

/// An agent that cannot fail, and need not be asked about a forced action.
pub trait InStep<G: Game>: Sync {
    /// Sets the action of each question's slot to the one that `choose` would give.
    fn answer(
        &self,
        questions: &[Question<'_, G>],
        actions: &mut [Action],
        memo: &mut Memo,
    ) -> Result<(), RunError>;

    /// Fills a row for each state: each action's value to the mover, or NaN if it is illegal.
    fn action_values(&self, states: &[G::State], rows: &mut [f64]) -> Result<(), RunError>;
}

/// A valid state that waits for a choice. Only this crate makes one.
#[cfg_attr(not(feature = "table"), allow(dead_code))]
pub struct Question<'a, G: Game> {
    pub(crate) slot: usize,
    pub(crate) state: &'a G::State,
    pub(crate) draw: &'a Draw,
}

impl<G: Game> Clone for Question<'_, G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game> Copy for Question<'_, G> {}

/// Room in which the tables of one thread's games remember their answers. It lasts for one run.
#[derive(Default)]
#[cfg_attr(not(feature = "table"), allow(dead_code))]
pub struct Memo {
    pub(crate) entries: Vec<Entry>,
    first_owner: Option<usize>,
}

/// It never straddles two lines of the cache.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
#[cfg_attr(not(feature = "table"), allow(dead_code))]
pub(crate) struct Entry(pub [u64; 4]);

impl Memo {
    /// Room in proportion to so many games, up to 16 MiB, or none if that cannot be had.
    #[cfg(feature = "simulate")]
    pub(crate) fn for_games(games: u64) -> Memo {
        let (mut memo, len) = (Memo::default(), games.min(1 << 16) as usize * 8);
        if memo.entries.try_reserve_exact(len).is_ok() {
            memo.entries.resize(len, Entry::default());
        }
        memo
    }

    /// 0 or 1, to tell the tables of the two sides apart, by their addresses.
    #[cfg(feature = "table")]
    pub(crate) fn owner(&mut self, address: usize) -> u8 {
        u8::from(*self.first_owner.get_or_insert(address) != address)
    }
}
