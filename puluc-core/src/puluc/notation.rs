//! A state as one line of text.
//!
//! `side=1 pending=3 throws_left=1 hands=3,2 eaten=0,1 piles=3:A,6:BBa:home`
//!
//! A pile is its space and a letter for each counter: `A` for side 0 and `B` for side 1, in
//! capitals for the owner's and small for captives. `:home` gives its heading. A `+` comes before
//! each counter that joined a pile with captives, as in `6:B+Ba:home`.

use core::fmt;

use super::{
    pile_input::{PileParts, PileText},
    rules::Puluc,
    setup::Setup,
    state::{Pile, State},
};
use crate::{
    base::{Options, Value},
    error::{FormatError, FormatReason, require},
    game::{
        Phase, Side,
        fields::{self, Fields},
    },
};

pub(crate) const FIELDS: &[&str] =
    &["side", "pending", "throws_left", "winner", "hands", "eaten", "burnt", "piles"];

/// The letters of a side's own counters in its piles, and of its captives.
fn letters(side: Side) -> (&'static str, &'static str) {
    if side == Side::Zero { ("A", "b") } else { ("B", "a") }
}

impl fmt::Display for Pile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (own, captive) = letters(self.side);
        write!(f, "{}:{}", self.space, own.repeat(self.own.saturating_sub(self.joined).into()))?;
        (0..self.joined).try_for_each(|_| write!(f, "+{own}"))?;
        let heading = if self.homeward { ":home" } else { "" };
        write!(f, "{}{heading}", captive.repeat(self.captives.into()))
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.phase {
            Phase::Over(outcome) => fields::write_outcome(f, outcome)?,
            Phase::Throw(side) | Phase::Choice(side) => {
                write!(f, "side={side}")?;
                fields::write_items(f, "pending", (!self.phase.is_chance()).then_some(self.throw))?;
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
    /// Reads a state from its text or its parts, and from the parts of any more `piles`.
    pub(crate) fn read_state(
        &self,
        fields: &Fields,
        piles: &[Options],
    ) -> Result<State, FormatError> {
        let pending = match fields.numbers("pending")?.as_deref() {
            None | Some([]) => None,
            Some(&[throw]) => Some(throw),
            Some(all) => {
                Err(FormatReason::WrongCount { name: "pending", expected: 1, given: all.len() })?
            }
        };
        let written = fields.items("piles").into_iter().map(|text| self.read_pile(&text));
        let setup = Setup {
            outcome: fields.outcome(&FIELDS[..3])?,
            side: fields.side()?.unwrap_or(self.first),
            pending,
            throws_left: fields.number("throws_left")?,
            hands: fields.pair("hands")?,
            eaten: fields.pair("eaten")?.or(fields.are_text.then_some([0; 2])),
            burnt: fields.pair("burnt")?.unwrap_or_default(),
            piles: written
                .chain(piles.iter().map(|parts| self.pile_of(parts)))
                .collect::<Result<_, _>>()?,
        };
        require!(fields.has("hands") || !fields.are_text, NoHands { count: 2 });
        self.position(&setup)
    }

    fn read_pile(&self, given: &Value) -> Result<Pile, FormatError> {
        let form = "its space, the owner's counters as A (side 0) or B (side 1) and its captives as \
                    b or a, as in 3:A or 6:BBa:home";
        let text = PileText::split(given, form)?;
        let side = if text.counters.starts_with('A') { Side::Zero } else { Side::One };
        let (own, captives) = letters(side);
        let joined = if side == Side::Zero { "+A" } else { "+B" };
        let counts = [own, captives, joined].map(|letter| text.counters.matches(letter).count());
        if counts[0] == 0 || counts.iter().sum::<usize>() != text.counters.len() {
            return Err(text.refusal);
        }
        let [own, captives, joined] = counts.map(|count| u8::try_from(count).unwrap_or(u8::MAX));
        let homeward = text.homeward.unwrap_or(captives > 0 && self.road.carries_home());
        Ok(Pile { space: text.space, side, own, captives, homeward, joined })
    }

    fn pile_of(&self, parts: &Options) -> Result<Pile, FormatError> {
        let pile = PileParts::read(parts, &self.road)?;
        let (space, by_side) =
            (pile.space, |side: Side| pile.counters.get(side.index()).copied().unwrap_or(0));
        require!(pile.player < 2, PileDisagrees { space, name: "player" });
        require!(pile.counters.len() <= 2, PileDisagrees { space, name: "counters" });
        let PileParts { side, homeward, joined, .. } = pile;
        let (own, captives) = (by_side(side), by_side(side.other()));
        Ok(Pile { space, side, own, captives, homeward, joined })
    }
}
