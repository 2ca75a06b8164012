//! Throwing, playing a throw, and passing the turn on. This follows `docs/teams.md`.

use super::{
    choices::Choice,
    pile::{Load, team},
    round::Round,
    rules::THROWS_PER_TURN,
    state::State,
};
use crate::{
    base::bits,
    game::{EventKind, Phase, Side},
    puluc::{
        moves::report_homecoming,
        road::{Road, Traveller},
    },
};

impl State {
    /// Records a throw. Collins plays each as it comes, and Verbeeck waits for both.
    #[inline]
    pub(super) fn throw(&mut self, throw: u8) {
        let earlier = self.pending[1];
        self.pending = [earlier.min(throw), earlier.max(throw)];
        self.throws_left -= 1;
        if self.round.is_none() || self.throws_left == 0 {
            self.phase = Phase::Choice(team(self.player));
        }
    }

    /// Plays a legal action. Returns whether a team lost counters, as it must have if it is out.
    #[inline]
    pub(super) fn play(&mut self, action: u8, report: &mut impl FnMut(EventKind)) -> bool {
        let (road, [low, high]) = (self.road(), self.pending);
        let (played, losses) = match self.choice(&road, action) {
            Choice::Pass => {
                report(EventKind::Passed);
                (if low == 0 { high } else { low }, false)
            }
            Choice::Travel { pile, throw } => (throw, self.travel(&road, pile, throw, report)),
        };
        self.pending = [0, low + high - played];
        if self.pending[1] == 0 {
            if self.throws_left == 0 {
                let next = self.player_after(self.turn.unwrap_or(self.player));
                (self.player, self.throws_left) = (next, THROWS_PER_TURN);
                if self.turn.is_some() {
                    (self.turn, self.player) = (Some(next), self.taker(next));
                }
            }
            self.phase = Phase::Throw(team(self.player));
        }
        losses
    }

    /// The teams alternate in Collins' game. In a round, one whole team plays and then the other.
    #[inline]
    pub(super) fn player_after(&self, player: u8) -> u8 {
        let (step, first) = match self.round {
            None => (1, 0),
            Some(_) => (2, 1 - player % 2),
        };
        if player + step < self.players { player + step } else { first }
    }

    /// Enters or moves, settles what happens where the pile ends, and returns as `play` does.
    #[inline]
    fn travel(
        &mut self,
        road: &Road,
        pile: Traveller,
        throw: u8,
        report: &mut impl FnMut(EventKind),
    ) -> bool {
        let (player, side) = (self.player, team(self.player));
        report(road.journey(side, pile, throw));
        let load = if pile.distance == 0 {
            self.hands[usize::from(player)] -= 1;
            Load::lone(player)
        } else {
            self.lift(player)
        };
        let (own, captives) = (load.of_team(side), load.of_team(side.other()));

        let Some(Traveller { distance, homeward, .. }) = road.advance(pile, throw) else {
            load.pay_out(side, &mut self.hands);
            load.pay_out(side.other(), &mut self.eaten);
            // All its own counters but the top one have been captives.
            report_homecoming(own - 1, captives, report);
            return pile.has_captives;
        };
        let space = road.space(side, distance);
        let enemies = self.enemies_on(side, space);
        if road.burns(space) {
            for side in Side::BOTH {
                load.pay_out(side, &mut self.burnt);
            }
            report(EventKind::Burnt { space, own, captives });
        } else if enemies != 0 {
            let caught = bits(enemies).fold(Load::EMPTY, |all, enemy| all.and(self.lift(enemy)));
            let count = caught.of_team(side.other());
            report(EventKind::Caught { space, count });
            if self.round == Some(Round::Eagle) {
                caught.pay_out(side.other(), &mut self.eaten);
                self.retired[usize::from(player)] += 1;
                report(EventKind::Eaten { count });
                report(EventKind::Retired);
            } else {
                self.put(player, space, load.and(caught), road.carries_home());
            }
        } else {
            self.put(player, space, load, homeward);
            return false;
        }
        true
    }
}
