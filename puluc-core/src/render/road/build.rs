//! From a state of either Puluc to its scene.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};

use super::{Camp, Headline, Pile, Scene, Tally, tag};
use crate::{
    game::{Game, Outcome, Phase, Side},
    puluc::{self, Puluc},
    render::words::counted,
    teams::{self, Round, TeamPuluc},
};

impl Scene {
    pub(in crate::render) fn of_sides(game: &Puluc, state: &puluc::State) -> Scene {
        let fires: Vec<u8> = game.fires().collect();
        let places = [
            Some(("in hand", state.hands())),
            Some(("eaten", state.eaten())),
            (!fires.is_empty()).then_some(("burnt", state.burnt())),
        ];
        let camp = |side: Side| {
            let tally = |&(place, totals): &(_, [u8; 2])| Tally {
                place,
                total: totals[side.index()],
                by_player: Vec::new(),
            };
            let tallies = places.iter().flatten().map(tally).collect();
            Camp { name: format!("Side {side}"), players: Vec::new(), tallies, score: None }
        };
        let pile = |puluc::Pile { space, side, own, captives, homeward }| Pile {
            space,
            side,
            player: None,
            own,
            captives,
            homeward,
        };
        let camps = Side::BOTH.map(camp);
        Scene {
            headline: headline(game, state, state.throws_left(), &camps),
            round: None,
            length: state.road,
            fires,
            piles: state.piles().map(pile).collect(),
            camps,
            player: None,
            notes: Vec::new(),
        }
    }

    pub(in crate::render) fn of_teams(game: &TeamPuluc, state: &teams::State) -> Scene {
        let is_evening = game.rounds().len() > 1;
        let pile = |teams::Pile { space, side, player, own, captives, homeward, .. }| Pile {
            space,
            side,
            player: Some(player),
            own,
            captives,
            homeward,
        };
        let camps = Side::BOTH.map(|side| team(state, side, is_evening));
        Scene {
            headline: headline(game, state, state.throws_left(), &camps),
            round: state.round().map(|round| round_name(round, is_evening)),
            length: game.road(),
            fires: state.fires().collect(),
            piles: state.piles().map(pile).collect(),
            camps,
            player: game.player(state),
            notes: state
                .piles()
                .filter(|pile| pile.own > 1 || pile.captives > 0)
                .map(note)
                .collect(),
        }
    }
}

fn headline<G: Game>(game: &G, state: &G::State, throws_left: u8, camps: &[Camp; 2]) -> Headline {
    let name = |side: Side| camps[side.index()].name.clone();
    let actor = |side| game.player(state).map_or(name(side), |player| format!("Player {player}"));
    let pending: Vec<String> = game.pending(state).iter().map(u8::to_string).collect();
    let noun = if pending.len() == 1 { "a throw" } else { "throws" };
    let numbers = pending.join(" and ");
    let (side, subject, predicate) = match game.phase(state) {
        Phase::Throw(side) if pending.is_empty() => (Some(side), actor(side), "to throw".into()),
        Phase::Throw(side) => (Some(side), actor(side), format!("threw {numbers}, to throw again")),
        Phase::Choice(side) => (Some(side), actor(side), format!("to play {noun} of {numbers}")),
        Phase::Over(Outcome::Win(side)) => (Some(side), name(side), "wins".into()),
        Phase::Over(Outcome::Draw) => (None, "The game".into(), "is a draw".into()),
    };
    let detail =
        (throws_left > 0).then(|| format!("{} to come this turn", counted(throws_left, "throw")));
    Headline { side, subject, predicate, detail }
}

fn team(state: &teams::State, side: Side, is_evening: bool) -> Camp {
    let players: Vec<u8> =
        (side.index() as u8..state.player_hands().len() as u8).step_by(2).collect();
    let places = [
        Some(("in hand", state.player_hands())),
        Some(("eaten", state.player_eaten())),
        (state.round() == Some(Round::Fire)).then_some(("burnt", state.player_burnt())),
        (state.round() == Some(Round::Eagle)).then_some(("retired", state.player_retired())),
    ];
    let tally = |(place, counts): (_, &[u8])| {
        let by_player: Vec<u8> = players.iter().map(|&at| counts[usize::from(at)]).collect();
        Tally { place, total: by_player.iter().sum(), by_player }
    };
    let tallies = places.into_iter().flatten().map(tally).collect();

    let held: u8 = state.piles().filter(|pile| pile.side == side).map(|pile| pile.captives).sum();
    let mut score = format!("has taken {}", held + state.eaten()[side.other().index()]);
    if is_evening {
        score += &format!(", has won {}", counted(state.rounds_won()[side.index()], "round"));
    }
    Camp { name: format!("Team {side}"), players, tallies, score: state.round().map(|_| score) }
}

fn round_name(round: Round, is_evening: bool) -> String {
    let maya = match round {
        Round::Ant => "aj sayil",
        Round::Eagle => "aj t'iwil",
        Round::Scorpion => "aj sina'anil",
        Round::ArmyAnts => "aj sakakil",
        Round::Fire => "a k'aak'il",
    };
    let number = if is_evening { format!(" {} of 5", round as u8 + 1) } else { String::new() };
    format!("Round{number}: {} ({maya})", round.name())
}

/// Whose counters a pile holds, which decides the hands that they go back to.
fn note(pile: teams::Pile) -> String {
    let shares = (0..).zip(pile.counters()).filter(|&(_, &count)| count > 0);
    let shares: Vec<String> =
        shares.map(|(player, count)| format!("{count} of {}", tag(player))).collect();
    format!("{}'s pile on {} holds {}", tag(pile.player), pile.space, shares.join(", "))
}
