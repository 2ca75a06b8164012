//! A deliberately naive engine, written from the rules alone. It shares no code with the real one.
//!
//! Every counter is an object, piles are lists, and options are the words of a rules file.

#[derive(Clone, Debug)]
pub struct Rules {
    pub road: i32,
    pub counters: usize,
    pub scoring: [i32; 5],
    pub on_road: &'static str,
    pub far_end: &'static str,
    pub fire: Vec<i32>,
    pub throws_per_turn: i32,
    pub carry: &'static str,
    pub ending: &'static str,
    pub own_pile: &'static str,
    pub freed: &'static str,
    pub exit: &'static str,
    pub first: usize,
}

#[derive(Clone, Debug)]
struct Counter {
    side: usize,
    was_captive: bool,
}

#[derive(Clone, Debug)]
struct Pile {
    space: i32,
    owner: usize,
    counters: Vec<Counter>,
    heads_home: bool,
}

impl Pile {
    fn own(&self) -> usize {
        self.counters.iter().filter(|counter| counter.side == self.owner).count()
    }

    fn captives(&self) -> usize {
        self.counters.len() - self.own()
    }
}

/// An event, in a form that the real engine's can be turned into.
#[derive(Debug, PartialEq)]
pub enum Happened {
    Thrown(i32),
    Entered { to: i32, path: Vec<i32> },
    Moved { from: i32, to: Option<i32>, path: Vec<i32> },
    Caught { space: i32, count: usize },
    Burnt { space: i32, own: usize, captives: usize },
    Eaten(usize),
    Freed(usize),
    Passed,
}

#[derive(Clone, Debug)]
pub struct Naive {
    rules: Rules,
    pub side: usize,
    pending: Option<i32>,
    thrown_this_turn: i32,
    hands: [usize; 2],
    eaten: [usize; 2],
    burnt: [usize; 2],
    piles: Vec<Pile>,
}

impl Naive {
    pub fn new(rules: &Rules) -> Naive {
        Naive {
            rules: rules.clone(),
            side: rules.first,
            pending: None,
            thrown_this_turn: 0,
            hands: [rules.counters; 2],
            eaten: [0; 2],
            burnt: [0; 2],
            piles: Vec::new(),
        }
    }

    /// Turns the mover's distance into a space, or a space into the mover's distance.
    fn flip(&self, number: i32) -> i32 {
        if self.side == 0 { number } else { self.rules.road + 1 - number }
    }

    fn owns_a_pile(&self, side: usize) -> bool {
        self.piles.iter().any(|pile| pile.owner == side)
    }

    /// The pile that an action would play: for 0, a counter from hand.
    fn mover(&self, action: i32) -> Option<Pile> {
        let (space, owner) = (self.flip(action), self.side);
        if action > 0 {
            return self.piles.iter().find(|p| p.space == space && p.owner == owner).cloned();
        }
        if self.hands[owner] == 0 || self.rules.on_road == "one" && self.owns_a_pile(owner) {
            return None;
        }
        let counters = vec![Counter { side: owner, was_captive: false }];
        Some(Pile { space, owner, counters, heads_home: false })
    }

    /// The part of a pile that moves, and any that stays on its space.
    fn split(&self, pile: Pile) -> (Pile, Option<Pile>) {
        if self.rules.freed == "ride" || pile.own() == 1 {
            return (pile, None);
        }
        let (mut own, mut going): (Vec<_>, Vec<_>) =
            pile.counters.iter().cloned().partition(|counter| counter.side == pile.owner);
        let heads_home = going.is_empty() && pile.heads_home;
        going.extend(own.pop());
        (Pile { counters: going, ..pile }, Some(Pile { counters: own, heads_home, ..pile }))
    }

    /// Walks a pile one space at a time. Gives the spaces stepped on, and the pile unless it left.
    fn walk(&self, pile: &Pile) -> (Vec<i32>, Option<Pile>) {
        let (mut pile, mut path) = (pile.clone(), Vec::new());
        for _ in 0..self.pending.unwrap() {
            let mut distance = self.flip(pile.space) + if pile.heads_home { -1 } else { 1 };
            if distance > self.rules.road {
                if pile.captives() > 0 || self.rules.far_end == "leave" {
                    return (path, None);
                } else if self.rules.far_end == "loop" {
                    distance = 1;
                } else {
                    distance = self.rules.road - 1;
                    pile.heads_home = true;
                }
            }
            if distance == 0 {
                return (path, None);
            }
            pile.space = self.flip(distance);
            path.push(pile.space);
        }
        (path, Some(pile))
    }

    /// Each legal action, in ascending order, with its name.
    pub fn legal(&self) -> Vec<(i32, String)> {
        if self.winner().is_some() {
            return Vec::new();
        }
        if self.pending.is_none() {
            let throws = (0..=5).filter(|throw| self.rules.scoring.contains(throw));
            return throws.map(|throw| (throw, format!("throw {throw}"))).collect();
        }
        let mut legal = Vec::new();
        for action in 0..=self.rules.road {
            let Some(pile) = self.mover(action) else { continue };
            let (pile, left) = self.split(pile);
            let (path, end) = self.walk(&pile);
            let (end, throw) = (end.map(|pile| pile.space), self.pending.unwrap());
            let others = self.piles.iter().filter(|other| other.space != pile.space);
            let is_blocked = self.rules.own_pile == "block"
                && others.chain(&left).any(|it| it.owner == self.side && Some(it.space) == end);
            let is_too_long = self.rules.exit == "exact" && (path.len() as i32) < throw - 1;
            if throw > 0 && !is_blocked && !is_too_long {
                legal.push(match end {
                    _ if action == 0 => (action, "enter".into()),
                    Some(end) => (action, format!("{}-{end}", pile.space)),
                    None => (action, format!("{}-off", pile.space)),
                });
            }
        }
        if legal.is_empty() {
            legal.push((self.rules.road + 1, "pass".into()));
        }
        legal
    }

