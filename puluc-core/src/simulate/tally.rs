//! Counting what happens in games as they are played.

use super::summary::Summary;
use crate::{
    game::{EventKind, Game, Outcome},
    play::SeededGame,
};

/// What has happened in one game.
#[derive(Clone, Copy, Default)]
pub(super) struct Counts {
    catches: u32,
    freed: u32,
    burnt: u32,
    passes: u32,
}

impl Counts {
    #[inline]
    pub fn event(&mut self, event: EventKind) {
        match event {
            EventKind::Caught { .. } | EventKind::Hopped { .. } => self.catches += 1,
            EventKind::Freed { count } => self.freed += u32::from(count),
            EventKind::Burnt { own, captives, .. } => {
                self.burnt += u32::from(own) + u32::from(captives)
            }
            EventKind::Passed => self.passes += 1,
            _ => {}
        }
    }
}

/// One thread's summary, with the usual lengths in an array while it is being filled.
pub(super) struct Tally {
    pub sums: Summary,
    short_games: [u64; 1024],
}

impl Tally {
    pub fn new() -> Tally {
        Tally { sums: Summary::default(), short_games: [0; 1024] }
    }

    /// Counts a game that is over, or at the cap.
    #[inline]
    pub fn game<G: Game>(&mut self, game: &G, playing: &SeededGame<G>, counts: Counts) {
        self.outcome(game.phase(&playing.state).outcome(), 1);
        self.length(playing.length);
        self.sums.honourable += u64::from(game.is_honourable(&playing.state));
        self.sums.catches += u64::from(counts.catches);
        self.sums.freed += u64::from(counts.freed);
        self.sums.burnt += u64::from(counts.burnt);
        self.sums.passes += u64::from(counts.passes);
    }

    #[inline]
    pub fn outcome(&mut self, outcome: Option<Outcome>, games: u32) {
        *match outcome {
            Some(Outcome::Win(side)) => &mut self.sums.wins[side.index()],
            Some(Outcome::Draw) => &mut self.sums.draws,
            None => &mut self.sums.unfinished,
        } += u64::from(games);
    }

    #[inline]
    pub fn length(&mut self, length: u32) {
        match self.short_games.get_mut(length as usize) {
            Some(count) => *count += 1,
            None => self.long_game(length),
        }
    }

    #[cold]
    fn long_game(&mut self, length: u32) {
        *self.sums.length_counts.entry(length).or_default() += 1;
    }

    pub fn finish(mut self) -> Summary {
        self.sums.length_counts.extend((0..).zip(self.short_games).filter(|&(_, count)| count > 0));
        self.sums
    }
}
