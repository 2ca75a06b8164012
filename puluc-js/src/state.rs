//! States. JavaScript keeps each as its text, with the facts that it was made with.

use puluc_core::{
    Action, ActionReason, AnyGame, AnyState, Event, Game, Options, Side, Value, teams,
};
use wasm_bindgen::prelude::*;

use crate::{
    convert::{self, Object, pair},
    errors::Answer,
    game,
    host::Array,
};

pub fn read(rules: &str, state: &str) -> Answer<(AnyGame, AnyState)> {
    let game = game::read(rules)?;
    Ok((game, game.parse(state)?))
}

/// An action from its name, or from a whole number.
pub fn action(game: &AnyGame, state: &AnyState, given: &JsValue) -> Answer<Action> {
    let Some(number) = given.as_f64() else {
        return Ok(game.parse_action(state, &convert::text(given.clone()))?);
    };
    let (given, maximum) = (number as i64, game.num_actions() as Action - 1);
    Ok(given.try_into().map_err(|_| ActionReason::NoSuchAction { given, maximum })?)
}

pub fn event(event: Event) -> Object {
    Object::from(event.details())
        .with("text", event.to_string())
        .with("collins_text", event.in_collins_words().to_string())
}

pub fn facts(game: &AnyGame, state: &AnyState) -> JsValue {
    let phase = game.phase(state);
    let (side, outcome) = (phase.side(), phase.outcome());
    let player = game.player(state).or(side.map(|side| side as u8));
    let facts = Object::new()
        .with("text", state.to_string())
        .with("side", side)
        .with("player", player)
        .with("is_chance", phase.is_chance())
        .with("is_over", phase.is_over())
        .with("winner", outcome.and_then(|outcome| outcome.winner()))
        .with("scores", outcome.map(|outcome| Side::BOTH.map(|side| outcome.score(side))))
        .with("pending", game.pending(state))
        .with("lead", game.lead(state));

    macro_rules! on_the_road {
        ($game:ident, $state:ident, $fires:expr, |$pile:ident| $rest:expr) => {{
            let piles = $state.piles().map(|$pile| {
                let (player, counters, joined): (u8, Value, u8) = $rest;
                Object::new()
                    .with("space", $pile.space)
                    .with("side", $pile.side)
                    .with("own", $pile.own)
                    .with("captives", $pile.captives)
                    .with("homeward", $pile.homeward)
                    .with("player", player)
                    .with("counters", counters)
                    .with("joined", joined)
            });
            facts
                .with("road", $game.road())
                .with("fires", $fires.collect::<Vec<_>>())
                .with("throws_left", $state.throws_left())
                .with("hands", $state.hands())
                .with("eaten", $state.eaten())
                .with("burnt", $state.burnt())
                .with_js("piles", Array::from_iter(piles))
        }};
    }
    let facts = match (game, state) {
        (AnyGame::Puluc(game), AnyState::Puluc(state)) => {
            on_the_road!(game, state, game.fires(), |pile| {
                let of = |side| if side == pile.side { pile.own } else { pile.captives };
                (pile.side as u8, Side::BOTH.map(of).into(), pile.joined)
            })
        }
        (AnyGame::TeamPuluc(game), AnyState::TeamPuluc(state)) => {
            on_the_road!(game, state, state.fires(), |it| (it.player, it.counters().into(), 0))
                .with("turn", state.turn().or(player))
                .with("retired", state.retired())
                .with("player_hands", state.player_hands())
                .with("player_eaten", state.player_eaten())
                .with("player_burnt", state.player_burnt())
                .with("player_retired", state.player_retired())
                .with("round", state.round().map(teams::Round::name))
                .with("rounds_won", state.rounds_won())
        }
        (_, AnyState::BougeShodra(inside)) => facts
            .with("bulls", inside.bulls())
            .with("stones", inside.stones().collect::<Vec<_>>())
            .with("stones_in_hand", inside.stones_in_hand())
            .with("stones_taken", inside.stones_taken())
            .with("honourable", game.is_honourable(state)),
        _ => facts,
    };
    facts.into()
}

/// The state with this text, or with none the first state.
#[wasm_bindgen]
pub fn parse(rules: &str, text: Option<String>) -> Answer {
    let game = game::read(rules)?;
    Ok(facts(&game, &text.map_or_else(|| Ok(game.initial_state()), |text| game.parse(&text))?))
}

#[wasm_bindgen]
pub fn position(rules: &str, parts: &Array, piles: &Array) -> Answer {
    let game = game::read(rules)?;
    let piles: Vec<Options> =
        piles.items().map(|it| convert::options(it.unchecked_ref())).collect();
    Ok(facts(&game, &game.position(&convert::options(parts), &piles)?))
}

#[wasm_bindgen(js_name = legalActions)]
pub fn legal_actions(rules: &str, state: &str) -> Answer<Array> {
    let (game, state) = read(rules, state)?;
    Ok(game.legal_actions(&state).iter().collect())
}

/// Each throw that the corn can score, with its probability.
#[wasm_bindgen]
pub fn chances(rules: &str) -> Answer<Array> {
    let game = game::read(rules)?;
    let chances = game.corn().into_iter().flat_map(|corn| corn.probabilities());
    Ok(chances.map(|(throw, chance)| pair(throw, chance)).collect())
}

#[wasm_bindgen]
pub fn after(rules: &str, state: &str, given: &JsValue) -> Answer {
    let (game, state) = read(rules, state)?;
    Ok(facts(&game, &game.after(&state, action(&game, &state, given)?)?))
}

#[wasm_bindgen]
pub fn events(rules: &str, state: &str, given: &JsValue) -> Answer<Array> {
    let (game, state) = read(rules, state)?;
    Ok(game.events(&state, action(&game, &state, given)?)?.into_iter().map(event).collect())
}

#[wasm_bindgen]
pub fn describe(rules: &str, state: &str, given: &JsValue) -> Answer {
    let (game, state) = read(rules, state)?;
    let action = action(&game, &state, given)?;
    let described = Object::from(game.describe(&state, action)?.details());
    Ok(described.with("name", game.action_name(&state, action)?).into())
}
