//! The turn of a player who has no counter in hand and no pile.

use super::{
    pile::team,
    rules::{Idle, THROWS_PER_TURN, TeamPuluc},
    state::State,
};
use crate::error::{FormatError, require};

impl State {
    /// Under [`Idle::Helps`], whose turn it is in the order of play, until the game is over.
    /// If that player began it idle, a partner acts.
    pub fn turn(&self) -> Option<u8> {
        self.turn
    }

    #[inline]
    pub(super) fn is_idle(&self, player: u8) -> bool {
        self.spaces[usize::from(player)] | self.hands[usize::from(player)] == 0
    }

    /// Whether the player to act has played one of the turn's throws.
    pub(super) fn is_mid_turn(&self) -> bool {
        self.throws_left + (self.pending().len() as u8) < THROWS_PER_TURN
    }

    /// `player` and then each partner, in the order of play.
    #[inline]
    fn partners_from(&self, player: u8) -> impl Iterator<Item = u8> + use<> {
        let players = self.players;
        (0..players / 2)
            .map(move |nth| player + 2 * nth)
            .map(move |next| if next < players { next } else { next - players })
    }

    /// Who takes a turn of `player`'s that begins now, under [`Idle::Helps`].
    #[inline]
    pub(super) fn taker(&self, player: u8) -> u8 {
        self.partners_from(player).find(|&partner| !self.is_idle(partner)).unwrap_or(player)
    }
}

impl TeamPuluc {
    pub(super) fn check_turn(&self, state: &State) -> Result<(), FormatError> {
        let has_turn = self.idle == Idle::Helps && !state.phase.is_over();
        require!(state.turn.is_some() == has_turn, OtherIdle { expected: self.idle.name() });
        let (Some(turn), player) = (state.turn, state.player) else { return Ok(()) };
        let is_taker = if state.is_mid_turn() {
            // Those passed over have counters now only if the first throw brought a pile off the road.
            let has_no_pile = |player: u8| state.spaces[usize::from(player)] == 0;
            let came_off = has_no_pile(player) && !state.is_idle(player);
            let mut passed_over = state.partners_from(turn).take_while(|&other| other != player);
            team(turn) == team(player)
                && passed_over.all(|other| state.is_idle(other) || came_off && has_no_pile(other))
        } else {
            state.taker(turn) == player
        };
        require!(is_taker, OtherPlayer { turn, given: player, expected: state.taker(turn) });
        Ok(())
    }
}
