//! A pile as text and as named parts, as far as both kinds of Puluc read it alike.

use alloc::{string::ToString, vec, vec::Vec};

use super::road::Road;
use crate::{
    base::{Options, Value, spelling},
    error::{FormatError, FormatReason, require},
    game::{
        Side,
        fields::{self, Fields},
    },
};

/// `space:counters`, and perhaps `:home` or `:out`.
pub(crate) struct PileText<'a> {
    pub space: u8,
    pub counters: &'a str,
    pub homeward: Option<bool>,
    /// The error, should the counters make no sense.
    pub refusal: FormatError,
}

impl<'a> PileText<'a> {
    pub fn split(given: &'a Value, form: &'static str) -> Result<PileText<'a>, FormatError> {
        let refuse = |given| FormatError::from(FormatReason::NotAPile { given, form });
        let Value::Text(text) = given else { return Err(refuse(given.to_string())) };
        let refusal = refuse(text.clone());
        let Some((space, rest)) = text.split_once(':') else { return Err(refusal) };
        let (counters, heading) = rest.split_once(':').unwrap_or((rest, ""));
        let homeward = match spelling::plain(heading).as_str() {
            "home" => Some(true),
            "out" => Some(false),
            "" => None,
            _ => return Err(refusal),
        };
        let space = fields::number("space", &space.into(), 0, u8::MAX)?;
        Ok(PileText { space, counters, homeward, refusal })
    }
}

/// A pile's parts, with those filled in that follow from the others.
pub(crate) struct PileParts {
    pub space: u8,
    pub side: Side,
    pub player: u8,
    /// By player. It may stop short of the last.
    pub counters: Vec<u8>,
    pub homeward: bool,
    pub joined: u8,
}

impl PileParts {
    pub fn read(parts: &Options, road: &Road) -> Result<PileParts, FormatError> {
        let names =
            ["space", "side", "own", "captives", "homeward", "player", "counters", "joined"];
        let parts = Fields::of_parts(parts, &names)?;
        let space = parts.number("space")?.ok_or_else(|| fields::missing("space"))?;
        let (side, own, captives) =
            (parts.side()?, parts.number("own")?, parts.number("captives")?);
        let player = parts.number("player")?.or(side.map(|side| side as u8));
        let player = player.ok_or_else(|| fields::missing("side"))?;
        let team = Side::BOTH[usize::from(player % 2)];
        require!(side.is_none_or(|side| side == team), PileDisagrees { space, name: "side" });

        // Left out, the counters are the owner's, and the captives those of the player opposite.
        let counters = parts.numbers("counters")?.unwrap_or_else(|| {
            let mut counters = vec![0; usize::from(player | 1) + 1];
            counters[usize::from(player)] = own.unwrap_or(1);
            counters[usize::from(player ^ 1)] = captives.unwrap_or(0);
            counters
        });
        let of = |side: Side| {
            counters.iter().skip(side.index()).step_by(2).map(|&n| u32::from(n)).sum::<u32>()
        };
        for (name, given, side) in [("own", own, team), ("captives", captives, team.other())] {
            require!(
                given.is_none_or(|given| of(side) == u32::from(given)),
                PileDisagrees { space, name }
            );
        }
        let homeward =
            parts.truth("homeward")?.unwrap_or(of(team.other()) > 0 && road.carries_home());
        let joined = parts.number("joined")?.unwrap_or(0);
        Ok(PileParts { space, side: team, player, counters, homeward, joined })
    }
}
