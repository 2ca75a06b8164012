//! A state as one line of text, and the check that a position is possible.
//!
//! `side=1 pending=3 throws_left=1 hands=3,2 eaten=0,1 piles=3:A,6:BBa:home`
//!
//! A pile is its space and a letter for each counter: `A` for side 0 and `B` for side 1, in
//! capitals for the owner's and small for captives. `:home` gives its heading.

use alloc::{format, string::String};
use core::fmt;

use super::{
    rules::{MAX_COUNTERS, OnRoad, Puluc},
    state::{Camp, Load, Pile, State},
};
use crate::{
    base::{bits, spelling::quote},
    error::{FormatError, require},
    game::{
        Outcome, Phase, Side,
        fields::{self, Fields},
    },
};

const FIELDS: [&str; 8] =
    ["side", "pending", "throws_left", "winner", "hands", "eaten", "burnt", "piles"];

/// The letters of a side's own counters in its piles, and of its captives.
fn letters(side: Side) -> (&'static str, &'static str) {
    if side == Side::Zero { ("A", "b") } else { ("B", "a") }
}

impl fmt::Display for Pile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (own, captive) = letters(self.side);
        let (own, captives) = (own.repeat(self.own.into()), captive.repeat(self.captives.into()));
        write!(f, "{}:{own}{captives}{}", self.space, if self.homeward { ":home" } else { "" })
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.phase {
            Phase::Over(outcome) => fields::write_outcome(f, outcome)?,
            Phase::Throw(side) | Phase::Choice(side) => {
                write!(f, "side={side}")?;
                fields::write_counts(f, "pending", &[self.throw])?;
                write!(f, " throws_left={}", self.throws_left)?;
            }
        }
        fields::write_items(f, "hands", self.hands())?;
        fields::write_counts(f, "eaten", &self.eaten())?;
        fields::write_counts(f, "burnt", &self.burnt())?;
        fields::write_items(f, "piles", self.piles())
    }
}

impl Puluc {
    pub(super) fn read_state(&self, text: &str) -> Result<State, FormatError> {
        let fields = Fields::read(text, &FIELDS)?;
        let outcome = fields.outcome(&FIELDS[..3])?;
        let side = fields.side()?.unwrap_or(Side::Zero);
        let pending = fields.number("pending")?;
        let (phase, whole_turn) = match (outcome, pending) {
            (Some(outcome), _) => (Phase::Over(outcome), 0),
            (None, Some(_)) => (Phase::Choice(side), self.throws_per_turn - 1),
            (None, None) => (Phase::Throw(side), self.throws_per_turn),
        };
        let mut state = State {
            camps: [Camp::with_hand(0); 2],
            phase,
            throw: pending.unwrap_or(0),
            throws_left: fields.number("throws_left")?.unwrap_or(whole_turn),
            road: self.road.length,
        };
        require!(
            fields.has("hands"),
            "give hands, the counters in each side's hand, as in hands=5,4"
        );
        let [mut hands, mut eaten, mut burnt] = [[0; 2]; 3];
        fields.counts("hands", &mut hands)?;
        fields.counts("eaten", &mut eaten)?;
        fields.counts("burnt", &mut burnt)?;
        for (at, camp) in state.camps.iter_mut().enumerate() {
            (camp.hand, camp.eaten, camp.burnt) = (hands[at], eaten[at], burnt[at]);
        }
        for pile in fields.items("piles") {
            self.read_pile(pile, &mut state)?;
        }
        self.check_state(&state)?;
        Ok(state)
    }

    fn read_pile(&self, text: &str, state: &mut State) -> Result<(), FormatError> {
        let malformed = || {
            FormatError::new(format!(
                "{} is not a pile; write its space, the owner's counters as A (side 0) or \
                 B (side 1) and its captives as b or a, as in 3:A or 6:BBa:home",
                quote(text)
            ))
        };
        let (space, rest) = text.split_once(':').ok_or_else(malformed)?;
        let (counters, heading) = rest.split_once(':').unwrap_or((rest, ""));
        let side = if counters.starts_with('A') { Side::Zero } else { Side::One };
        let (own, captives) = letters(side);
        let (own, captives) = (counters.matches(own).count(), counters.matches(captives).count());
        let homeward = match String::from(heading).to_lowercase().as_str() {
            "home" => true,
            "out" => false,
            "" => captives > 0 && self.road.carries_home(),
            _ => return Err(malformed()),
        };
        if own == 0 || own + captives != counters.len() {
            return Err(malformed());
        }

        let (space, length) = (fields::number("a pile's space", space)?, self.road.length);
        require!((1..=length).contains(&space), "space {space} is not on the road, 1 to {length}");
        require!(state.piles().all(|pile| pile.space != space), "space {space} holds two piles");
        require!(
            own.max(captives) <= MAX_COUNTERS.into(),
            "the pile on space {space} has more than a side's {} counters",
            self.counters
        );
        let load = Load::new(own as u8, captives as u8);
        state.camps[side.index()].put(self.road.space(side, space), load, homeward);
        Ok(())
    }

    pub(super) fn check_state(&self, state: &State) -> Result<(), FormatError> {
        let (has, wants) = (state.road, self.road.length);
        require!(has == wants, "its road has {has} spaces, not {wants}");
        self.check_turn(state)?;
        let on_road = state.camps.each_ref().map(Camp::on_road);
        for side in Side::BOTH {
            let camp = &state.camps[side.index()];
            self.check_piles(camp, side)?;
            let off_road = u32::from(camp.hand) + u32::from(camp.eaten) + u32::from(camp.burnt);
            let total = off_road + on_road[side.index()].0 + on_road[side.other().index()].1;
            require!(
                total == u32::from(self.counters),
                "side {side} has {total} counters in hand, on the road, eaten and burnt, not {}",
                self.counters
            );
            require!(camp.burnt == 0 || self.road.fires != 0, "nothing burns without a fire");
        }
        let outcome = self.outcome(state);
        let both_burnt = state.camps.iter().all(|camp| camp.burnt > 0);
        require!(outcome != Some(Outcome::Draw) || both_burnt, "only a fire puts both sides out");
        fields::check_outcome(state.phase.outcome(), outcome)
    }

    fn check_turn(&self, state: &State) -> Result<(), FormatError> {
        let (throw, left, most) = (state.throw, state.throws_left, self.throws_per_turn);
        match state.phase {
            Phase::Throw(_) => {
                require!((1..=most).contains(&left), "throws_left is 1 to {most}, not {left}");
            }
            Phase::Choice(_) => {
                require!(self.corn.throws().contains(&throw), "the corn cannot score {throw}");
                require!(left < most, "with a throw pending, throws_left is below {most}");
            }
            Phase::Over(_) => {}
        }
        Ok(())
    }

    fn check_piles(&self, camp: &Camp, side: Side) -> Result<(), FormatError> {
        require!(
            self.on_road == OnRoad::Many || camp.piles.count_ones() <= 1,
            "side {side} may have only one pile on the road"
        );
        for distance in bits(camp.piles) {
            let (pile, space) = (camp.traveller(distance), self.road.space(side, distance));
            if let Some(objection) = self.road.objection(side, pile) {
                return Err(FormatError::new(format!("the pile on space {space} {objection}")));
            }
            require!(
                pile.has_captives || camp.loads[usize::from(distance)] == Load::LONE,
                "the pile on space {space} has no captives, so it must be one counter"
            );
        }
        Ok(())
    }
}
