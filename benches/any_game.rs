//! Times `simulate` through `AnyGame` against the game itself, on the kernel that the argument names.

use std::{error::Error, time::Instant};

use puluc_core::{
    AnyGame, BougeShodra, Game, Kernel, Options, Puluc, RunError, Simulation, TeamPuluc,
    agent::{Agent, Greedy, Random},
};

fn games_a_second<G: Game>(
    game: &G,
    greedy: bool,
    games: u64,
    kernel: Kernel,
) -> Result<f64, RunError> {
    let agent: &dyn Agent<G> = if greedy { &Greedy } else { &Random };
    let started = Instant::now();
    Simulation::new(game, 7).agents(agent, agent).kernel(kernel).threads(1).run(games)?;
    Ok(games as f64 / started.elapsed().as_secs_f64())
}

fn compare<G: Game + Into<AnyGame>>(game: G, games: u64, kernel: Kernel) -> Result<(), RunError> {
    for (agents, greedy) in [("random", false), ("greedy", true)] {
        let mut rounds = Vec::new();
        for _ in 0..5 {
            let any = games_a_second(&game.clone().into(), greedy, games, kernel)?;
            let own = games_a_second(&game, greedy, games, kernel)?;
            rounds.push((any / own, any, own));
        }
        rounds.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (name, (ratio, any, own)) = (game.name(), rounds[2]);
        println!("{name}, {agents}\t{ratio:.2}\t{any:.0} against {own:.0} a second");
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let named = |name: String| Kernel::supported().find(|kernel| kernel.name() == name);
    let kernel = std::env::args().nth(1).map_or(Some(Kernel::best()), named);
    let kernel = kernel.ok_or("this CPU has no such kernel")?;
    compare(Puluc::SAPPER, 1_000_000, kernel)?;
    compare(TeamPuluc::from_options(&Options::new().with("preset", "ant"))?, 50_000, kernel)?;
    Ok(compare(BougeShodra::default(), 8000, kernel)?)
}