    pub fn play(&mut self, action: i32) -> Vec<Happened> {
        if self.pending.is_none() {
            self.pending = Some(action);
            self.thrown_this_turn += 1;
            return vec![Happened::Thrown(action)];
        }
        let passes = action == self.rules.road + 1;
        let events = if passes { vec![Happened::Passed] } else { self.travel(action) };
        self.pending = None;
        if self.thrown_this_turn == self.rules.throws_per_turn {
            self.side = 1 - self.side;
            self.thrown_this_turn = 0;
        }
        events
    }

    fn travel(&mut self, action: i32) -> Vec<Happened> {
        let (start, left) = self.split(self.mover(action).unwrap());
        let (path, end) = self.walk(&start);
        let to = end.as_ref().map(|pile| pile.space);
        let mut events = if action == 0 {
            self.hands[self.side] -= 1;
            vec![Happened::Entered { to: to.unwrap(), path }]
        } else {
            self.piles.retain(|pile| pile.space != start.space);
            self.piles.extend(left);
            vec![Happened::Moved { from: start.space, to, path }]
        };

        let Some(mut pile) = end else {
            let mut freed = 0;
            for counter in &start.counters {
                if counter.side == self.side {
                    self.hands[counter.side] += 1;
                    freed += usize::from(counter.was_captive);
                } else {
                    self.eaten[counter.side] += 1;
                }
            }
            events.extend((start.captives() > 0).then_some(Happened::Eaten(start.captives())));
            events.extend((freed > 0).then_some(Happened::Freed(freed)));
            return events;
        };
        let space = pile.space;
        if self.rules.fire.contains(&space) {
            pile.counters.iter().for_each(|counter| self.burnt[counter.side] += 1);
            events.push(Happened::Burnt { space, own: pile.own(), captives: pile.captives() });
            return events;
        }
        let there = self.piles.iter().position(|other| other.space == space);
        if let Some(at) = there.filter(|&at| self.piles[at].owner == self.side) {
            pile.counters.extend(self.piles.remove(at).counters);
            if pile.captives() > 0 {
                pile.heads_home = self.rules.carry == "home";
            }
        } else if let Some(at) = there {
            let enemy = self.piles.remove(at);
            events.push(Happened::Caught { space, count: enemy.own() });
            let mut freed = 0;
            for mut counter in enemy.counters {
                counter.was_captive |= counter.side != self.side;
                if counter.side == self.side && self.rules.freed == "stay" {
                    freed += usize::from(std::mem::take(&mut counter.was_captive));
                }
                pile.counters.push(counter);
            }
            events.extend((freed > 0).then_some(Happened::Freed(freed)));
            pile.heads_home = self.rules.carry == "home";
        }
        self.piles.push(pile);
        events
    }

    fn is_out(&self, side: usize) -> bool {
        let on_road = self.piles.iter().flat_map(|pile| &pile.counters).any(|c| c.side == side);
        let plays_on = if self.rules.ending == "eaten" { on_road } else { self.owns_a_pile(side) };
        self.hands[side] == 0 && !plays_on
    }

    fn winner(&self) -> Option<&'static str> {
        match (self.is_out(0), self.is_out(1)) {
            (true, true) => Some("draw"),
            (true, false) => Some("1"),
            (false, true) => Some("0"),
            (false, false) => None,
        }
    }

    pub fn text(&self) -> String {
        let mut fields = Vec::new();
        if let Some(winner) = self.winner() {
            fields.push(format!("winner={winner}"));
        } else {
            fields.push(format!("side={}", self.side));
            fields.extend(self.pending.map(|throw| format!("pending={throw}")));
            let left = self.rules.throws_per_turn - self.thrown_this_turn;
            fields.push(format!("throws_left={left}"));
        }
        for (name, [a, b]) in [("hands", self.hands), ("eaten", self.eaten), ("burnt", self.burnt)]
        {
            if name == "hands" || a + b > 0 {
                fields.push(format!("{name}={a},{b}"));
            }
        }
        let mut piles = self.piles.clone();
        piles.sort_by_key(|pile| pile.space);
        let write = |pile: &Pile| {
            let never_captive = pile.counters.iter().filter(|it| !it.was_captive).count();
            let shows_joined = self.rules.freed == "ride" && pile.captives() > 0;
            let joined = if shows_joined { never_captive - 1 } else { 0 };
            let own = ["A", "B"][pile.owner].repeat(pile.own() - joined)
                + &["+A", "+B"][pile.owner].repeat(joined);
            let captives = ["b", "a"][pile.owner].repeat(pile.captives());
            format!("{}:{own}{captives}{}", pile.space, if pile.heads_home { ":home" } else { "" })
        };
        if !piles.is_empty() {
            fields.push(format!("piles={}", piles.iter().map(write).collect::<Vec<_>>().join(",")));
        }
        fields.join(" ")
    }
}
