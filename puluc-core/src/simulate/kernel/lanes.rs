//! Keeping every lane busy with a game, and counting the games that end.

use fearless_simd::prelude::*;

use super::{
    draws::{self, CornTables, Generators},
    step::{Camp, Counts, Each, Mask, Rules, ones, only},
};
use crate::{
    base::{
        bits,
        rng::{Draw, Purpose, Seed},
    },
    error::RunError,
    game::{Outcome, Side},
    puluc::Puluc,
    simulate::{job::Job, tally::Tally},
};

/// The throws between refills. They are whole turns of both sides, so that one side moves in
/// all lanes. A game that ends sooner idles until the refill.
const ROUND: usize = 4;
/// The rounds between readings of the counts, which are bytes.
const ROUNDS_IN_A_SPELL: usize = 120 / ROUND;
/// The throws that a lane is allowed at a time: more than a spell's.
const FUEL: u32 = 127;
/// One vector's step is a long chain of dependent instructions. The CPU overlaps several.
const VECTORS: usize = 2;
const MOST_LANES: usize = 64;

/// Plays games of the job until it has none left.
#[inline(always)]
pub(super) fn play<S: Simd, const N: usize>(
    simd: S,
    game: &Puluc,
    job: &Job<'_>,
    tally: &mut Tally,
) -> Result<(), RunError> {
    let (rules, corn) = (Rules::new(simd, game), CornTables::new(simd, game.corn));
    let mut queue = Queue::new(job);
    let mut vectors = [Lanes::<S, N>::new(simd, job.first.seed); VECTORS];
    let throws_per_turn = usize::from(game.throws_per_turn);
    let sides: [Side; ROUND] = std::array::from_fn(|throw| Side::BOTH[throw / throws_per_turn % 2]);
    loop {
        for _ in 0..ROUNDS_IN_A_SPELL {
            for lanes in &mut vectors {
                lanes.refill(game, &mut queue, tally);
            }
            for side in sides {
                for lanes in &mut vectors {
                    // With the side a constant, so are the addresses of its slots.
                    match side {
                        Side::Zero => lanes.step(Side::Zero, &rules, &corn),
                        Side::One => lanes.step(Side::One, &rules, &corn),
                    }
                }
            }
        }
        for lanes in &mut vectors {
            lanes.end_spell(job.max_length, tally);
        }
        if vectors.iter().all(|lanes| lanes.busy == 0) {
            return Ok(());
        }
        job.carry_on()?;
    }
}

/// One vector of games.
#[derive(Clone, Copy)]
struct Lanes<S: Simd, const N: usize> {
    camps: [Camp<S, N>; 2],
    counts: Counts<S>,
    generators: Generators<S>,
    /// The throws that each game may still play. At the cap on length it runs out.
    fuel: Each<S>,
    /// All the fuel that each game has been given, so its length is this less `fuel`.
    fuelled: [u32; MOST_LANES],
    indices: [u64; MOST_LANES],
    seed: u64,
    /// A bit for each lane whose game has not been counted.
    busy: u64,
}

impl<S: Simd, const N: usize> Lanes<S, N> {
    #[inline(always)]
    fn new(simd: S, seed: u64) -> Self {
        let zero = Each::<S>::splat(simd, 0);
        Lanes {
            camps: [Camp { at: [zero; N], load: [zero; N], hand: zero, left: zero }; 2],
            counts: Counts { catches: zero, freed: zero, burnt: zero, passes: zero },
            generators: Generators::new(simd),
            fuel: zero,
            fuelled: [0; MOST_LANES],
            indices: [0; MOST_LANES],
            seed,
            busy: 0,
        }
    }

    /// The lanes whose game is over, or at the cap, or which have none.
    #[inline(always)]
    fn idle(&self) -> Mask<S> {
        self.fuel.min(self.camps[0].left).min(self.camps[1].left).simd_eq(0)
    }

    #[inline(always)]
    fn length(&self, lane: usize) -> u32 {
        self.fuelled[lane] - self.fuel[lane] as u32
    }

    #[inline(never)]
    #[cold]
    fn settle(&self, lane: usize, purpose: Purpose, lead: u16, bound: u32) -> u32 {
        let seed = Seed::new(self.seed, self.indices[lane]);
        Draw { seed, purpose, number: self.length(lane), lead }.below(bound)
    }

    /// Throws and plays once for `side` in every lane that is not idle.
    #[inline(always)]
    fn step(&mut self, side: Side, rules: &Rules<S>, corn: &CornTables<S>) {
        let (for_throw, for_choice) = self.generators.leads();
        let settle = |lane, purpose, lead, bound| self.settle(lane, purpose, lead, bound);
        let moves = rules.moves(&self.camps[side.index()], corn.throws(for_throw, settle));
        let last = moves.count - 1;
        let choice = if N == 1 {
            last
        } else {
            draws::below::<S>(for_choice, moves.count, settle).min(last)
        };

        let idle = self.idle();
        self.counts.passes += ones::<S>(!idle & last.simd_lt(0));
        self.fuel -= ones::<S>(!idle);
        let [zero, one] = &mut self.camps;
        let camps = if side == Side::Zero { [zero, one] } else { [one, zero] };
        rules.play(side, camps, &moves, choice | idle.to_vector(), &mut self.counts);
    }

