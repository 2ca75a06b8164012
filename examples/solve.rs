//! Solves a rule set, given as `name=value` arguments, and reports what it took.
//!
//!     cargo run --release --example solve -- road=14 counters=4

use std::{error::Error, time::Instant};

use puluc_core::{Game, Options, Puluc, Side, solve::Solver};

fn main() -> Result<(), Box<dyn Error>> {
    let mut options = Options::new();
    for argument in std::env::args().skip(1) {
        let (name, value) = argument.split_once('=').ok_or("give options as name=value")?;
        options = options.with(name, value);
    }
    let game = Puluc::from_options(&options).map_err(|error| error.to_string())?;
    let solver = Solver::new(&game);
    let estimate = solver.estimate()?;
    let (positions, mebibytes) = (estimate.num_states, estimate.bytes >> 20);
    println!("{positions} positions: expect {mebibytes} MiB and {:.1} s", estimate.seconds);

    let started = Instant::now();
    let solution = solver.solve().map_err(|error| error.to_string())?;
    let (seconds, residual) = (started.elapsed().as_secs_f64(), solution.residual());
    let value = solution.value(&game.initial_state(), Side::Zero)?;
    let bound = solution.error_bound();
    println!("side 0 scores {value:.9}, to within {bound:.1e}, in {seconds:.1} s");
    println!("the residual is {residual:.1e}");
    Ok(())
}
