//! Solves a rule set, given as `name=value` arguments, and reports what it took.
//!
//!     cargo run --release --example solve -- road=14 counters=4
//!
//! With `folder=PATH` it solves on disk. With `games=N` it checks the value by playing from the table.

use std::{error::Error, time::Instant};

use puluc_core::{Game, Options, Puluc, Side, Simulation, solve::Solver};

fn main() -> Result<(), Box<dyn Error>> {
    let (mut options, mut folder, mut games) = (Options::new(), None, None);
    for argument in std::env::args().skip(1) {
        let (name, value) = argument.split_once('=').ok_or("give options as name=value")?;
        match name {
            "folder" => folder = Some(value.to_owned()),
            "games" => games = Some(value.parse()?),
            _ => options = options.with(name, value),
        }
    }
    let game = Puluc::from_options(&options).map_err(|error| error.to_string())?;
    let solver = Solver::new(&game);
    let estimate = solver.estimate()?;
    let bytes = if folder.is_some() { estimate.folder_bytes } else { estimate.bytes };
    let (positions, mebibytes) = (estimate.num_states, bytes >> 20);
    println!("{positions} positions: expect {mebibytes} MiB and {:.1} s", estimate.seconds);

    let started = Instant::now();
    let solution = folder.map_or_else(|| solver.solve(), |folder| solver.solve_in(folder));
    let solution = solution.map_err(|error| error.to_string())?;
    let (seconds, residual) = (started.elapsed().as_secs_f64(), solution.residual());
    let value = solution.value(&game.initial_state(), Side::Zero)?;
    let bound = solution.error_bound();
    println!("side 0 scores {value:.9}, to within {bound:.1e}, in {seconds:.1} s");
    println!("the residual is {residual:.1e}");
    if let Some(games) = games {
        let played = Simulation::new(&game, 7).agents(&solution, &solution).run(games)?;
        let (wins, interval) = (played.wins, played.win_interval(Side::Zero));
        println!("best play wins {wins:?} of {games} games; side 0's share is in {interval:.4?}");
    }
    Ok(())
}
