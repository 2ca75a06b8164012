//! The results of many games, as integer sums.

use std::{
    collections::BTreeMap,
    ops::{Add, AddAssign},
};

use crate::game::Side;

/// The standard deviations on either side of a 95% interval.
const Z_95: f64 = 1.959_963_984_540_054;

/// The results of a run. Runs over adjacent ranges of games add up to exactly the whole run.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Summary {
    /// The games that each side won.
    pub wins: [u64; 2],
    /// The games that ended with no winner.
    pub draws: u64,
    /// The games that reached the cap on length. They are neither wins nor draws.
    pub unfinished: u64,
    /// The wins that were honourable, in Bouge Shodra.
    pub honourable: u64,
    /// How many games had each length. An unfinished game counts at the cap.
    pub length_counts: BTreeMap<u32, u64>,
    /// The catches in all games. In Bouge Shodra, the hops.
    pub catches: u64,
    /// The counters that were freed.
    pub freed: u64,
    /// The counters that burnt.
    pub burnt: u64,
    /// The passes.
    pub passes: u64,
}

impl Summary {
    /// How many games were played.
    pub fn games(&self) -> u64 {
        [self.wins[1], self.draws, self.unfinished]
            .into_iter()
            .fold(self.wins[0], u64::saturating_add)
    }

    /// One of the sums as a mean for each game, as in `summary.per_game(summary.catches)`.
    pub fn per_game(&self, sum: u64) -> f64 {
        sum as f64 / self.games() as f64
    }

    /// The mean number of choices in a game, passes included.
    pub fn mean_length(&self) -> f64 {
        self.mean_of(f64::from)
    }

    /// The 95% interval for the mean length, by the normal approximation. One game says nothing
    /// of the spread, so its interval is from 0 to infinity.
    pub fn length_interval(&self) -> (f64, f64) {
        if self.games() < 2 {
            return (0.0, f64::INFINITY);
        }
        let mean = self.mean_length();
        let spread = self.mean_of(|length| (f64::from(length) - mean) * (f64::from(length) - mean));
        let margin = Z_95 * (spread / (self.games() as f64 - 1.0)).sqrt();
        ((mean - margin).max(0.0), mean + margin)
    }

    /// Wilson's 95% interval for the chance that `side` wins a game.
    pub fn win_interval(&self, side: Side) -> (f64, f64) {
        self.win_interval_within(side, Z_95)
    }

    /// Wilson's interval at `z` standard deviations: 2.576 for 99%.
    pub fn win_interval_within(&self, side: Side, z: f64) -> (f64, f64) {
        let (games, wins) = (self.games() as f64, self.wins[side.index()] as f64);
        let margin = z * (wins * (games - wins) / games.max(1.0) + z * z / 4.0).sqrt();
        let bound = |margin: f64| (wins + z * z / 2.0 + margin) / (games + z * z);
        (bound(-margin).clamp(0.0, wins / games.max(1.0)), bound(margin).max(wins / games).min(1.0))
    }

    fn mean_of(&self, value: impl Fn(u32) -> f64) -> f64 {
        let terms = self.length_counts.iter().map(|(&length, &count)| value(length) * count as f64);
        terms.sum::<f64>() / self.games() as f64
    }
}

impl AddAssign<&Summary> for Summary {
    fn add_assign(&mut self, other: &Summary) {
        let add = |sum: &mut u64, more: u64| *sum = sum.saturating_add(more);
        add(&mut self.wins[0], other.wins[0]);
        add(&mut self.wins[1], other.wins[1]);
        add(&mut self.draws, other.draws);
        add(&mut self.unfinished, other.unfinished);
        add(&mut self.honourable, other.honourable);
        add(&mut self.catches, other.catches);
        add(&mut self.freed, other.freed);
        add(&mut self.burnt, other.burnt);
        add(&mut self.passes, other.passes);
        for (&length, &count) in &other.length_counts {
            add(self.length_counts.entry(length).or_default(), count);
        }
    }
}

impl Add for Summary {
    type Output = Summary;

    fn add(mut self, other: Summary) -> Summary {
        self += &other;
        self
    }
}
