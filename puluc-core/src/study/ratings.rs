//! Bradley–Terry ratings on the Elo scale, from the duels of a round robin.

use super::interval::{Measure, student};
use crate::error::{RunError, RunReason};

/// A lead of 400 points is odds of ten to one.
const ELO: f64 = 400.0 / std::f64::consts::LN_10;

/// One duel, between the agents at two places.
struct Edge<'a> {
    ends: [usize; 2],
    pairs: &'a [f64],
    mean: f64,
}

/// The rating of each agent, with a mean of 0.
///
/// `duels` has the [`pairs`](super::Duel::pairs) of agent 0 against 1, 2 and so on, then of agent 1
/// against 2 and so on. They may share their corn, which the intervals allow for. Each duel counts
/// one drawn game more, so that an agent that never loses has a finite rating.
pub fn ratings(duels: &[&[f64]]) -> Result<Vec<Measure>, RunError> {
    let agents = (2 * duels.len()).isqrt() + 1;
    let length = duels.first().map_or(0, |pairs| pairs.len());
    let fits = |pairs: &&[f64]| pairs.len() == length && pairs.iter().all(|pair| pair.is_finite());
    if agents * (agents - 1) != 2 * duels.len() || length == 0 || !duels.iter().all(fits) {
        return Err(RunReason::NotATournament.into());
    }
    let count = length as f64;
    let ends = (0..agents).flat_map(|a| (a + 1..agents).map(move |b| [a, b]));
    let edges: Vec<Edge<'_>> = ends
        .zip(duels)
        .map(|(ends, pairs)| Edge { ends, pairs, mean: pairs.iter().sum::<f64>() / count })
        .collect();

    let mut strengths = vec![0.0; agents];
    let mut response = Vec::new();
    for _ in 0..200 {
        let mut surplus = vec![0.0; agents];
        // The even share that every entry gets fixes the mean at 0.
        let mut slopes = vec![vec![1.0 / agents as f64; agents]; agents];
        for &Edge { ends: [a, b], mean, .. } in &edges {
            let expected = 1.0 / (1.0 + f64::exp(strengths[b] - strengths[a]));
            let scored = (count * mean.clamp(0.0, 1.0) + 0.25) / (count + 0.5);
            for (one, other, sign) in [(a, b, 1.0), (b, a, -1.0)] {
                surplus[one] += sign * (scored - expected);
                slopes[one][one] += expected * (1.0 - expected);
                slopes[one][other] -= expected * (1.0 - expected);
            }
        }
        response = inverse(slopes);
        let step: Vec<f64> = response.iter().map(|row| dot(row, &surplus)).collect();
        let longest = step.iter().fold(0.0, |longest: f64, step| longest.max(step.abs()));
        // Newton's step can overshoot from afar.
        strengths
            .iter_mut()
            .zip(step)
            .for_each(|(strength, step)| *strength += step / longest.max(1.0));
        if longest < 1e-12 {
            break;
        }
    }

    let mut squares = vec![0.0; agents];
    for at in 0..length {
        let mut surplus = vec![0.0; agents];
        for &Edge { ends: [a, b], pairs, mean } in &edges {
            surplus[a] += pairs[at] - mean;
            surplus[b] -= pairs[at] - mean;
        }
        squares.iter_mut().zip(&response).for_each(|(sum, row)| *sum += dot(row, &surplus).powi(2));
    }
    let rate = |((strength, squares), row): ((f64, f64), Vec<f64>)| {
        // The doubt of the extra drawn game, which is all that a duel with one result has.
        let extra: f64 =
            edges.iter().map(|edge| (row[edge.ends[0]] - row[edge.ends[1]]).powi(2) / 8.0).sum();
        let variance = (squares * count / (count - 1.0) + extra) / (count * count);
        let margin =
            if length < 2 { f64::INFINITY } else { student(count - 1.0) * variance.sqrt() };
        Measure::around(ELO * strength, ELO * margin)
    };
    Ok(strengths.into_iter().zip(squares).zip(response).map(rate).collect())
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The inverse of a positive definite matrix, by Gauss–Jordan elimination in place.
fn inverse(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for at in 0..matrix.len() {
        let pivot = std::mem::replace(&mut matrix[at][at], 1.0);
        let scaled: Vec<f64> = matrix[at].iter().map(|cell| cell / pivot).collect();
        for row in &mut matrix {
            let factor = std::mem::take(&mut row[at]);
            row.iter_mut().zip(&scaled).for_each(|(cell, scaled)| *cell -= factor * scaled);
        }
        matrix[at] = scaled;
    }
    matrix
}
