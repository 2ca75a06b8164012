//! State text. Two bytes pick the rules and some other rules, and the rest is the text.

#![no_main]

use std::hint::black_box;

use libfuzzer_sys::fuzz_target;
use puluc_core::{AnyGame, AnyState, Game, Render, Side};
use puluc_fuzz::{
    checks::{accepted, is_playable},
    samples::{GAMES, seed_corpus, states},
};

fuzz_target!(init: seed_corpus("state", samples()), |input: &[u8]| {
    let [own, other, text @ ..] = input else { return };
    let [own, other] = [own, other].map(|&pick| &GAMES[usize::from(pick) % GAMES.len()]);
    if let Some(state) = accepted(own.parse(&String::from_utf8_lossy(text))) {
        is_playable(own, &state);
        if other != own {
            is_refused_or_playable(other, &state);
        }
    }
});

fn is_refused_or_playable(game: &AnyGame, state: &AnyState) {
    if accepted(game.check(state)).is_some() {
        return is_playable(game, state);
    }
    for action in game.legal_actions(state).iter() {
        assert!(game.after(state, action).is_err());
        black_box((game.choice_name(state, action), game.refusal(state, action)));
    }
    // These cannot refuse, and promise some answer.
    black_box((game.to_text(state), game.to_svg(state), game.estimate(state)));
    black_box(Side::BOTH.map(|side| game.observation(state, side)));
}

fn samples() -> impl Iterator<Item = Vec<u8>> {
    (0..).zip(&*GAMES).flat_map(|(pick, game)| {
        let input = move |state: AnyState| [&[pick, pick], state.to_string().as_bytes()].concat();
        states(game).into_iter().map(input)
    })
}
