//! A position as plain parts, and checking them into a state.

use alloc::vec::Vec;

use super::{
    rules::{MAX_COUNTERS, Puluc},
    state::{Camp, Load, Pile, State},
};
use crate::{
    error::{FormatError, require},
    game::{Outcome, Phase, Side},
};

/// The parts of a position, not yet checked. The default is the start of side 0's first turn.
///
/// ```
/// use puluc_core::{Puluc, Side, puluc::{Pile, Setup}};
///
/// let mut setup = Setup::default();
/// setup.pending = Some(3);
/// setup.piles.push(Pile::new(2, Side::Zero, 1, 0, false));
/// let state = Puluc::SAPPER.position(&setup)?;
/// assert_eq!(state.to_string(), "side=0 pending=3 throws_left=1 hands=4,5 piles=2:A");
/// # Ok::<(), puluc_core::FormatError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Setup {
    /// Whose turn it is.
    pub side: Side,
    /// The throw that waits to be played, if one does.
    pub pending: Option<u8>,
    /// How often the corn is still to be thrown in this turn. By default the turn has just begun.
    pub throws_left: Option<u8>,
    /// How the game ended, if it is over. The three fields above then make no difference.
    pub outcome: Option<Outcome>,
    /// Each side's counters in hand. By default, all those that are nowhere else.
    pub hands: Option<[u8; 2]>,
    /// Each side's counters that have been eaten. By default, any that are still nowhere.
    pub eaten: Option<[u8; 2]>,
    /// Each side's counters that have burnt.
    pub burnt: [u8; 2],
    /// The piles, in any order.
    pub piles: Vec<Pile>,
}

impl Puluc {
    /// The state that has these parts, if these rules can have it.
    pub fn position(&self, setup: &Setup) -> Result<State, FormatError> {
        let (side, whole_turn) = (setup.side, self.throws_per_turn);
        let (phase, throw, throws_left) = match (setup.outcome, setup.pending) {
            (Some(outcome), _) => (Phase::Over(outcome), 0, 0),
            (None, Some(throw)) => {
                (Phase::Choice(side), throw, setup.throws_left.unwrap_or(whole_turn - 1))
            }
            (None, None) => (Phase::Throw(side), 0, setup.throws_left.unwrap_or(whole_turn)),
        };
        let mut state = State {
            camps: [Camp::with_hand(0); 2],
            phase,
            throw,
            throws_left,
            road: self.road.length,
        };
        for &Pile { space, side, own, captives, homeward, joined } in &setup.piles {
            self.road.check_space(space)?;
            require!(state.piles().all(|pile| pile.space != space), SharedSpace { space });
            require!(own > 0, PileWithoutOwner { space });
            require!(
                own.max(captives) <= MAX_COUNTERS,
                PileTooLarge { space, maximum: self.counters }
            );
            require!(joined == 0 || joined < own && captives > 0, PileJoined { space });
            let (camp, distance) = (&mut state.camps[side.index()], self.road.space(side, space));
            camp.put(distance, Load::new(own, captives), homeward);
            camp.put_rescued(distance, own - 1 - joined);
        }
        let on_road = state.camps.each_ref().map(Camp::on_road);
        for (at, camp) in state.camps.iter_mut().enumerate() {
            camp.burnt = setup.burnt[at];
            let placed = on_road[at].0 + on_road[1 - at].1 + u32::from(camp.burnt);
            let given = [setup.hands, setup.eaten].map(|counts| Some(counts?[at]));
            [camp.hand, camp.eaten] = hand_and_eaten(self.counters, placed, given);
        }
        self.check_state(&state).map(|()| state)
    }
}

/// A hand and the number eaten, where the first that is not given takes the counters not `placed`.
pub(crate) fn hand_and_eaten(counters: u8, placed: u32, [hand, eaten]: [Option<u8>; 2]) -> [u8; 2] {
    let rest = u32::from(counters).saturating_sub(placed) as u8;
    let hand = hand.unwrap_or(rest.saturating_sub(eaten.unwrap_or(0)));
    [hand, eaten.unwrap_or(rest.saturating_sub(hand))]
}

impl State {
    /// This state's parts, to change and make another from.
    pub fn setup(&self) -> Setup {
        Setup {
            side: self.phase.side().unwrap_or_default(),
            pending: matches!(self.phase, Phase::Choice(_)).then_some(self.throw),
            throws_left: Some(self.throws_left),
            outcome: self.phase.outcome(),
            hands: Some(self.hands()),
            eaten: Some(self.eaten()),
            burnt: self.burnt(),
            piles: self.piles().collect(),
        }
    }
}
