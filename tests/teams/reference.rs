//! A second team Puluc, as plain as can be: lists of counters, walked one space at a time.

use puluc_core::{Outcome, Side};

const EVENING: [&str; 5] = ["ant", "eagle", "scorpion", "army-ants", "fire"];

#[derive(Clone)]
pub struct Pile {
    pub player: usize,
    pub space: i32,
    pub homeward: bool,
    pub counters: Vec<Counter>,
}

#[derive(Clone, Copy)]
pub struct Counter {
    pub player: usize,
    was_captive: bool,
}

impl Pile {
    pub fn captives(&self) -> usize {
        self.counters.iter().filter(|counter| counter.player % 2 != self.player % 2).count()
    }
}

/// A legal action.
pub struct Move {
    pub number: u16,
    pub name: String,
    throw: u8,
    /// Unless it is a pass: the mover's pile, and the space where it ends if it stays on the road.
    journey: Option<(Pile, Option<i32>)>,
}

#[derive(Default)]
pub struct Naive {
    players: usize,
    counters: u8,
    /// The round in play and those to come, or just "collins".
    pub rounds: Vec<&'static str>,
    is_evening: bool,
    pub piles: Vec<Pile>,
    pub hands: Vec<u8>,
    pub eaten: Vec<u8>,
    pub burnt: Vec<u8>,
    pub retired: Vec<u8>,
    helps: bool,
    turn: usize,
    player: usize,
    pub thrown: u8,
    pub pending: Vec<u8>,
    pub rounds_won: [u8; 2],
    pub outcome: Option<Outcome>,
}

fn counted(count: usize) -> String {
    format!("{count} counter{}", if count == 1 { "" } else { "s" })
}

fn higher(zero: usize, one: usize) -> Outcome {
    if zero == one {
        Outcome::Draw
    } else {
        Outcome::Win(if zero > one { Side::Zero } else { Side::One })
    }
}

impl Naive {
    pub fn new(preset: &'static str, players: u8, counters: u8, helps: bool) -> Naive {
        let is_evening = preset == "verbeeck";
        let rounds = if is_evening { EVENING.to_vec() } else { vec![preset] };
        let players = players.into();
        let mut naive = Naive { players, counters, rounds, is_evening, helps, ..Naive::default() };
        naive.set_up();
        naive
    }

    fn set_up(&mut self) {
        self.hands = vec![self.counters; self.players];
        [self.eaten, self.burnt, self.retired] = [(); 3].map(|()| vec![0; self.players]);
        (self.piles, self.pending, self.turn, self.thrown) = (vec![], vec![], 0, 0);
        self.player = 0;
    }

    fn is(&self, round: &str) -> bool {
        self.rounds[0] == round
    }

    pub fn length(&self) -> i32 {
        match self.players {
            _ if self.is("collins") => 14,
            2 | 4 | 6 | 8 => 19,
            10 | 12 | 14 => 24,
            _ => 29,
        }
    }

    pub fn fires(&self) -> Vec<u8> {
        match self.length() {
            _ if !self.is("fire") => vec![],
            19 => vec![10],
            24 => vec![12, 13],
            _ => vec![15],
        }
    }

    pub fn player(&self) -> usize {
        self.player
    }

    /// Whose turn it is, so many turns from now.
    pub fn in_order(&self, later: usize) -> usize {
        let mut order: Vec<usize> = (0..self.players).collect();
        if !self.is("collins") {
            order.sort_by_key(|player| player % 2);
        }
        order[(self.turn + later) % self.players]
    }

    fn begin_turn(&mut self) {
        (self.turn, self.thrown) = (self.turn + 1, 0);
        let due = self.in_order(0);
        let can_take_it = |&player: &usize| {
            let has_a_pile = self.piles.iter().any(|pile| pile.player == player);
            self.helps && player % 2 == due % 2 && (self.hands[player] > 0 || has_a_pile)
        };
        let taker = (0..self.players).map(|later| self.in_order(later)).find(can_take_it);
        self.player = taker.unwrap_or(due);
    }

    pub fn must_throw(&self) -> bool {
        if self.is("collins") { self.pending.is_empty() } else { self.thrown < 2 }
    }

    pub fn throw(&mut self, throw: u8) {
        self.thrown += 1;
        self.pending.push(throw);
        self.pending.sort();
    }

    /// Turns a space into the mover's distance, and back.
    fn flip(&self, n: i32) -> i32 {
        if self.player() % 2 == 1 { self.length() + 1 - n } else { n }
    }

    fn walk(&self, mut pile: Pile, throw: u8) -> (Pile, Option<i32>) {
        let mut distance = self.flip(pile.space);
        for _ in 0..throw {
            if pile.homeward {
                distance -= 1;
            } else if distance < self.length() {
                distance += 1;
            } else if pile.captives() > 0 || self.is("army-ants") {
                return (pile, None);
            } else if self.is("collins") {
                distance = 1;
            } else {
                pile.homeward = true;
                distance -= 1;
            }
        }
        (pile, (distance > 0).then(|| self.flip(distance)))
    }

    fn is_enemy_on(&self, pile: &Pile, space: i32) -> bool {
        pile.space == space && pile.player % 2 != self.player() % 2
    }

