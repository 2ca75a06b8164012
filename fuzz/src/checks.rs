//! What must hold of any rules, state or refusal that a parser gives.

use std::fmt::{Debug, Display};

use puluc_core::{AnyGame, AnyState, Game, Render, Side};
use serde::{Serialize, de::DeserializeOwned};

/// What was read, or nothing if it was refused, which must be with a reason.
pub fn accepted<T>(result: Result<T, impl Display>) -> Option<T> {
    result.inspect_err(|why| assert!(!why.to_string().is_empty())).ok()
}

/// Serde writes `value` so that it reads back equal.
pub fn survives_serde<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) {
    let json = serde_json::to_vec(value).unwrap();
    assert_eq!(&serde_json::from_slice::<T>(&json).unwrap(), value);
}

/// The state is valid, can be shown, and leads by each legal action to a valid state.
pub fn is_playable(game: &AnyGame, state: &AnyState) {
    is_valid(game, state);
    can_be_shown(game, state);
    let legal = game.legal_actions(state);
    assert_eq!(legal.is_empty(), game.phase(state).is_over());
    for action in legal.iter() {
        let name = game.action_name(state, action).unwrap();
        assert_eq!(game.parse_action(state, &name).unwrap(), action);
        let next = game.after_with(state, action, |event| assert!(!event.to_string().is_empty()));
        is_valid(game, &next.unwrap());
    }
}

/// The state passes the check, and its text parses back equal.
pub fn is_valid(game: &AnyGame, state: &AnyState) {
    game.check(state).unwrap_or_else(|why| panic!("{state}: {why}"));
    assert_eq!(&game.parse(&state.to_string()).unwrap(), state);
}

fn can_be_shown(game: &AnyGame, state: &AnyState) {
    let (text, svg) = (game.to_text(state), game.to_svg(state));
    assert!(text.is_ascii() && text.lines().all(|line| line.len() <= 80), "{text}");
    assert!(svg.starts_with("<svg") && svg.trim_end().ends_with("</svg>"), "{svg}");
    let limits = game.observation_limits();
    for side in Side::BOTH {
        for (cell, value) in game.observation(state, side).into_iter().enumerate() {
            assert!((0..=limits[cell]).contains(&value), "cell {cell} of {state} is {value}");
        }
    }
    let estimate = game.estimate(state);
    assert!(0.0 < estimate && estimate < 1.0, "the estimate of {state} is {estimate}");
}
