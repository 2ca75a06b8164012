//! From a state of either Puluc to its scene.

use alloc::{string::String, vec::Vec};

use super::{Camp, Headline, Pile, Scene, Tally};
use crate::{
    game::{Game, Outcome, Phase, Side},
    puluc::{self, Puluc},
    render::wording::{Word, Wording},
    teams::{self, Round, TeamPuluc},
};

impl<'w> Scene<'w> {
    pub(in crate::render) fn of_sides(
        game: &Puluc,
        state: &puluc::State,
        wording: &'w Wording,
    ) -> Self {
        let fires: Vec<u8> = game.fires().collect();
        let places = [
            Some((Word::InHand, state.hands())),
            Some((Word::Eaten, state.eaten())),
            (!fires.is_empty()).then_some((Word::Burnt, state.burnt())),
        ];
        let camp = |side: Side| {
            let tally = |&(place, totals): &(_, [u8; 2])| Tally {
                place: wording.say(place, &[]),
                total: totals[side.index()],
                by_player: Vec::new(),
            };
            let tallies = places.iter().flatten().map(tally).collect();
            Camp { name: wording.name(side, Word::Side), players: Vec::new(), tallies, score: None }
        };
        let pile = |puluc::Pile { space, side, own, captives, homeward, .. }| Pile {
            space,
            side,
            player: None,
            own,
            captives,
            homeward,
            counters: Vec::new(),
        };
        let camps = Side::BOTH.map(camp);
        Scene {
            wording,
            most: (game.counters(), 0),
            headline: headline(game, state, state.throws_left(), &camps, wording),
            round: None,
            length: state.road,
            fires,
            piles: state.piles().map(pile).collect(),
            camps,
            player: None,
            notes: Vec::new(),
        }
    }

    pub(in crate::render) fn of_teams(
        game: &TeamPuluc,
        state: &teams::State,
        wording: &'w Wording,
    ) -> Self {
        let is_evening = game.rounds().len() > 1;
        let pile = |pile @ teams::Pile { space, side, player, own, captives, homeward, .. }| Pile {
            space,
            side,
            player: Some(player),
            own,
            captives,
            homeward,
            counters: pile.counters().into(),
        };
        let camps = Side::BOTH.map(|side| team(state, side, is_evening, wording));
        let has_third = game.rounds().iter().any(|it| matches!(it, Round::Eagle | Round::Fire));
        let helped = state.turn().zip(game.player(state)).filter(|(turn, player)| turn != player);
        let helps = helped.map(|(turn, player)| {
            let name = wording.say(Word::Player, &[("player", &player)]);
            wording.say(Word::Helps, &[("name", &name), ("player", &turn)])
        });
        Scene {
            wording,
            most: (game.counters() * (game.players() / 2), 2 + usize::from(has_third)),
            headline: headline(game, state, state.throws_left(), &camps, wording),
            round: state.round().map(|round| round_name(round, is_evening, wording)),
            length: game.road(),
            fires: state.fires().collect(),
            piles: state.piles().map(pile).collect(),
            camps,
            player: game.player(state),
            notes: state
                .piles()
                .filter(|pile| pile.own > 1 || pile.captives > 0)
                .map(|pile| note(pile, wording))
                .chain(helps)
                .collect(),
        }
    }
}

fn headline<G: Game>(
    game: &G,
    state: &G::State,
    throws_left: u8,
    camps: &[Camp; 2],
    wording: &Wording,
) -> Headline {
    let (phase, pending) = (game.phase(state), game.pending(state));
    let word = match (phase, pending.len()) {
        (Phase::Throw(_), 0) => Word::ToThrow,
        (Phase::Throw(_), _) => Word::ToThrowAgain,
        (Phase::Choice(_), 2) => Word::ToPlayTwo,
        (Phase::Choice(_), _) => Word::ToPlay,
        (Phase::Over(Outcome::Win(_)), _) => Word::Wins,
        (Phase::Over(Outcome::Draw), _) => Word::Draw,
    };
    let side = phase.side().or_else(|| phase.outcome()?.winner());
    let player = game.player(state).map(|player| wording.say(Word::Player, &[("player", &player)]));
    let subject = player.or(side.map(|side| camps[side.index()].name.clone())).unwrap_or_default();
    let detail =
        (throws_left > 0).then(|| wording.counted(throws_left, Word::ThrowLeft, Word::ThrowsLeft));
    Headline { side, subject, word, pending: pending.into(), detail }
}

fn team(state: &teams::State, side: Side, is_evening: bool, wording: &Wording) -> Camp {
    let players: Vec<u8> =
        (side.index() as u8..state.player_hands().len() as u8).step_by(2).collect();
    let places = [
        Some((Word::InHand, state.player_hands())),
        Some((Word::Eaten, state.player_eaten())),
        (state.round() == Some(Round::Fire)).then_some((Word::Burnt, state.player_burnt())),
        (state.round() == Some(Round::Eagle)).then_some((Word::Retired, state.player_retired())),
    ];
    let tally = |(place, counts): (_, &[u8])| {
        let by_player: Vec<u8> = players.iter().map(|&at| counts[usize::from(at)]).collect();
        Tally { place: wording.say(place, &[]), total: by_player.iter().sum(), by_player }
    };
    let tallies = places.into_iter().flatten().map(tally).collect();

    let held: u8 = state.piles().filter(|pile| pile.side == side).map(|pile| pile.captives).sum();
    let taken = held + state.eaten()[side.other().index()];
    let won = wording.counted(state.rounds_won()[side.index()], Word::RoundWon, Word::RoundsWon);
    let score = [wording.say(Word::Taken, &[("count", &taken)])].into_iter();
    let score = listed(score.chain(is_evening.then_some(won)));
    let name = wording.name(side, Word::Team);
    Camp { name, players, tallies, score: state.round().map(|_| score) }
}

fn round_name(round: Round, is_evening: bool, wording: &Wording) -> String {
    let name = match round {
        Round::Ant => Word::Ant,
        Round::Eagle => Word::Eagle,
        Round::Scorpion => Word::Scorpion,
        Round::ArmyAnts => Word::ArmyAnts,
        Round::Fire => Word::Fire,
    };
    let word = if is_evening { Word::RoundOfFive } else { Word::Round };
    wording.say(word, &[("number", &(round as u8 + 1)), ("round", &wording.say(name, &[]))])
}

/// Whose counters a pile holds, which decides the hands that they go back to.
fn note(pile: teams::Pile, wording: &Wording) -> String {
    let shares = (0..).zip(pile.counters()).filter(|&(_, &count)| count > 0);
    let shares = listed(shares.map(|(player, count)| {
        wording.say(Word::Share, &[("count", count), ("tag", &wording.tag(player))])
    }));
    let tag = wording.tag(pile.player);
    wording.say(Word::Holds, &[("tag", &tag), ("space", &pile.space), ("shares", &shares)])
}

fn listed(items: impl Iterator<Item = String>) -> String {
    items.filter(|item| !item.is_empty()).collect::<Vec<_>>().join(", ")
}