    /// Counts the games that have ended, and starts new ones in their lanes.
    #[inline(always)]
    fn refill(&mut self, game: &Puluc, queue: &mut Queue<'_>, tally: &mut Tally) {
        let idle = self.idle().to_bitmask();
        let ended = idle & self.busy;
        let [zero_out, one_out] = [
            self.camps[0].left.simd_eq(0).to_bitmask(),
            self.camps[1].left.simd_eq(0).to_bitmask(),
        ];
        tally.outcome(Some(Outcome::Win(Side::Zero)), (ended & !zero_out & one_out).count_ones());
        tally.outcome(Some(Outcome::Win(Side::One)), (ended & zero_out & !one_out).count_ones());
        tally.outcome(Some(Outcome::Draw), (ended & zero_out & one_out).count_ones());
        tally.outcome(None, (ended & !zero_out & !one_out).count_ones());

        let fuel = FUEL.min(queue.job.max_length);
        let mut started = 0;
        for lane in bits(idle).map(|lane| usize::from(lane) % Each::<S>::LEN) {
            if ended >> lane & 1 == 1 {
                tally.length(self.length(lane));
            }
            if let Some((index, state)) = queue.pop() {
                self.generators.start(lane, state);
                (self.indices[lane], self.fuelled[lane]) = (index, fuel);
                started |= 1 << lane;
            }
        }
        self.busy = !idle & self.busy | started;

        let simd = self.fuel.token();
        let fresh = Mask::<S>::from_bitmask(simd, started);
        let counters = Each::<S>::splat(simd, game.counters as i8);
        self.fuel = fresh.select(Each::<S>::splat(simd, fuel as i8), self.fuel);
        for camp in &mut self.camps {
            camp.hand = fresh.select(counters, camp.hand);
            camp.left = fresh.select(counters, camp.left);
            for at in &mut camp.at {
                *at = only::<S>(!fresh, *at);
            }
        }
    }

    /// Reads the counts before they can overflow, and tops up the fuel.
    #[inline(always)]
    fn end_spell(&mut self, max_length: u32, tally: &mut Tally) {
        tally.sums.catches += take_sum::<S>(&mut self.counts.catches);
        tally.sums.freed += take_sum::<S>(&mut self.counts.freed);
        tally.sums.burnt += take_sum::<S>(&mut self.counts.burnt);
        tally.sums.passes += take_sum::<S>(&mut self.counts.passes);
        for (fuel, fuelled) in self.fuel.as_mut_slice().iter_mut().zip(&mut self.fuelled) {
            let more = (FUEL - *fuel as u32).min(max_length - *fuelled);
            *fuel += more as i8;
            *fuelled += more;
        }
    }
}

#[inline(always)]
fn take_sum<S: Simd>(counts: &mut Each<S>) -> u64 {
    let sum: u32 = counts.as_slice().iter().map(|&count| u32::from(count as u8)).sum();
    *counts &= 0;
    sum.into()
}

/// Games that wait for a lane. Their generators are started many at a time, which vectorises.
struct Queue<'a> {
    job: &'a Job<'a>,
    first_index: u64,
    states: [[u32; Queue::SIZE]; 4],
    waiting: std::ops::Range<usize>,
    is_last: bool,
}

impl<'a> Queue<'a> {
    const SIZE: usize = 512;

    fn new(job: &'a Job<'a>) -> Self {
        Queue { job, first_index: 0, states: [[0; Queue::SIZE]; 4], waiting: 0..0, is_last: false }
    }

    /// The next game's index, and its generator's state.
    #[inline(always)]
    fn pop(&mut self) -> Option<(u64, [u32; 4])> {
        if self.waiting.is_empty() && !self.is_last {
            self.claim();
        }
        let at = self.waiting.next()? % Queue::SIZE;
        let [a, b, c, d] = &self.states;
        Some((self.first_index + at as u64, [a[at], b[at], c[at], d[at]]))
    }

    #[inline(always)]
    fn claim(&mut self) {
        let (first, count) = self.job.claim(Queue::SIZE as u64);
        (self.first_index, self.waiting, self.is_last) =
            (first.index, 0..count as usize, count == 0);
        let [a, b, c, d] = &mut self.states;
        for at in 0..Queue::SIZE {
            let seed = Seed { index: first.index.wrapping_add(at as u64), ..first };
            [a[at], b[at], c[at], d[at]] = seed.block(Purpose::Start, 0);
        }
    }
}
