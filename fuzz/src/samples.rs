//! Rule sets and played games, from which each target makes its first corpus.

use std::{fs, path::Path, sync::LazyLock};

use puluc_core::{AnyGame, AnyState, Game, Match, Options, Record};

/// Every preset, every value of each option that is a word, and the smallest and largest sizes.
const RULES: [&str; 28] = [
    "preset=sapper",
    "preset=collins",
    "preset=bell",
    "road=5 counters=1",
    "road=5 counters=2 far_end=bounce fire=middle",
    "road=5 counters=15 far_end=bounce carry=onward",
    "road=5 counters=3 fire=1,2,3,4,5",
    "road=6 counters=2 far_end=leave fire=1,6 ending=caught",
    "road=32 counters=15 far_end=bounce fire=1,17,32",
    "road=32 counters=15 scoring=5,5,5,5,1 throws_per_turn=1",
    "preset=bell counters=2 fire=3 on_road=one",
    "preset=collins counters=3 far_end=bounce corn_weights=1,1,1,1,65532",
    "game=team-puluc",
    "game=team-puluc players=2 counters=1",
    "game=team-puluc players=20 counters=15",
    "game=team-puluc preset=ant players=4 counters=2",
    "game=team-puluc preset=eagle players=4 counters=2",
    "game=team-puluc preset=scorpion players=4 counters=2",
    "game=team-puluc preset=army-ants players=6 counters=1",
    "game=team-puluc preset=fire players=2 counters=2",
    "game=team-puluc preset=fire players=10 counters=1",
    "game=team-puluc preset=verbeeck players=2 counters=1",
    "game=team-puluc preset=verbeeck players=4 counters=2",
    "game=team-puluc preset=verbeeck players=20 counters=15",
    "game=bouge-shodra",
    "game=bouge-shodra first=stones",
    "game=bouge-shodra stones_to_take=1",
    "game=bouge-shodra first=stones stones_to_take=5",
];

/// The sample rule sets.
pub static GAMES: LazyLock<[AnyGame; RULES.len()]> = LazyLock::new(|| RULES.map(rules));

/// Builds rules from text such as `preset=bell fire=3,7`.
pub fn rules<G: Game>(text: &str) -> G {
    let pairs = text.split_whitespace().map(|option| option.split_once('=').unwrap());
    G::from_options(&pairs.fold(Options::new(), |all, (name, value)| all.with(name, value)))
        .unwrap()
}

/// A seeded game of arbitrary choices, up to its end or to `most` of them.
pub fn played<G: Game>(game: &G, seed: u64, most: usize) -> Record<G> {
    let (mut playing, mut luck) = (Match::new(game.clone(), seed), seed);
    for _ in 0..most {
        luck = luck.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let legal = game.legal_actions(playing.state());
        let Some(action) = legal.get((luck >> 33) as usize % legal.len().max(1)) else { break };
        playing.play(action).unwrap();
    }
    playing.record().clone()
}

/// About a dozen states from all through one game, and its last.
pub fn states(game: &AnyGame) -> Vec<AnyState> {
    let record = played(game, 1, 1000);
    // An odd stride meets both throws and choices.
    let stride = (record.actions().len() / 12) | 1;
    record.states().step_by(stride).chain([record.final_state().clone()]).collect()
}

/// Writes `inputs` where `cargo fuzz run` looks for the corpus of `target`.
pub fn seed_corpus(target: &str, inputs: impl IntoIterator<Item = Vec<u8>>) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
    fs::create_dir_all(&folder).unwrap();
    for (number, input) in inputs.into_iter().enumerate() {
        fs::write(folder.join(format!("sample-{number}")), input).unwrap();
    }
}

/// `text` as Windows saves it when asked for Unicode.
pub fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}
