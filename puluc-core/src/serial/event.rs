//! An [`Event`] and a [`Move`] as their details, and a team's pile as its parts.

use alloc::vec::Vec;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::{
    base::{Details, Value},
    error::{FormatError, FormatReason},
    game::{
        Event, EventKind, Move, Outcome, Path, Side,
        fields::{self, Fields},
    },
    shodra::board::POINTS,
    teams::{self, Round},
};

impl Serialize for Move {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.details().serialize(to)
    }
}

impl Serialize for Event {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.details().serialize(to)
    }
}

impl<'de> Deserialize<'de> for Event {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Event, D::Error> {
        read_event(&Details::deserialize(from)?).map_err(Error::custom)
    }
}

const EVENT_KEYS: &[&str] = &[
    "kind",
    "side",
    "player",
    "scores",
    "throw",
    "black",
    "origin",
    "destination",
    "path",
    "over",
    "space",
    "count",
    "own",
    "captives",
    "round",
    "winner",
];

fn read_event(details: &Details) -> Result<Event, FormatError> {
    let given = Fields::of_parts(details, EVENT_KEYS)?;
    let side = given.side()?.ok_or_else(|| fields::missing("side"))?;
    let has_scores = |outcome: &Outcome| {
        let scores = Value::from(Side::BOTH.map(|side| outcome.score(side)));
        given.get("scores").is_some_and(|given| {
            *given == scores || given.wholes().is_some_and(|all| Some(all) == scores.wholes())
        })
    };
    let outcome = [Outcome::Win(Side::Zero), Outcome::Win(Side::One), Outcome::Draw]
        .into_iter()
        .find(has_scores);
    if let Some(scores) = given.get("scores").filter(|_| outcome.is_none()) {
        return Err(fields::wrong_form("scores", "[1, 0], [0, 1] or [0.5, 0.5]", scores));
    }
    Ok(Event { side, player: given.number("player")?, kind: read_kind(&given)?, outcome })
}

fn read_kind(given: &Fields) -> Result<EventKind, FormatError> {
    use EventKind::*;
    let value = |name| given.get(name).ok_or_else(|| fields::missing(name));
    let number = |name| fields::number(name, value(name)?, 0, u8::MAX);
    let word =
        |name, words: &[&'static str]| fields::word(name, value(name)?, words).map(|at| words[at]);
    let point = |name| word(name, &POINTS);
    let path = || {
        let spaces = given.numbers("path")?.unwrap_or_default();
        let path = Path(core::array::from_fn(|at| spaces.get(at).copied().unwrap_or(0)));
        let refusal =
            || fields::wrong_form("path", "at most five spaces", &spaces.as_slice().into());
        (path.spaces() == spaces).then_some(path).ok_or_else(refusal)
    };
    let kind = value("kind")?;
    Ok(match if let Value::Text(kind) = kind { kind.as_str() } else { "" } {
        "thrown" => Thrown { throw: number("throw")?, black: given.number("black")? },
        "entered" => Entered { to: number("destination")?, path: path()? },
        "moved" => {
            Moved { from: number("origin")?, to: given.number("destination")?, path: path()? }
        }
        "caught" => Caught { space: number("space")?, count: number("count")? },
        "eaten" => Eaten { count: number("count")? },
        "freed" => Freed { count: number("count")? },
        "burnt" => {
            Burnt { space: number("space")?, own: number("own")?, captives: number("captives")? }
        }
        "passed" => Passed,
        "retired" => Retired,
        "round_ended" => {
            let outcome = given.get("winner").map(|winner| fields::outcome("winner", winner));
            RoundEnded {
                round: word("round", &Round::NAMES)?,
                outcome: outcome.unwrap_or(Ok(Outcome::Draw))?,
            }
        }
        "placed" => Placed { to: point("destination")? },
        "stepped" => Stepped { from: point("origin")?, to: point("destination")? },
        "hopped" => {
            Hopped { from: point("origin")?, over: point("over")?, to: point("destination")? }
        }
        _ => return Err(fields::wrong_form("kind", "that of an event", kind)),
    })
}

#[derive(Serialize, Deserialize, PartialEq)]
#[serde(deny_unknown_fields)]
struct PileParts {
    space: u8,
    side: Side,
    player: u8,
    own: u8,
    captives: u8,
    homeward: bool,
    counters: Vec<u8>,
}

impl From<&teams::Pile> for PileParts {
    fn from(pile: &teams::Pile) -> PileParts {
        let &teams::Pile { space, side, player, own, captives, homeward, .. } = pile;
        PileParts { space, side, player, own, captives, homeward, counters: pile.counters().into() }
    }
}

impl Serialize for teams::Pile {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        PileParts::from(self).serialize(to)
    }
}

impl<'de> Deserialize<'de> for teams::Pile {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<teams::Pile, D::Error> {
        let parts = PileParts::deserialize(from)?;
        let pile = teams::Pile::new(parts.space, parts.player, &parts.counters, parts.homeward)
            .map_err(Error::custom)?;
        let refusal =
            || Error::custom(FormatReason::PileDisagrees { space: parts.space, name: "total" });
        (PileParts::from(&pile) == parts).then_some(pile).ok_or_else(refusal)
    }
}
