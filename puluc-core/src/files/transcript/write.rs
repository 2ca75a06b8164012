//! A record as a transcript.

use super::{
    FORMAT, VERSION, ends_turn,
    keys::{Keys, Line},
    tokens::{Token, Turn, is_comment},
};
use crate::{
    base::{Options, Value},
    files::{syntax, text},
    game::{EventKind, Game, Outcome},
    play::Record,
    serial::rules_of,
};

pub(super) fn transcript<G: Game>(record: &Record<G>, comment: &dyn Fn(usize) -> String) -> String {
    let mut text = String::new();
    for (name, value) in settings(record).iter() {
        let mut name = name.replace('_', " ");
        name.get_mut(..1).map(str::make_ascii_uppercase);
        text += &format!("{name}: {}\n", plain(value));
    }
    let keys = Keys::of::<G>();
    text += if record.notes().is_empty() { "" } else { "\n" };
    text.extend(record.notes().iter().map(|(name, text)| note(&keys, name, text) + "\n"));
    text += if record.actions().is_empty() { "" } else { "\n" };
    add_turns(&mut text, record, comment);
    match record.game().phase(record.final_state()).outcome() {
        Some(Outcome::Win(side)) => text + &format!("# side {side} wins\n"),
        Some(Outcome::Draw) => text + "# the game is a draw\n",
        None => text,
    }
}

fn settings<G: Game>(record: &Record<G>) -> Options {
    let header = Options::new().with("format", FORMAT).with("version", VERSION);
    let mut all = header.updated(rules_of(record.game()));
    if let Some(seed) = record.seed() {
        all = all.with("seed", seed.seed.to_string()).with("index", seed.index.to_string());
    }
    record.start_text().into_iter().fold(all, |all, start| all.with("start", start))
}

fn plain(value: &Value) -> String {
    match value {
        Value::Text(text) => text.clone(),
        Value::List(items) | Value::Set(items) => {
            items.iter().map(plain).collect::<Vec<_>>().join(", ")
        }
        _ => value.to_string(),
    }
}

/// A note with as few quotes as will read back the same.
fn note(keys: &Keys, name: &str, text: &str) -> String {
    let (quoted_name, quoted_text) = (syntax::string(name), syntax::string(text));
    let reads_back = |line: &String| {
        !line.contains(|c: char| is_unsafe(c) || text::is_invisible(c))
            && !is_comment(line)
            && line.trim() == line
            && keys.classify(line).is_ok_and(|it| it == Line::Note(name.into(), text.into()))
    };
    let plainer = [(name, text), (name, &quoted_text), (&quoted_name, text)];
    let mut lines = plainer.into_iter().map(|(name, text)| format!("{name}: {text}"));
    lines.find(reads_back).unwrap_or_else(|| format!("{quoted_name}: {quoted_text}"))
}

/// Whether an editor may take `c` for the end of a line, or drop it.
fn is_unsafe(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}' | '\u{2029}')
}

fn add_turns<G: Game>(text: &mut String, record: &Record<G>, comment: &dyn Fn(usize) -> String) {
    let game = record.game();
    // A seed gives the faces again.
    let mut faces = record.black_faces().map(|black| black.filter(|_| record.seed().is_none()));
    let (mut turns, mut comments, mut gap) = (0, Vec::new(), None);
    for (at, ((state, action), next)) in record.steps().zip(record.states().skip(1)).enumerate() {
        let is_throw = game.phase(&state).is_chance();
        let name = match is_throw {
            true => faces
                .next()
                .flatten()
                .map_or(action.to_string(), |black| format!("{action} ({black} black)")),
            false => readable(game.choice_name(&state, action).unwrap_or_default()),
        };
        match gap {
            Some(gap) => *text += if is_throw { ", " } else { gap },
            None => {
                turns += 1;
                *text += &format!("{turns}. ");
                text.extend(game.player(&state).map(|player| format!("p{player}: ")));
            }
        }
        *text += &name;
        gap = Some(if is_throw && game.pending(&next).len() < 2 { " " } else { ", " });
        comments.extend(Some(comment(at).replace(is_unsafe, " ")).filter(|it| !it.is_empty()));
        let has_ended = ends_turn(game, &state, &next);
        if has_ended && game.player(&state).is_some() {
            let events = game.events(&state, action).unwrap_or_default().into_iter();
            let ends = events.filter(|event| matches!(event.kind, EventKind::RoundEnded { .. }));
            comments.extend(ends.map(|event| event.to_string()));
        }
        if has_ended || at + 1 == record.actions().len() {
            *text += if has_ended { "" } else { " ..." };
            text.extend((!comments.is_empty()).then(|| format!("  # {}", comments.join("; "))));
            *text += "\n";
            (comments, gap) = (Vec::new(), None);
        }
    }
}

/// A move's name, in quotes if it is not of a form that the library's games use.
fn readable(name: String) -> String {
    match Turn::read(&name) {
        Turn { tokens, fault: None, .. } if matches!(tokens[..], [Token::Move(_)]) => name,
        _ => format!("\"{name}\""),
    }
}
