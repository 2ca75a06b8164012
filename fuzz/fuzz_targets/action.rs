//! Action names. Two bytes pick a position, two are an action's number, and the rest is a name.

#![no_main]

use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use puluc_core::{Action, AnyGame, AnyState, Game};
use puluc_fuzz::{
    checks::{accepted, is_valid},
    samples::{GAMES, seed_corpus, states},
};

static POSITIONS: LazyLock<Vec<(AnyGame, AnyState)>> = LazyLock::new(|| {
    let of_game = |&game: &AnyGame| states(&game).into_iter().map(move |state| (game, state));
    GAMES.iter().flat_map(of_game).collect()
});

fuzz_target!(init: seed_corpus("action", samples()), |input: &[u8]| {
    let &[a, b, c, d, ref text @ ..] = input else { return };
    let (game, state) = &POSITIONS[usize::from(u16::from_le_bytes([a, b])) % POSITIONS.len()];
    let (number, text) = (Action::from_le_bytes([c, d]), String::from_utf8_lossy(text));
    let legal = game.legal_actions(state);
    assert_eq!(accepted(game.after(state, number)).is_some(), legal.contains(number));

    let named = legal.iter().find(|&n| plain(&game.action_name(state, n).unwrap()) == plain(&text));
    assert_eq!(accepted(game.parse_action(state, &text)), named);
    if let Some(action) = named {
        is_valid(game, &game.after(state, action).unwrap());
    }
});

fn plain(name: &str) -> String {
    name.split_whitespace().collect::<String>().to_ascii_lowercase()
}

fn samples() -> impl Iterator<Item = Vec<u8>> {
    (0u16..).zip(&*POSITIONS).filter_map(|(pick, (game, state))| {
        let action = game.legal_actions(state).iter().last()?;
        let name = game.action_name(state, action).unwrap();
        Some([&pick.to_le_bytes(), &action.to_le_bytes(), name.as_bytes()].concat())
    })
}
