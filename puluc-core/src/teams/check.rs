//! The check that a position is possible under a rule set.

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
        let (given, expected) = (state.players, self.players);
        require!(given == expected, OtherPlayers { given, expected });
        self.check_round(state)?;
        self.check_counters(state)?;
        check_piles(state)?;
        check_losses(state)?;
        self.check_ending(state)?;
        self.check_turn(state)
    }

    pub(super) fn check_round(&self, state: &State) -> Result<(), FormatError> {
        match state.round {
            Some(round) => {
                require!(self.rounds.contains(&round), NoSuchRound { round: round.name() })
            }
            None => require!(self.rounds.is_empty(), NoRound),
        }
        Ok(())
    }

    fn check_counters(&self, state: &State) -> Result<(), FormatError> {
        let (on_road, expected) = (state.on_road(), self.counters);
        for player in 0..self.players {
            let off_road = [&state.hands, &state.eaten, &state.burnt, &state.retired]
                .map(|counts| u32::from(counts[usize::from(player)]));
            let given = off_road.iter().sum::<u32>() + u32::from(on_road.of_player(player));
            require!(given == u32::from(expected), PlayerCounters { player, given, expected });
        }
        Ok(())
    }

    fn check_ending(&self, state: &State) -> Result<(), FormatError> {
        let (stated, on_board) = (state.phase.outcome(), state.board_outcome());
        let won = state.rounds_won;
        let Some(round) = state.round else {
            require!(won == [0, 0], RoundsWon { maximum: 0 });
            return fields::check_outcome(stated, on_board);
        };
        let (to_come, round) = (self.rounds_after(round).len(), round.name());
        require!(on_board.is_none() || to_come == 0, RoundOver { round });

        let mut before = won;
        if let Some(side) = on_board.and_then(|outcome| outcome.winner()) {
            require!(won[side.index()] > 0, RoundUncounted { side: side as u8, round });
            before[side.index()] -= 1;
        }
        let maximum = self.rounds.len() - to_come - 1;
        require!(usize::from(before[0]) + usize::from(before[1]) <= maximum, RoundsWon { maximum });
        fields::check_outcome(stated, on_board.map(|_| more_wins(won)))
    }
}

fn check_piles(state: &State) -> Result<(), FormatError> {
    let road = state.road();
    let mut held = [0u64; 2];
    for (player, &space) in (0..).zip(&state.spaces).filter(|(_, space)| **space != 0) {
        let (side, pile) = (team(player), state.traveller(&road, player));
        let is_lone = state.loads[usize::from(player)] == Load::lone(player);
        require!(pile.has_captives || is_lone, PileNotLone { space });
        require!(!pile.has_captives || state.round != Some(Round::Eagle), EagleCaptives { space });
        road.check_pile(side, pile)?;
        held[side.index()] |= 1 << space;
    }
    let shared = held[0] & held[1];
    require!(shared == 0, BothTeams { space: shared.trailing_zeros() as u8 });
    Ok(())
}

/// Checks that counters have left the game only in the ways that the round has.
fn check_losses(state: &State) -> Result<(), FormatError> {
    require!(state.burnt() == [0, 0] || state.road().fires != 0, NoFire);
    if state.round != Some(Round::Eagle) {
        require!(state.retired() == [0, 0], NoEagle);
        let nothing_left = state.hands() == [0, 0] && state.on_road() == Load::EMPTY;
        require!(!nothing_left || !state.burnt().contains(&0), BothOut);
        return Ok(());
    }
    // Each catch retires one counter, and eats from one to a whole team's piles.
    for side in Side::BOTH {
        let (retired, eaten) = (state.retired()[side.index()], state.eaten()[side.other().index()]);
        let most = u32::from(retired) * u32::from(state.players / 2);
        require!(
            retired <= eaten && u32::from(eaten) <= most,
            EagleCount { side: side as u8, eaten, retired }
        );
    }
    Ok(())
}
