//! The check that a position is possible under a rule set.

use super::{
    rules::{OnRoad, Puluc},
    state::{Camp, Load, State},
};
use crate::{
    base::bits,
    error::{FormatError, require},
    game::{Outcome, Phase, Side, fields},
};

impl Puluc {
    pub(super) fn check_state(&self, state: &State) -> Result<(), FormatError> {
        let (given, expected) = (state.road, self.road.length);
        require!(given == expected, OtherRoad { given, expected });
        self.check_turn(state)?;
        let on_road = state.camps.each_ref().map(Camp::on_road);
        for side in Side::BOTH {
            let (camp, expected) = (&state.camps[side.index()], self.counters);
            self.check_piles(camp, side)?;
            let off_road = u32::from(camp.hand) + u32::from(camp.eaten) + u32::from(camp.burnt);
            let given = off_road + on_road[side.index()].0 + on_road[side.other().index()].1;
            require!(
                given == u32::from(expected),
                SideCounters { side: side as u8, given, expected }
            );
            require!(camp.burnt == 0 || self.road.fires != 0, NoFire);
        }
        let outcome = self.outcome(state);
        require!(outcome != Some(Outcome::Draw) || !state.burnt().contains(&0), BothOut);
        fields::check_outcome(state.phase.outcome(), outcome)
    }

    fn check_turn(&self, state: &State) -> Result<(), FormatError> {
        let (throw, most) = (state.throw, self.throws_per_turn);
        let (least, most) = match state.phase {
            Phase::Throw(_) => (1, most),
            Phase::Choice(_) => {
                require!(self.corn.throws().contains(&throw), NotAThrow { throw });
                (0, most - 1)
            }
            Phase::Over(_) => return Ok(()),
        };
        if !(least..=most).contains(&state.throws_left) {
            fields::number("throws_left", &state.throws_left.into(), least, most)?;
        }
        Ok(())
    }

    fn check_piles(&self, camp: &Camp, side: Side) -> Result<(), FormatError> {
        let has_room =
            self.on_road == OnRoad::Many || self.house.splits() || camp.piles.count_ones() <= 1;
        require!(has_room, SidePiles { side: side as u8 });
        for distance in bits(camp.piles) {
            let (pile, space) = (camp.traveller(distance), self.road.space(side, distance));
            self.road.check_pile(side, pile)?;
            let is_lone = camp.loads[usize::from(distance)] == Load::LONE;
            require!(pile.has_captives || is_lone || self.house.stacks(), PileNotLone { space });
        }
        if camp.joined != 0 && !self.house.mixes_riders() {
            for distance in bits(camp.piles) {
                let space = self.road.space(side, distance);
                require!(camp.joined_at(distance) == 0, PileJoined { space });
            }
        }
        Ok(())
    }
}
