//! Plays ten million random games of each preset, or as many as the first argument says.
//!
//!     cargo run --release --example simulate

use std::{error::Error, time::Instant};

use puluc_core::{Kernel, Puluc, Side, simulate};

const SEED: u64 = 7;

fn main() -> Result<(), Box<dyn Error>> {
    let games = match std::env::args().nth(1) {
        Some(text) => text.parse().map_err(|_| format!("give a number of games, not {text}"))?,
        None => 10_000_000,
    };
    println!(
        "{games} random games of each preset, seed {SEED}, {} kernel\n",
        Kernel::best().name()
    );
    println!("preset   side 0 wins  95% interval        mean length  catches  million games/s");
    for (name, game) in
        [("sapper", Puluc::SAPPER), ("collins", Puluc::COLLINS), ("bell", Puluc::BELL)]
    {
        let started = Instant::now();
        let summary = simulate(&game, games, SEED)?;
        let speed = games as f64 / started.elapsed().as_secs_f64() / 1e6;
        let (wins, catches) =
            (summary.per_game(summary.wins[0]), summary.per_game(summary.catches));
        let ((low, high), length) = (summary.win_interval(Side::Zero), summary.mean_length());
        println!(
            "{name:<8} {wins:>11.5}  {low:.5} to {high:.5}  {length:>11.3}  {catches:>7.3}  {speed:>15.1}"
        );
    }
    Ok(())
}