    pub fn moves(&self) -> Vec<Move> {
        let (player, collins) = (self.player(), self.is("collins"));
        let owned = self.piles.iter().find(|pile| pile.player == player).cloned();
        if owned.is_none() && self.hands[player] == 0 {
            let (number, throw) = (if collins { 15 } else { 0 }, self.pending[0]);
            return vec![Move { number, name: "pass".into(), throw, journey: None }];
        }
        let counters = vec![Counter { player, was_captive: false }];
        let in_hand = Pile { player, space: self.flip(0), homeward: false, counters };
        let pile = owned.clone().unwrap_or(in_hand);
        let mut moves = Vec::new();
        for throw in (1..=5).filter(|throw| self.pending.contains(throw)) {
            let mut add = |number, journey: (Pile, Option<i32>)| {
                let way = match journey.1 {
                    _ if owned.is_none() => "enter".into(),
                    Some(to) => format!("{}-{to}", pile.space),
                    None => format!("{}-off", pile.space),
                };
                let name = if collins { way } else { format!("{throw}:{way}") };
                moves.push(Move { number, name, throw, journey: Some(journey) });
            };
            let (walked, to) = self.walk(pile.clone(), throw);
            add(if collins { self.flip(pile.space) as u16 } else { throw.into() }, (walked, to));

            let back = if pile.homeward { 1 } else { -1 } * i32::from(throw);
            let behind = self.flip(self.flip(pile.space) + back);
            let catches = self.piles.iter().any(|other| self.is_enemy_on(other, behind));
            if self.is("scorpion") && owned.is_some() && catches && to != Some(behind) {
                add(5 + u16::from(throw), (pile.clone(), Some(behind)));
            }
        }
        moves.sort_by_key(|m| m.number);
        moves
    }

    /// Plays a move, and returns its events as sentences.
    pub fn play(&mut self, played: Move) -> Vec<String> {
        let player = self.player();
        let told = match played.journey {
            Some((pile, to)) => self.travel(pile, to),
            None => vec!["passes".into()],
        };
        let mut told: Vec<_> = told.iter().map(|what| format!("player {player} {what}")).collect();
        self.pending.remove(self.pending.iter().position(|&t| t == played.throw).unwrap());
        if self.pending.is_empty() && self.thrown == 2 {
            self.begin_turn();
        }
        told.extend(self.end_if_over());
        told
    }

    fn travel(&mut self, mut pile: Pile, to: Option<i32>) -> Vec<String> {
        let (player, from) = (pile.player, pile.space);
        let enters = self.flip(from) == 0;
        let mut told = vec![match to {
            Some(to) if enters => format!("enters on space {to}"),
            Some(to) => format!("moves from space {from} to {to}"),
            None => format!("moves from space {from} off the road"),
        }];
        self.hands[player] -= u8::from(enters);
        self.piles.retain(|other| other.player != player);
        let (captives, own) = (pile.captives(), pile.counters.len() - pile.captives());

        let Some(space) = to else {
            let mut freed = 0;
            for counter in &pile.counters {
                let is_partner = counter.player % 2 == player % 2;
                (if is_partner { &mut self.hands } else { &mut self.eaten })[counter.player] += 1;
                freed += usize::from(is_partner && counter.was_captive);
            }
            told.extend((captives > 0).then(|| format!("eats {}", counted(captives))));
            told.extend((freed > 0).then(|| format!("frees {}", counted(freed))));
            return told;
        };
        if self.fires().contains(&(space as u8)) {
            pile.counters.iter().for_each(|counter| self.burnt[counter.player] += 1);
            let with = match captives {
                0 => String::new(),
                1 => ", with 1 captive".into(),
                _ => format!(", with {captives} captives"),
            };
            told.push(format!("loses {} in the fire on space {space}{with}", counted(own)));
            return told;
        }
        let (caught, rest): (Vec<_>, _) =
            self.piles.iter().cloned().partition(|other| self.is_enemy_on(other, space));
        (self.piles, pile.space) = (rest, space);
        if !caught.is_empty() {
            pile.counters.extend(caught.iter().flat_map(|other| &other.counters));
            for counter in &mut pile.counters {
                counter.was_captive |= counter.player % 2 != player % 2;
            }
            pile.homeward = !self.is("army-ants");
            let count = counted(pile.captives() - captives);
            told.push(format!("catches {count} on space {space}"));
            if self.is("eagle") {
                pile.counters[1..].iter().for_each(|counter| self.eaten[counter.player] += 1);
                self.retired[player] += 1;
                told.extend([format!("eats {count}"), "retires the catching counter".into()]);
                return told;
            }
        }
        self.piles.push(pile);
        told
    }

    fn end_if_over(&mut self) -> Option<String> {
        let sum =
            |counts: &[u8], team: usize| counts[team..].iter().step_by(2).sum::<u8>() as usize;
        let piles = |team: usize| self.piles.iter().filter(move |pile| pile.player % 2 == team);
        if self.is("collins") {
            let all = self.players / 2 * usize::from(self.counters);
            let loser = (0..2).find(|&team| sum(&self.eaten, team) == all)?;
            self.outcome = Some(Outcome::Win(Side::BOTH[1 - loser]));
            return None;
        }
        (0..2).find(|&team| sum(&self.hands, team) == 0 && piles(team).count() == 0)?;
        let held = |team| piles(team).map(Pile::captives).sum::<usize>();
        let told = match higher(sum(&self.eaten, 1) + held(0), sum(&self.eaten, 0) + held(1)) {
            Outcome::Win(side) => {
                self.rounds_won[side.index()] += 1;
                format!("team {side} wins the {} round", self.rounds[0])
            }
            Outcome::Draw => format!("the {} round is a draw", self.rounds[0]),
        };
        if self.rounds.len() == 1 {
            self.outcome = Some(higher(self.rounds_won[0].into(), self.rounds_won[1].into()));
        } else {
            self.rounds.remove(0);
            self.set_up();
        }
        self.is_evening.then_some(told)
    }
}
