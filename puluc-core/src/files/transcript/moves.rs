//! Which legal action a written move means.

use super::tokens::Written;
use crate::{
    base::Value,
    error::{ActionReason, IllegalAction},
    game::{Action, Game, Phase, Place},
};

/// The legal choices that `written` describes.
pub(super) fn meanings<G: Game>(game: &G, state: &G::State, written: &Written) -> Vec<Action> {
    if !matches!(game.phase(state), Phase::Choice(_)) {
        return Vec::new();
    }
    let name = written.name();
    let is_place = |place: Option<Place>, text: &str| match place.map(Value::from) {
        Some(Value::Text(word)) => word == text || word == "hand" && matches!(text, "enter" | "0"),
        Some(space) => space.to_string() == text,
        None => false,
    };
    let describes = |action| {
        let Some((to, it)) = written.to.as_ref().zip(game.describe(state, action).ok()) else {
            return false;
        };
        let goes = |from, to| is_place(it.from, from) && is_place(it.to, to);
        (goes(&written.head, to) || written.either_way && goes(to, &written.head))
            && (it.catches || !written.catches)
    };
    let (mut named, mut others) = (Vec::new(), Vec::new());
    for action in game.legal_actions(state) {
        let own = game.choice_name(state, action).unwrap_or_default();
        let numbered =
            own.split_once(':').and_then(|(throw, rest)| Some((throw.parse::<u32>().ok()?, rest)));
        let plays = |throw: u32| match numbered {
            Some((own, _)) => throw == own,
            None => game.pending(state).iter().any(|&pending| throw == u32::from(pending)),
        };
        let is_named = [own.as_str(), numbered.map_or("", |it| it.1)]
            .iter()
            .any(|own| !own.is_empty() && own.eq_ignore_ascii_case(&name));
        if written.throw.is_none_or(plays) {
            if is_named && !written.either_way { &mut named } else { &mut others }.push(action);
        }
    }
    others.retain(|&action| named.is_empty() && describes(action));
    [named, others].concat()
}

/// Why `written` describes no legal choice.
pub(super) fn refusal<G: Game>(game: &G, state: &G::State, written: &Written) -> IllegalAction {
    let name = written.name();
    let in_full = written.throw.map_or(name.clone(), |throw| format!("{throw}:{name}"));
    let reasons = [&in_full, &name].map(|name| game.parse_action(state, name).err());
    let mut reasons = reasons.iter().flatten().map(IllegalAction::reason);
    let known = reasons.find(|reason| !matches!(reason, ActionReason::UnknownAction { .. }));
    match known {
        _ if game.phase(state).is_chance() => ActionReason::ThrowDue.into(),
        Some(reason) => reason.clone().into(),
        None => ActionReason::UnknownAction { given: in_full.chars().take(100).collect() }.into(),
    }
}
