//! Ranking line-ups: the piles of a position in order along the road, without their spaces.

use crate::puluc::{FarEnd, OnRoad, Puluc, rules::MAX_COUNTERS};

/// A pile as one side sees it, without its space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Kind {
    /// The enemy owns it.
    pub theirs: bool,
    pub own: u8,
    pub captives: u8,
    /// It has no captives, and has bounced.
    pub turned: bool,
}

impl Kind {
    /// The viewer's counters in it, and the enemy's.
    pub fn counters(self) -> [u8; 2] {
        if self.theirs { [self.captives, self.own] } else { [self.own, self.captives] }
    }
}

/// Piles from the viewer's end onward.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Lineup {
    kinds: [Kind; 2 * MAX_COUNTERS as usize],
    len: usize,
}

impl Lineup {
    pub fn push(&mut self, kind: Kind) {
        self.kinds[self.len] = kind;
        self.len += 1;
    }

    pub fn kinds(&self) -> &[Kind] {
        &self.kinds[..self.len]
    }

    /// The same piles as the other side sees them.
    pub fn mirrored(mut self) -> Lineup {
        self.kinds[..self.len].reverse();
        self.kinds[..self.len].iter_mut().for_each(|kind| kind.theirs ^= true);
        self
    }
}

/// What the rest of a line-up is made from.
#[derive(Clone, Copy)]
struct Supply {
    piles: u8,
    /// The most counters of the viewer's, and of the enemy's. The rest are in hand.
    counters: [u8; 2],
    /// A bit for each owner who may have no further pile.
    barred: u8,
}

/// Counts the line-ups of a rule set, without listing them.
pub(crate) struct Census {
    counters: u8,
    one_pile_each: bool,
    bounces: bool,
    /// The most counters in a pile without captives.
    tallest: u8,
    pub most_piles: u8,
    /// Every kind in the order of ranking, a turned counter included whatever the rules.
    kinds: Vec<Kind>,
    counts: Vec<u128>,
}

impl Census {
    pub fn new(game: &Puluc, spaces: u8) -> Census {
        let (counters, tallest) =
            (game.counters, if game.house.stacks() { game.counters } else { 1 });
        let one_pile_each = game.on_road == OnRoad::One && !game.house.splits();
        let mut kinds = Vec::new();
        for theirs in [false, true] {
            for own in 1..=tallest {
                kinds.extend([false, true].map(|turned| Kind { theirs, own, captives: 0, turned }));
            }
            for own in 1..=counters {
                kinds.extend((1..=counters).map(|captives| Kind {
                    theirs,
                    own,
                    captives,
                    turned: false,
                }));
            }
        }
        let most_piles = spaces.min(if one_pile_each { 2 } else { 2 * counters });
        let bounces = game.road.far_end == FarEnd::Bounce;
        let mut census = Census {
            counters,
            one_pile_each,
            bounces,
            tallest,
            most_piles,
            kinds,
            counts: Vec::new(),
        };
        for supply in census.supplies() {
            let count = if supply.piles == 0 { 1 } else { census.by_first_kind(supply).sum() };
            census.counts.push(count);
        }
        census
    }

    /// The line-ups of `piles` piles, from at most these `counters`.
    pub fn count(&self, counters: [u8; 2], piles: u8) -> u128 {
        self.counts[self.slot(Supply { piles, counters, barred: 0 })]
    }

    /// The bytes that ranking will take.
    pub fn ranking_bytes(&self) -> usize {
        8 * self.counts.len() * self.kinds.len()
    }

    fn bars(&self) -> u8 {
        if self.one_pile_each { 4 } else { 1 }
    }

    /// Every supply, in the order of [`Census::slot`].
    fn supplies(&self) -> impl Iterator<Item = Supply> + use<> {
        let (sizes, bars) = (usize::from(self.counters) + 1, usize::from(self.bars()));
        (0..(usize::from(self.most_piles) + 1) * sizes * sizes * bars).map(move |n| Supply {
            piles: (n / bars / sizes / sizes) as u8,
            counters: [(n / bars / sizes % sizes) as u8, (n / bars % sizes) as u8],
            barred: (n % bars) as u8,
        })
    }

    #[inline]
    fn slot(&self, Supply { piles, counters: [mine, theirs], barred }: Supply) -> usize {
        let sizes = usize::from(self.counters) + 1;
        let slot = (usize::from(piles) * sizes + usize::from(mine)) * sizes + usize::from(theirs);
        slot * usize::from(self.bars()) + usize::from(barred)
    }

