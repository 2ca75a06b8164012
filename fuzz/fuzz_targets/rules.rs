//! Rules. The input is read as a rules file, and through serde as options.

#![no_main]

use libfuzzer_sys::fuzz_target;
use puluc_core::{AnyGame, Game, Options, files};
use puluc_fuzz::{
    checks::{accepted, is_playable, survives_serde},
    samples::{GAMES, played, seed_corpus, utf16},
};

const TYPED_BY_HAND: &str = "# Grandmother’s rules\r\nPreset = 'Collins'\r\nFar-End = \"BOUNCE\"\r\n\
                             road = 14.0\r\ncounters = '3'\r\nfire = \"4, 9\"\r\n";

fuzz_target!(init: seed_corpus("rules", samples()), |input: &[u8]| {
    let from_file = accepted(files::rules_from_bytes::<AnyGame>(input));
    let options = accepted(serde_json::from_slice::<Options>(input));
    let from_options = options.and_then(|options| accepted(AnyGame::from_options(&options)));
    assert_eq!(accepted(serde_json::from_slice::<AnyGame>(input)), from_options);
    if let Some(game) = from_file.or(from_options) {
        is_sound(&game);
    }
});

fn is_sound(game: &AnyGame) {
    survives_serde(game);
    for text in [files::rules_to_toml(game), files::rules_to_json(game)] {
        assert_eq!(&files::rules_from_bytes::<AnyGame>(text.as_bytes()).unwrap(), game);
    }
    is_playable(game, played(game, 1, 12).final_state());
}

fn samples() -> impl Iterator<Item = Vec<u8>> {
    let saved = GAMES.iter().flat_map(|game| {
        let texts = [files::rules_to_toml(game), files::rules_to_json(game)];
        texts.map(String::into_bytes).into_iter().chain([serde_json::to_vec(game).unwrap()])
    });
    saved.chain([TYPED_BY_HAND.into(), utf16(TYPED_BY_HAND)])
}
