//! Two agents, on the same corn from both seats.

use super::interval::{Measure, spread};
use crate::{
    agent::{Evaluator, evaluate, for_side},
    batch::room::column,
    error::{RunError, RunReason},
    game::{Game, Side, successor},
    run::Setting,
    simulate::{Replay, Simulation},
};

/// How the first of two agents did against the second.
///
/// ```
/// use puluc_core::{Puluc, Simulation, agent::{Greedy, Random}};
///
/// let duel = Simulation::new(&Puluc::SAPPER, 7).agents(&Greedy, &Random).compare(1000, None)?;
/// assert!(duel.score().low > 0.5);
/// # Ok::<(), puluc_core::RunError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Duel {
    /// Its mean score in each pair of games, in order, less its luck if that was taken out.
    pub pairs: Vec<f64>,
    /// Whether luck was taken out.
    pub is_adjusted: bool,
    /// The games that it won.
    pub wins: u64,
    /// The games that were drawn.
    pub draws: u64,
    /// The games that it lost.
    pub losses: u64,
    /// The games that reached the cap on length. Each scores ½.
    pub unfinished: u64,
    /// The sum of the pairs' squared distances from their mean, before any luck was taken out.
    spread: f64,
}

impl Duel {
    /// Its mean score over both seats.
    pub fn score(&self) -> Measure {
        match self.is_adjusted {
            true => Measure::adjusted_score(&self.pairs, self.spread),
            false => Measure::score(self.pairs.iter().copied()),
        }
    }

    /// The games played: two for each pair.
    pub fn games(&self) -> u64 {
        2 * self.pairs.len() as u64
    }
}

impl<G: Game> Simulation<'_, G> {
    /// Compares the first agent with the second, over an even number of games. Pair `n` plays the
    /// run's game `n` twice, with the seats swapped.
    ///
    /// With an evaluator, such as a solution, each throw's luck is taken out: its value, less the
    /// mean value of the throws that could have fallen. That is 0 on average for any evaluator.
    pub fn compare(&self, games: u64, luck: Option<&dyn Evaluator<G>>) -> Result<Duel, RunError> {
        if Setting::GAMES.check(games)? % 2 == 1 {
            return Err(RunReason::OddGames { given: games }.into());
        }
        let [first, second] =
            [self.scores(games / 2, luck)?, self.swapped().scores(games / 2, luck)?];
        let is_adjusted = luck.is_some() && self.game().corn().is_some();
        let plain = first.iter().zip(&second).map(|(a, b)| (scored(a.0) + 1.0 - scored(b.0)) / 2.0);
        let mut duel = Duel { is_adjusted, spread: spread(plain), ..Duel::default() };
        let mut count = |side, (score, luck): (f64, f64)| {
            *match for_side(side, score) {
                1.0 => &mut duel.wins,
                0.5 => &mut duel.draws,
                0.0 => &mut duel.losses,
                _ => &mut duel.unfinished,
            } += 1;
            for_side(side, scored(score) - luck)
        };
        let pair = |(first, second)| (count(Side::Zero, first) + count(Side::One, second)) / 2.0;
        let pairs = column(first.into_iter().zip(second).map(pair))?;
        Ok(Duel { pairs, ..duel })
    }

    /// Side 0's score in each game, or NaN if it is unfinished, and its luck.
    fn scores(
        &self,
        games: u64,
        evaluator: Option<&dyn Evaluator<G>>,
    ) -> Result<Vec<(f64, f64)>, RunError> {
        let Some(evaluator) = evaluator else {
            return column(self.results(games)?.score.into_iter().map(|score| (score, 0.0)));
        };
        self.each_game(games, evaluator.manner().is_local(), &|replay| {
            score_and_luck(self.game(), replay, evaluator)
        })
    }
}

fn scored(score: f64) -> f64 {
    if score.is_nan() { 0.5 } else { score }
}

fn score_and_luck<G: Game>(
    game: &G,
    replay: Replay<'_, G>,
    evaluator: &dyn Evaluator<G>,
) -> Result<(f64, f64), RunError> {
    // A state that could have come, and by how much more than its chance it did.
    let (mut states, mut surprises, mut luck) = (Vec::new(), Vec::new(), 0.0);
    let mut settle = |states: &mut Vec<G::State>, surprises: &mut Vec<f64>| {
        let values = evaluate(evaluator, game, &std::mem::take(states))?;
        luck += values.iter().zip(surprises.drain(..)).map(|(value, by)| value * by).sum::<f64>();
        Ok(())
    };
    let last = replay.steps(|state, fallen| {
        let corn = game.corn().filter(|_| game.phase(state).is_chance());
        for (throw, chance) in corn.into_iter().flat_map(|corn| corn.probabilities()) {
            states.push(successor(game, state, throw.into()));
            surprises.push(f64::from(fallen == u16::from(throw)) - chance);
        }
        if states.len() < 4096 { Ok(()) } else { settle(&mut states, &mut surprises) }
    })?;
    settle(&mut states, &mut surprises)?;
    Ok((game.phase(&last).outcome().map_or(f64::NAN, |outcome| outcome.score(Side::Zero)), luck))
}
