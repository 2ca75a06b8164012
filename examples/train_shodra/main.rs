//! Trains the network that judges positions of Bouge Shodra, by self-play.
//!
//! `cargo run --release --example train_shodra -- player|stones|bulls ROUNDS WEIGHTS [RATE [TAKE..]]`
//!
//! It goes on from the file `WEIGHTS` if there is one, and saves to it as it goes. Most games draw
//! their `stones_to_take` from the numbers `TAKE`. `docs/proofs.md` names the library's three
//! networks, and `puluc-core/src/shodra/network.rs` gives their layout.

mod network;
mod random;
mod self_play;

use std::{env, error::Error, fs};

use network::{HAND, Pass, ROWS, VIEW, add, backward, from_bytes, to_bytes};
use puluc_core::{BougeShodra, Game, Side};
use rand_xoshiro::rand_core::SeedableRng;
use random::{Random, below, uniform};
use self_play::{Aim, look, play};

const ROUND: usize = 1 << 15;
const BATCH: usize = 1024;

/// Kingma and Ba's optimiser.
struct Adam {
    means: Vec<f32>,
    squares: Vec<f32>,
}

impl Adam {
    fn new(size: usize) -> Adam {
        Adam { means: vec![0.0; size], squares: vec![1e-2; size] }
    }

    fn turn_into_steps(&mut self, slopes: &mut [f32]) {
        for ((slope, mean), square) in slopes.iter_mut().zip(&mut self.means).zip(&mut self.squares)
        {
            // The small constants keep these from the slow subnormal numbers.
            *mean += 0.1 * (*slope + 1e-20 - *mean);
            *square += 0.002 * (*slope * *slope + 1e-8 - *square);
            *slope = *mean / square.sqrt();
        }
    }
}

fn train<const WIDE: usize>(
    aim: &Aim,
    rounds: u32,
    path: &str,
    rate: f32,
) -> Result<(), Box<dyn Error>> {
    let size = ROWS * WIDE + 4 * Pass::<WIDE>::HEAD;
    let mut random = Random::seed_from_u64(rounds.into());
    let initial: Vec<f32> = if fs::exists(path)? {
        from_bytes::<WIDE>(&fs::read(path)?)
    } else {
        let spread = |at| if at < ROWS * WIDE { 0.2 } else { 0.5 };
        (0..size).map(|at| spread(at) * (uniform(&mut random) - 0.45)).collect()
    };
    if initial.len() != size {
        return Err(format!("{path} does not hold {size} weights").into());
    }

    // Rows that begin on a cache line are quicker to add.
    let mut room = vec![0.0; 2 * size + 16];
    let skip = room.as_ptr().align_offset(64).min(16);
    let (weights, slopes) = room[skip..][..2 * size].split_at_mut(size);
    weights.copy_from_slice(&initial);
    let (mut adam, mut common) = (Adam::new(size), Adam::new(VIEW * WIDE));
    let (mut games, mut wins, mut errors) = (0, 0, 0.0);
    let mut surprises = Vec::new();
    for round in 1..=rounds {
        let mut samples = Vec::new();
        while samples.len() < ROUND {
            wins +=
                u32::from(play::<WIDE>(weights, aim, &mut random, &mut samples, &mut surprises));
            games += 1;
        }
        for last in 1..samples.len() {
            samples.swap(last, below(&mut random, last + 1));
        }
        let rate = rate * (1.01 - round as f32 / rounds as f32);
        for batch in samples.chunks_exact(BATCH) {
            let mut pass = Pass::<WIDE>::new(weights);
            let columns = pass.columns();
            for sample in batch {
                errors += backward(&mut pass, &columns, slopes, sample).abs();
            }
            // Much is true wherever a bull stands, so each view also learns from all the others.
            let mut shared = [[0.0; WIDE]; VIEW];
            for (at, row) in slopes.as_chunks().0[..HAND].iter().enumerate() {
                add(&mut shared[at % VIEW], row, 1.0);
            }
            common.turn_into_steps(shared.as_flattened_mut());
            adam.turn_into_steps(slopes);
            for (at, row) in slopes.as_chunks_mut().0[..HAND].iter_mut().enumerate() {
                add(row, &shared[at % VIEW], 0.5);
            }
            for (weight, step) in weights.iter_mut().zip(&mut *slopes) {
                (*weight, *step) = ((*weight - rate * *step).clamp(-1.98, 1.98), 0.0);
            }
        }
        if round % 100 == 0 || round == rounds {
            let partial = format!("{path}.partial");
            fs::write(&partial, to_bytes::<WIDE>(weights))?;
            fs::rename(partial, path)?;
            let mut starts = Vec::new();
            for &to_take in &aim.to_take {
                let game = BougeShodra::default().builder().stones_to_take(to_take).build()?;
                let state = game.initial_state();
                starts.push(look::<WIDE>(weights, aim.winner, &game, &state, &mut Vec::new()));
            }
            let (won, error) = (100 * wins / games, errors / (100 * ROUND) as f32);
            println!("round {round}: won {won}%, error {error:.4}, first costs {starts:.1?}");
            (games, wins, errors) = (0, 0, 0.0);
        }
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = env::args().skip(1).collect();
    let [network, rounds, path, rest @ ..] = &args[..] else {
        return Err("give player, stones or bulls, then ROUNDS and WEIGHTS".into());
    };
    let (rounds, rate) = (rounds.parse()?, rest.first().map_or(Ok(2e-3), |it| it.parse())?);
    let mut to_take = Vec::new();
    for number in rest.iter().skip(1) {
        let rules = BougeShodra::default().builder().stones_to_take(number.parse()?);
        to_take.push(rules.build()?.stones_to_take());
    }
    let aim = |winner, usual| Aim {
        winner,
        to_take: if to_take.is_empty() { vec![usual] } else { to_take },
    };
    match network.as_str() {
        "player" => train::<32>(&aim(Side::One, 24), rounds, path, rate),
        "stones" => train::<128>(&aim(Side::One, 24), rounds, path, rate),
        "bulls" => train::<128>(&aim(Side::Zero, 6), rounds, path, rate),
        other => Err(format!("the network is player, stones or bulls, not {other}").into()),
    }
}
