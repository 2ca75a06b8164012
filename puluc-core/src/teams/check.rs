//! The check that a position is possible under a rule set.

use alloc::format;

use super::{
    ending::more_wins,
    pile::{Load, team},
    round::Round,
    rules::TeamPuluc,
    state::State,
};
use crate::{
    error::{FormatError, require},
    game::{Side, fields},
};

impl TeamPuluc {
    pub(super) fn check_state(&self, state: &State) -> Result<(), FormatError> {
        let (has, wants) = (state.players, self.players);
        require!(has == wants, "it has {has} players, not {wants}");
        self.check_round(state)?;
        self.check_counters(state)?;
        check_piles(state)?;
        check_losses(state)?;
        self.check_ending(state)
    }

    pub(super) fn check_round(&self, state: &State) -> Result<(), FormatError> {
        match state.round {
            Some(round) => {
                require!(
                    self.rounds.contains(&round),
                    "these rules have no {} round",
                    round.name()
                );
            }
            None => require!(self.rounds.is_empty(), "it is of Collins' game, not of a round"),
        }
        Ok(())
    }

    fn check_counters(&self, state: &State) -> Result<(), FormatError> {
        let on_road = state.on_road();
        for player in 0..self.players {
            let off_road = [&state.hands, &state.eaten, &state.burnt, &state.retired]
                .map(|counts| u32::from(counts[usize::from(player)]));
            let total = off_road.iter().sum::<u32>() + u32::from(on_road.of_player(player));
            require!(
                total == u32::from(self.counters),
                "player {player} has {total} counters in hand, on the road and out of the game, \
                 not {}",
                self.counters
            );
        }
        Ok(())
    }

    fn check_ending(&self, state: &State) -> Result<(), FormatError> {
        let (stated, on_board) = (state.phase.outcome(), state.board_outcome());
        let won = state.rounds_won;
        let Some(round) = state.round else {
            require!(won == [0, 0], "Collins' game has no rounds to win");
            return fields::check_outcome(stated, on_board);
        };
        let (name, to_come) = (round.name(), self.rounds_after(round).len());
        require!(
            on_board.is_none() || to_come == 0,
            "the {name} round is over in this position, so the next would have begun"
        );

        let mut before = won;
        if let Some(side) = on_board.and_then(|outcome| outcome.winner()) {
            require!(
                won[side.index()] > 0,
                "team {side} has won the {name} round in this position, so rounds_won counts it"
            );
            before[side.index()] -= 1;
        }
        let earlier = self.rounds.len() - to_come - 1;
        require!(
            usize::from(before[0]) + usize::from(before[1]) <= earlier,
            "rounds_won counts more than the {earlier} rounds before the {name} round"
        );
        fields::check_outcome(stated, on_board.map(|_| more_wins(won)))
    }
}

fn check_piles(state: &State) -> Result<(), FormatError> {
    let road = state.road();
    let mut held = [0u64; 2];
    for (player, &space) in (0..).zip(&state.spaces).filter(|(_, space)| **space != 0) {
        let (side, pile) = (team(player), state.traveller(&road, player));
        let objection = if !pile.has_captives {
            let is_lone = state.loads[usize::from(player)] == Load::lone(player);
            (!is_lone).then_some("has no captives, so it must be one counter")
        } else {
            (state.round == Some(Round::Eagle))
                .then_some("has captives, which an eagle eats at once")
        };
        if let Some(objection) = objection.or(road.objection(side, pile)) {
            return Err(FormatError::new(format!("the pile on space {space} {objection}")));
        }
        held[side.index()] |= 1 << space;
    }
    let shared = held[0] & held[1];
    require!(shared == 0, "space {} holds piles of both teams", shared.trailing_zeros());
    Ok(())
}

/// Checks that counters have left the game only in the ways that the round has.
fn check_losses(state: &State) -> Result<(), FormatError> {
    let (eaten, retired) = (state.eaten(), state.retired());
    require!(state.burnt() == [0, 0] || state.road().fires != 0, "nothing burns without a fire");
    if state.round != Some(Round::Eagle) {
        require!(retired == [0, 0], "counters retire only in the eagle round");
        let nothing_left = state.hands() == [0, 0] && state.on_road() == Load::EMPTY;
        require!(
            !nothing_left || !state.burnt().contains(&0),
            "only a fire or an eagle's catch puts both teams out"
        );
        return Ok(());
    }
    // Each catch retires one counter, and eats from one to a whole team's piles.
    for side in Side::BOTH {
        let (catches, meals) = (retired[side.index()], eaten[side.other().index()]);
        let most = u32::from(catches) * u32::from(state.players / 2);
        require!(
            catches <= meals && u32::from(meals) <= most,
            "team {side} cannot have eaten {meals} with {catches} retired, one for each catch"
        );
    }
    Ok(())
}
