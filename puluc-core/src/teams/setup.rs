//! A position as plain parts, and checking them into a state.

use alloc::vec::Vec;

use super::{
    pile::{Load, Pile, team},
    round::Round,
    rules::{MAX_PLAYERS, THROWS_PER_TURN, TeamPuluc},
    state::State,
};
use crate::{
    base::Value,
    error::{FormatError, FormatReason, require},
    game::{Outcome, Phase, fields},
    puluc::{rules::MAX_COUNTERS, setup::hand_and_eaten},
};

/// The parts of a position, not yet checked. The default is the start of the game.
///
/// Counts of counters have a number for each player.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Setup {
    /// Who is to act.
    pub player: u8,
    /// Under [`Idle::Helps`](super::Idle::Helps), whose turn that player takes. By default, their own.
    pub turn: Option<u8>,
    /// The throws that wait to be played.
    pub pending: Vec<u8>,
    /// How often the corn is still to be thrown in this turn. By default the turn has just begun,
    /// but in a round a pending throw means that both have been thrown.
    pub throws_left: Option<u8>,
    /// How the game ended, if it is over. The four fields above then make no difference.
    pub outcome: Option<Outcome>,
    /// The round in play. By default, the first.
    pub round: Option<Round>,
    /// The finished rounds that each team has won.
    pub rounds_won: [u8; 2],
    /// The counters in hand. By default, all those that are nowhere else.
    pub hands: Option<Vec<u8>>,
    /// The counters that have been eaten. By default, any that are still nowhere.
    pub eaten: Option<Vec<u8>>,
    /// The counters that have burnt. By default, none.
    pub burnt: Option<Vec<u8>>,
    /// The counters that have retired. By default, none.
    pub retired: Option<Vec<u8>>,
    /// The piles, in any order.
    pub piles: Vec<Pile>,
}

impl TeamPuluc {
    /// The state that has these parts, if these rules can have it.
    pub fn position(&self, setup: &Setup) -> Result<State, FormatError> {
        let mut state = State::new(self, setup.round.or(self.rounds.first().copied()));
        state.rounds_won = setup.rounds_won;
        match setup.outcome {
            Some(outcome) => {
                (state.phase, state.turn, state.throws_left) = (Phase::Over(outcome), None, 0)
            }
            None => self.set_turn(setup, &mut state)?,
        }
        let (hands, eaten) =
            (self.by_player("hands", &setup.hands)?, self.by_player("eaten", &setup.eaten)?);
        state.burnt = self.by_player("burnt", &setup.burnt)?.unwrap_or_default();
        state.retired = self.by_player("retired", &setup.retired)?.unwrap_or_default();
        self.check_round(&state)?;
        setup.piles.iter().try_for_each(|pile| self.set_pile(pile, &mut state))?;
        for at in 0..usize::from(self.players) {
            let placed = [state.on_road().of_player(at as u8), state.burnt[at], state.retired[at]];
            let given = [hands, eaten].map(|counts| Some(counts?[at]));
            [state.hands[at], state.eaten[at]] =
                hand_and_eaten(self.counters, placed.map(u32::from).iter().sum(), given);
        }
        self.check_state(&state).map(|()| state)
    }

    fn by_player(
        &self,
        name: &'static str,
        counts: &Option<Vec<u8>>,
    ) -> Result<Option<[u8; MAX_PLAYERS]>, FormatError> {
        let Some(counts) = counts else { return Ok(None) };
        let (given, expected) = (counts.len(), self.players.into());
        require!(given == expected, WrongCount { name, expected, given });
        Ok(Some(core::array::from_fn(|at| counts.get(at).copied().unwrap_or(0))))
    }

    pub(super) fn read_player(&self, given: &Value) -> Result<u8, FormatError> {
        fields::number("player", given, 0, self.players - 1)
    }

