//! A pile in team play, where every counter belongs to one player.

use super::rules::MAX_PLAYERS;
use crate::game::Side;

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
    const ONE_IN_EACH_BYTE: u64 = u64::MAX / 255;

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

    #[inline]
    pub fn holds_any_of(self, side: Side) -> bool {
        self.by_seat(side) != [0; 2]
    }

    #[inline]
    pub fn of_team(self, side: Side) -> u8 {
        // The product adds up the bytes in its top one. A team has at most 150 counters.
        let [low, high] = self.by_seat(side);
        ((low + high).wrapping_mul(Self::ONE_IN_EACH_BYTE) >> 56) as u8
    }

    /// One byte for each player of `side`, in their order of play from the lowest.
    #[inline]
    pub fn by_seat(self, side: Side) -> [u64; 2] {
        let halves = [self.0 as u64, (self.0 >> 64) as u64];
        halves.map(|half| (half >> (4 * side.index())) & (15 * Self::ONE_IN_EACH_BYTE))
    }

    /// Adds the counters of `side`'s players to `counts`, which is by player.
    #[inline]
    pub fn pay_out(self, side: Side, counts: &mut [u8; MAX_PLAYERS]) {
        let by_seat = self.by_seat(side).map(u64::to_le_bytes);
        for (pair, count) in counts.chunks_exact_mut(2).zip(by_seat.as_flattened()) {
            pair[side.index()] += count;
        }
    }
}
