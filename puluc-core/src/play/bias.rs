//! How real kernels fall, estimated from records.

use super::Record;
use crate::{
    error::{FormatError, require},
    game::{Corn, Game},
};

/// The normal quantile of a 95% interval.
const Z: f64 = 1.959_963_984_540_054;

/// The falls of real corn in some records.
///
/// ```
/// use puluc_core::{CornCount, Match, Puluc};
///
/// let mut playing = Match::manual(Puluc::SAPPER);
/// playing.throw(3)?;
/// let mut count = CornCount::default();
/// count.add(playing.record());
/// assert_eq!(count.estimate()?.black, 0.75);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct CornCount {
    /// How many throws showed 0, 1, 2, 3 and 4 black faces.
    pub falls: [u64; 5],
    /// The throws left out because a seed made them.
    pub seeded: u64,
    /// The throws left out because their black faces are not known.
    pub unknown: u64,
}

/// The bias of four kernels that are taken to be alike, and to fall independently.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CornEstimate {
    /// The share of kernels that fell black.
    pub black: f64,
    /// Wilson's 95% interval for a kernel's chance of falling black.
    pub interval: [f64; 2],
    /// The option `corn_weights` for `black`.
    pub corn_weights: [u32; 5],
    /// The same for each end of the interval.
    pub corn_weights_interval: [[u32; 5]; 2],
}

impl CornCount {
    /// Counts the throws of `record`. One with no seed is taken to be of real corn.
    ///
    /// A throw stands for its faces only if all five falls score differently. To count just those
    /// throws that happen to have one fall would leave out the others' falls, and bias the estimate.
    pub fn add<G: Game>(&mut self, record: &Record<G>) {
        let Some(scores) = record.game().corn().map(Corn::throws) else { return };
        let all_differ = (1..5).all(|at| !scores[..at].contains(&scores[at]));
        for ((_, throw), noted) in record.throws().zip(record.black_faces()) {
            let implied = scores.iter().position(|&score| all_differ && throw == u16::from(score));
            match noted.map(usize::from).or(implied) {
                _ if record.seed().is_some() => self.seeded += 1,
                Some(black) => self.falls[black] += 1,
                None => self.unknown += 1,
            }
        }
    }

    /// The estimate, unless no throw has counted.
    pub fn estimate(&self) -> Result<CornEstimate, FormatError> {
        let kernels = 4.0 * self.falls.iter().map(|&count| count as f64).sum::<f64>();
        require!(self.falls != [0; 5], NoRealCorn { seeded: self.seeded, unknown: self.unknown });
        let blacks: f64 = (0..5).map(|black| black as f64 * self.falls[black] as f64).sum();
        let black = blacks / kernels;
        let spread = Z * (blacks * (1.0 - black) + Z * Z / 4.0).sqrt();
        let end = |spread: f64| (blacks + Z * Z / 2.0 + spread) / (kernels + Z * Z);
        let interval = [end(-spread).clamp(0.0, black), end(spread).clamp(black, 1.0)];
        // Weights are positive, so kernels that always fell alike get the nearest that there are.
        let weights =
            |black: f64| Corn::weights_for(black.clamp(1e-9, 1.0 - 1e-9)).unwrap_or([1; 5]);
        let (corn_weights, corn_weights_interval) = (weights(black), interval.map(weights));
        Ok(CornEstimate { black, interval, corn_weights, corn_weights_interval })
    }
}