    fn set_turn(&self, setup: &Setup, state: &mut State) -> Result<(), FormatError> {
        state.player = self.read_player(&setup.player.into())?;
        let turn = setup.turn.or(state.turn.and(Some(state.player)));
        state.turn = turn
            .map(|turn| fields::number("turn", &turn.into(), 0, self.players - 1))
            .transpose()?;
        for &throw in &setup.pending {
            require!(self.corn.throws().contains(&throw), NotAThrow { throw });
        }
        let (is_round, pending, side) =
            (state.round.is_some(), setup.pending.len(), team(state.player));
        let usual = if pending == 0 { THROWS_PER_TURN } else { u8::from(!is_round) };
        state.throws_left = setup.throws_left.unwrap_or(usual);
        state.phase = match (is_round, pending, state.throws_left) {
            (false, 0, 1 | 2) | (true, 0, 2) | (true, 1, 1) => Phase::Throw(side),
            (false, 1, 0 | 1) | (true, 1 | 2, 0) => Phase::Choice(side),
            (_, _, throws_left) => Err(FormatReason::ImpossibleTurn { pending, throws_left })?,
        };
        state.pending[2 - pending..].copy_from_slice(&setup.pending);
        let [first, second] = state.pending;
        state.pending = [first.min(second), first.max(second)];
        Ok(())
    }

    fn set_pile(&self, pile: &Pile, state: &mut State) -> Result<(), FormatError> {
        let (space, owner) = (pile.space, self.read_player(&pile.player.into())?);
        state.road().check_space(space)?;
        require!(state.pile(owner).is_none(), PlayerPiles { player: owner });
        let mut load = Load::EMPTY;
        for (player, &count) in (0..).zip(pile.counters()).filter(|(_, count)| **count > 0) {
            self.read_player(&player.into())?;
            // Checked here, since a load has no room for more than 15.
            let given = u32::from(count) + u32::from(state.on_road().of_player(player));
            require!(
                given <= MAX_COUNTERS.into(),
                PlayerCounters { player, given, expected: self.counters }
            );
            load = (0..count).fold(load, |load, _| load.and(Load::lone(player)));
        }
        require!(load.of_player(owner) > 0, PileWithoutOwner { space });
        let side = team(owner);
        require!(pile.side == side, PileDisagrees { space, name: "side" });
        require!(pile.own == load.of_team(side), PileDisagrees { space, name: "own" });
        require!(
            pile.captives == load.of_team(side.other()),
            PileDisagrees { space, name: "captives" }
        );
        state.put(owner, space, load, pile.homeward);
        Ok(())
    }
}

impl Pile {
    /// The pile of `player` that holds `counters`, by player, for a [`Setup`], which checks it.
    pub fn new(
        space: u8,
        player: u8,
        counters: &[u8],
        homeward: bool,
    ) -> Result<Pile, FormatError> {
        let (name, maximum) = ("a pile's counters", MAX_PLAYERS as u64);
        require!(counters.len() <= MAX_PLAYERS, TooLong { name, maximum, unit: "numbers" });
        let of = |first: u8| {
            counters
                .iter()
                .skip(usize::from(first % 2))
                .step_by(2)
                .fold(0, |all: u8, &n| all.saturating_add(n))
        };
        Ok(Pile {
            space,
            side: team(player),
            player,
            own: of(player),
            captives: of(player ^ 1),
            homeward,
            counters: core::array::from_fn(|at| counters.get(at).copied().unwrap_or(0)),
            players: counters.len() as u8,
        })
    }
}

impl State {
    /// This state's parts, to change and make another from.
    pub fn setup(&self) -> Setup {
        Setup {
            player: self.player,
            turn: self.turn,
            pending: self.pending().into(),
            throws_left: Some(self.throws_left),
            outcome: self.phase.outcome(),
            round: self.round,
            rounds_won: self.rounds_won,
            hands: Some(self.player_hands().into()),
            eaten: Some(self.player_eaten().into()),
            burnt: Some(self.player_burnt().into()),
            retired: Some(self.player_retired().into()),
            piles: self.piles().collect(),
        }
    }
}
