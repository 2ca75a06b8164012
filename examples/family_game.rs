//! A small teaching app: play a family's own rules against the computer, at the terminal.
//!
//!     cargo run --release --example family_game -- examples/family.toml
//!     cargo run --release --example family_game -- --resume game.json

use std::{
    error::Error,
    io::{BufRead, Write},
    path::Path,
    time::SystemTime,
};

use puluc_core::{
    Action, AnyGame, Event, Game, Match, Outcome, Phase, Puluc, Render, Side,
    agent::{Expectimax, Greedy},
    files,
};

type Playing = Match<AnyGame>;
type Fallible<T = ()> = Result<T, Box<dyn Error>>;

const LEARNER: Side = Side::Zero;
const HELP: &str = "Type an action, or hint, undo, save FILE or quit.";

fn main() {
    if let Err(error) = start().and_then(play) {
        eprintln!("{error}");
        std::process::exit(2);
    }
}

fn start() -> Fallible<Playing> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let seed = SystemTime::UNIX_EPOCH.elapsed()?.as_nanos() as u64;
    Ok(match arguments.as_slice() {
        [] => Match::new(Puluc::SAPPER.into(), seed),
        [rules] => Match::new(files::load_rules(rules)?, seed),
        [flag, record] if flag == "--resume" => files::load_record(record)?.resume(),
        _ => return Err("give a rules file, or --resume and a saved game".into()),
    })
}

fn play(mut playing: Playing) -> Fallible {
    println!("You are side {LEARNER}. {HELP}");
    tell(playing.record().events());
    let mut lines = std::io::stdin().lock().lines();
    loop {
        match playing.phase() {
            Phase::Over(outcome) => break announce(&playing, outcome),
            Phase::Choice(side) if side != LEARNER => tell(playing.play(playing.choose(&Greedy)?)?),
            _ => {
                prompt(&playing)?;
                let Some(line) = lines.next().transpose()?.filter(|line| line.trim() != "quit")
                else {
                    break;
                };
                // A refusal changes nothing, so the learner simply tries again.
                obey(&mut playing, line.trim()).unwrap_or_else(|why| println!("{why}"));
            }
        }
    }
    Ok(())
}

fn prompt(playing: &Playing) -> Fallible {
    let (game, state) = (playing.game(), playing.state());
    println!("\n{}\n", game.to_text(state));
    for action in game.legal_actions(state) {
        let preview: Vec<String> =
            game.events(state, action)?.iter().map(Event::to_string).collect();
        println!("  {:<8} {}", name(playing, action)?, preview.join("; "));
    }
    print!("> ");
    Ok(std::io::stdout().flush()?)
}

fn obey(playing: &mut Playing, command: &str) -> Fallible {
    match command.split_once(' ').unwrap_or((command, "")) {
        ("", _) => println!("{HELP}"),
        ("hint", _) => {
            println!("Try {}.", name(playing, playing.choose(&Expectimax::new(100_000)?)?)?)
        }
        ("undo", _) => {
            // Back through the computer's replies, to the learner's own last action.
            while playing.undo().is_some() && playing.phase().side() != Some(LEARNER) {}
        }
        ("save", path) if Path::new(path).exists() => {
            return Err(format!("{path} exists; give a new name").into());
        }
        ("save", path) => {
            files::save_record(playing.record(), path)?;
            println!("Saved. Go on later with --resume {path}.");
        }
        _ => tell(playing.play_named(command)?),
    }
    Ok(())
}

fn name(playing: &Playing, action: Action) -> Fallible<String> {
    Ok(playing.game().action_name(playing.state(), action)?)
}

fn tell(events: impl IntoIterator<Item = Event>) {
    events.into_iter().for_each(|event| println!("{}", event.in_collins_words()));
}

fn announce(playing: &Playing, outcome: Outcome) {
    println!("\n{}", playing.game().to_text(playing.state()));
    match outcome.winner() {
        Some(LEARNER) => println!("You won."),
        Some(_) => println!("The computer won."),
        None => println!("It is a draw."),
    }
}
