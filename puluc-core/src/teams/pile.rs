//! A pile in team play, where every counter belongs to one player.

use super::rules::MAX_PLAYERS;
use crate::side::Side;

/// The team of `player`.
#[inline]
pub(super) fn team(player: u8) -> Side {
    Side::BOTH[usize::from(player % 2)]
}

/// The counters that one player moves together. Partners' piles may share a space.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Pile {
    /// The space, numbered from team 0's end.
    pub space: u8,
    /// The owner's team.
    pub side: Side,
    /// The owner, who alone moves it.
    pub player: u8,
    /// The counters of the owner's team in it. At least one is the owner's.
    pub own: u8,
    /// The other team's counters in it.
    pub captives: u8,
    /// Whether it heads towards its team's end.
    pub homeward: bool,
    pub(super) counters: [u8; MAX_PLAYERS],
    pub(super) players: u8,
}

impl Pile {
    /// How many of each player's counters it holds.
    pub fn counters(&self) -> &[u8] {
        &self.counters[..usize::from(self.players)]
    }
}

/// The counters of a pile, four bits to a player. So each byte has team 0 low and team 1 high.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Load(u128);

impl Load {
    pub const EMPTY: Load = Load(0);
    const ONE_IN_EACH_BYTE: u128 = u128::MAX / 255;

    #[inline]
    pub fn lone(player: u8) -> Load {
        Load(1 << (4 * player))
    }

    /// Both together. No player has more than 15 counters, so nothing carries.
    #[inline]
    pub fn and(self, other: Load) -> Load {
        Load(self.0 + other.0)
    }

    #[inline]
    pub fn of_player(self, player: u8) -> u8 {
        (self.0 >> (4 * player)) as u8 & 15
    }

    /// The players who have a counter in it, ascending.
    #[inline]
    pub fn riders(mut self) -> impl Iterator<Item = u8> {
        core::iter::from_fn(move || {
            let player = (self.0 != 0).then(|| self.0.trailing_zeros() as u8 / 4)?;
            self.0 &= !(15 << (4 * player));
            Some(player)
        })
    }

    #[inline]
    pub fn holds_any_of(self, side: Side) -> bool {
        self.bytes_of(side) != 0
    }

    #[inline]
    pub fn of_team(self, side: Side) -> u8 {
        // The product adds up the bytes in its top one. A team has at most 150 counters.
        (self.bytes_of(side).wrapping_mul(Self::ONE_IN_EACH_BYTE) >> 120) as u8
    }

    /// One byte for each player of `side`.
    #[inline]
    fn bytes_of(self, side: Side) -> u128 {
        (self.0 >> (4 * side.index())) & (15 * Self::ONE_IN_EACH_BYTE)
    }

    /// Adds the counters of `side`'s players to `counts`, which is by player.
    #[inline]
    pub fn pay_out(self, side: Side, counts: &mut [u8; MAX_PLAYERS]) {
        for (pair, count) in counts.chunks_exact_mut(2).zip(self.bytes_of(side).to_le_bytes()) {
            pair[side.index()] += count;
        }
    }
}