    /// What is left after one pile of `kind`, if it can be made.
    #[inline]
    fn less(&self, supply: Supply, kind: Kind) -> Option<Supply> {
        let (owner, [mine, theirs]) =
            (u8::from(self.one_pile_each) << u8::from(kind.theirs), kind.counters());
        (supply.barred & owner == 0 && (self.bounces || !kind.turned)).then_some(Supply {
            piles: supply.piles.checked_sub(1)?,
            counters: [
                supply.counters[0].checked_sub(mine)?,
                supply.counters[1].checked_sub(theirs)?,
            ],
            barred: supply.barred | owner,
        })
    }

    /// How many line-ups begin with each kind.
    fn by_first_kind(&self, supply: Supply) -> impl Iterator<Item = u128> {
        let count = move |rest| self.counts[self.slot(rest)];
        self.kinds.iter().map(move |&kind| self.less(supply, kind).map_or(0, count))
    }

    #[inline]
    fn number(&self, kind: Kind) -> usize {
        let among_owners = match kind.captives {
            0 => 2 * usize::from(kind.own - 1) + usize::from(kind.turned),
            _ => {
                2 * usize::from(self.tallest) - 1
                    + usize::from(kind.own - 1) * usize::from(self.counters)
                    + usize::from(kind.captives)
            }
        };
        usize::from(kind.theirs) * self.kinds.len() / 2 + among_owners
    }
}

/// Numbers the line-ups of each size from 0, in dictionary order of their kinds.
pub(crate) struct Ranking {
    census: Census,
    /// For each supply and kind, the line-ups that begin with an earlier kind.
    before: Vec<u64>,
    /// By [`Ranking::code`]: a kind's number, and how far back in `before` the next row then is.
    steps: Box<[(u32, u32); 1024]>,
}

/// A line-up being ranked, a pile at a time.
pub(crate) struct Walk<'a> {
    ranking: &'a Ranking,
    row: usize,
    pub rank: usize,
}

impl Walk<'_> {
    /// Takes the next pile, by its [`Ranking::code`].
    #[inline(always)]
    pub fn pile(&mut self, code: usize) {
        let (number, back) = self.ranking.steps[code % 1024];
        self.rank += self.ranking.before[self.row + number as usize] as usize;
        self.row -= back as usize;
    }
}

impl Ranking {
    pub fn new(census: Census) -> Ranking {
        let running_total =
            |total: &mut u64, count| Some(std::mem::replace(total, *total + count as u64));
        let rows =
            census.supplies().map(|supply| census.by_first_kind(supply).scan(0, running_total));
        let mut steps = Box::new([(0, 0); 1024]);
        // A slot is linear in the supply, so a kind moves it by the same wherever it can be taken.
        let all = Supply { piles: 1, counters: [census.counters; 2], barred: 0 };
        for &kind in &census.kinds {
            let Some(rest) = census.less(all, kind) else { continue };
            let back = (census.slot(all) - census.slot(rest)) * census.kinds.len();
            for homeward in [kind.turned, kind.turned || kind.captives > 0] {
                steps[Ranking::code(kind.theirs, homeward, kind.own | kind.captives << 4)] =
                    (census.number(kind) as u32, back as u32);
            }
        }
        Ranking { before: rows.flatten().collect(), steps, census }
    }

    /// A pile as a state holds it. `load` is its own counters, plus 16 for each captive.
    #[inline(always)]
    pub fn code(theirs: bool, homeward: bool, load: u8) -> usize {
        usize::from(theirs) << 9 | usize::from(homeward) << 8 | usize::from(load)
    }

    /// Begins to rank a line-up of so many piles.
    #[inline(always)]
    pub fn walk(&self, counters: [u8; 2], piles: u8) -> Walk<'_> {
        let row = self.census.slot(Supply { piles, counters, barred: 0 }) * self.census.kinds.len();
        Walk { ranking: self, row, rank: 0 }
    }

    #[inline]
    fn row(&self, supply: Supply) -> &[u64] {
        let kinds = self.census.kinds.len();
        &self.before[self.census.slot(supply) * kinds..][..kinds]
    }

    #[inline]
    pub fn rank(&self, counters: [u8; 2], lineup: &Lineup) -> usize {
        let mut walk = self.walk(counters, lineup.len as u8);
        for kind in lineup.kinds() {
            walk.pile(Ranking::code(kind.theirs, kind.turned, kind.own | kind.captives << 4));
        }
        walk.rank
    }

    pub fn unrank(&self, counters: [u8; 2], piles: u8, rank: usize) -> Lineup {
        let (mut supply, mut rank) = (Supply { piles, counters, barred: 0 }, rank as u64);
        let mut lineup = Lineup::default();
        for _ in 0..piles {
            let row = self.row(supply);
            let number = row.partition_point(|&before| before <= rank) - 1;
            rank -= row[number];
            lineup.push(self.census.kinds[number]);
            supply = self.census.less(supply, self.census.kinds[number]).unwrap_or(supply);
        }
        lineup
    }
}
