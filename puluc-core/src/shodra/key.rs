//! A number for each position, which its mirror image shares.

use super::{
    board::{MOVES, Move, mirror},
    rules::STONES,
    state::State,
};
use crate::game::{Action, Phase};

/// Every key is below 2 to this power, and none is 0.
pub(crate) const KEY_BITS: u32 = 51;

impl State {
    /// The key, and whether it describes the mirror image. `docs/formats.md` gives its bits.
    #[inline]
    pub(crate) fn key(&self) -> (u64, bool) {
        let (plain, image) = ((self.stones, self.bulls), (mirror(self.stones), mirror(self.bulls)));
        let (stones, bulls) = plain.min(image);
        let (low, high) = (bulls.trailing_zeros(), bulls.ilog2());
        let pair = u64::from(high * (high - 1) / 2 + low + 1);
        let mover = u64::from(self.phase == Phase::Choice(STONES));
        (stones << 16 | u64::from(self.hand) << 11 | mover << 10 | pair, image < plain)
    }
}

/// The action that does in the mirror what `action` does.
pub(crate) fn mirrored(action: Action) -> Action {
    MIRRORED.get(usize::from(action)).copied().unwrap_or(action)
}

static MIRRORED: [Action; MOVES.len()] = {
    const fn ends(action: usize) -> (u64, u64) {
        match MOVES[action] {
            Move::Place { to } => (0, 1 << to),
            Move::Step { from, to } | Move::Hop { from, to, .. } => (1 << from, 1 << to),
            Move::Pass => (0, 0),
        }
    }
    let (mut images, mut action) = ([0; MOVES.len()], 0);
    while action < MOVES.len() {
        let ((from, to), image) = (ends(action), &mut images[action]);
        while ends(*image as usize).0 != mirror(from) || ends(*image as usize).1 != mirror(to) {
            *image += 1;
        }
        action += 1;
    }
    images
};
