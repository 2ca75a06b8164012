//! Trains the network that judges positions of Bouge Shodra, by self-play.
//!
//! `cargo run --release --example train_shodra -- player|stones|bulls ROUNDS WEIGHTS [RATE [TAKE..]]`
//!
//! It goes on from the file `WEIGHTS` if there is one, and saves to it as it goes. Most games draw
//! their `stones_to_take` from the numbers `TAKE`. `docs/proofs.md` names the library's three
//! networks, and `puluc-core/src/shodra/network.rs` gives their layout.

use std::{array::from_fn, env, error::Error, fs, iter, ops::Range};

use puluc_core::{BougeShodra, Game, Phase, Side, rand_core::Rng, shodra::State, study::Board};
use rand_xoshiro::{Xoshiro256PlusPlus, rand_core::SeedableRng};

const NARROW: usize = 16;
const VIEW: usize = 70;
const HAND: usize = 22 * VIEW;
const TAKEN: usize = HAND + 17;
const MARGIN: usize = TAKEN + 25;
/// Four heads follow these rows. Each has `WIDE` rows of weights, then biases, outputs and a constant.
const ROWS: usize = MARGIN + 7;

/// The cost at which the network's output is one half.
const HALFWAY: f32 = 32.0;
/// What each turn of the opponent adds to the cost, so that the winner makes progress.
const TURN: f32 = 0.5;
/// How much of a later surprise is passed back to the position before.
const TRACE: f32 = 0.85;
const ROUND: usize = 1 << 15;
const SURPRISES: usize = 100_000;
const BATCH: usize = 1024;

type Random = Xoshiro256PlusPlus;

type Start = (BougeShodra, State);

/// What a network learns: how hard a win is for `winner`, mostly with these stones to take.
struct Aim {
    winner: Side,
    to_take: Vec<u8>,
}

/// A position, and what the network should give for it.
type Sample = (BougeShodra, State, f32);

fn uniform(random: &mut Random) -> f32 {
    (random.next_u32() >> 8) as f32 / (1 << 24) as f32
}

fn below(random: &mut Random, count: usize) -> usize {
    random.next_u32() as usize % count
}

fn cost(output: f32) -> f32 {
    HALFWAY * output / (1.0 - output).max(0.01)
}

fn output(cost: f32) -> f32 {
    cost / (cost + HALFWAY)
}

fn mirror(points: u64) -> u64 {
    let (outer, inner) = (0x3f, 0x7f << 6);
    let left = (points & outer) << 29 | (points & inner) << 16;
    left | points & 0x1ff << 13 | points >> 16 & inner | points >> 29
}

/// A position as one of the bulls sees it.
struct View {
    /// The rows of the other bull and of the counts.
    fixed: [usize; 4],
    /// The row of the first point, if it were empty.
    first: usize,
    empty: u64,
}

impl View {
    #[inline(always)]
    fn new(game: &BougeShodra, state: &State, which: usize) -> View {
        let [bulls, stones] = game.occupied(state);
        let bull = [bulls & bulls.wrapping_neg(), bulls & (bulls - 1)][which];
        let seen = |points| if bull >> 22 == 0 { points } else { mirror(points) };
        let (first, taken) = (VIEW * seen(bull).trailing_zeros() as usize, state.stones_taken());
        let fixed = [
            first + 35 + seen(bulls ^ bull).trailing_zeros() as usize,
            HAND + usize::from(state.stones_in_hand()),
            TAKEN + usize::from(taken),
            MARGIN + usize::from(game.stones_to_take() - taken).min(6),
        ];
        View { fixed, first, empty: seen(!(bulls | stones) & ((1 << 35) - 1)) }
    }

    #[inline(always)]
    fn rows(&self, mut points: u64) -> impl Iterator<Item = usize> {
        iter::from_fn(move || {
            let row = (points != 0).then(|| self.first + points.trailing_zeros() as usize);
            points &= points.wrapping_sub(1);
            row
        })
    }
}

#[inline(always)]
fn add<const N: usize>(to: &mut [f32; N], from: &[f32; N], times: f32) {
    let (mut sum, from) = (*to, *from);
    for at in 0..N {
        sum[at] += times * from[at];
    }
    *to = sum;
}

#[inline(always)]
fn dot(a: &[f32; NARROW], b: &[f32; NARROW]) -> f32 {
    let mut sums = [0.0; 4];
    for at in 0..NARROW {
        sums[at % 4] += a[at] * b[at];
    }
    (sums[0] + sums[2]) + (sums[1] + sums[3])
}

/// What each layer gave for the last position. The next often differs from it in a few rows.
struct Pass<'a, const WIDE: usize> {
    weights: &'a [f32],
    views: [View; 2],
    bulls: [[f32; WIDE]; 2],
    wide: [f32; WIDE],
    head: usize,
    narrow: [f32; NARROW],
}

impl<'a, const WIDE: usize> Pass<'a, WIDE> {
    const HEAD: usize = (WIDE + 3) * NARROW;

    /// Where a head's weights are.
    fn place(head: usize) -> Range<usize> {
        ROWS * WIDE + head * Self::HEAD..ROWS * WIDE + (head + 1) * Self::HEAD
    }

    /// Each head's weights by the unit that they lead to, which is the quick order for going back.
    fn columns(&self) -> [[[f32; WIDE]; NARROW]; 4] {
        from_fn(|head| {
            let layer = &self.weights[Self::place(head)];
            from_fn(|unit| from_fn(|at| layer[at * NARROW + unit]))
        })
    }

    fn new(weights: &'a [f32]) -> Self {
        let views = [0, 1].map(|_| View { fixed: [0; 4], first: usize::MAX, empty: 0 });
        let (bulls, wide) = ([[0.0; WIDE]; 2], [0.0; WIDE]);
        Pass { weights, views, bulls, wide, head: 0, narrow: [0.0; NARROW] }
    }

    fn forward(&mut self, game: &BougeShodra, state: &State) -> f32 {
        let (rows, _) = self.weights.as_chunks::<WIDE>();
        for which in 0..2 {
            let (view, old) = (View::new(game, state, which), &self.views[which]);
            let (mut sums, mut before) = (self.bulls[which], old.empty);
            if view.first != old.first {
                (sums, before) = ([0.0; WIDE], 0);
                for row in view.fixed {
                    add(&mut sums, &rows[row], 1.0);
                }
            } else if view.fixed != old.fixed {
                for (new, old) in view.fixed.into_iter().zip(old.fixed).filter(|it| it.0 != it.1) {
                    add(&mut sums, &rows[new], 1.0);
                    add(&mut sums, &rows[old], -1.0);
                }
            }
            for row in view.rows(view.empty & !before) {
                add(&mut sums, &rows[row], 1.0);
            }
            for row in view.rows(before & !view.empty) {
                add(&mut sums, &rows[row], -1.0);
            }
            (self.views[which], self.bulls[which]) = (view, sums);
        }
        for at in 0..WIDE {
            self.wide[at] = self.bulls[0][at].max(0.0) + self.bulls[1][at].max(0.0);
        }
        let mover = game.phase(state).side().map_or(0, Side::index);
        self.head = 2 * usize::from(state.stones_in_hand() > 0) + mover;
        let (layer, _) = self.weights[Self::place(self.head)].as_chunks::<NARROW>();
        let mut sums = [layer[WIDE], [0.0; NARROW], [0.0; NARROW], [0.0; NARROW]];
        for (at, (weights, &unit)) in layer.iter().zip(&self.wide).enumerate() {
            add(&mut sums[at % 4], weights, unit);
        }
        for (at, unit) in self.narrow.iter_mut().enumerate() {
            *unit = (sums[0][at] + sums[1][at] + sums[2][at] + sums[3][at]).max(0.0);
        }
        (dot(&self.narrow, &layer[WIDE + 1]) + layer[WIDE + 2][0]) / 8.0
    }
}

/// Adds one sample's gradient to `slopes`, and returns its error.
fn backward<const WIDE: usize>(
    pass: &mut Pass<'_, WIDE>,
    columns: &[[[f32; WIDE]; NARROW]; 4],
    slopes: &mut [f32],
    (game, state, target): &Sample,
) -> f32 {
    let output = pass.forward(game, state);
    // Past 1 is as good as 1, and a wild target counts no more than a large one.
    let error = if output > 1.0 && *target > 0.98 { 0.0 } else { output - target };
    let error = error.clamp(-0.1, 0.1);
    let (layer, _) = pass.weights[Pass::<WIDE>::place(pass.head)].as_chunks::<NARROW>();
    let (changes, _) = slopes[Pass::<WIDE>::place(pass.head)].as_chunks_mut::<NARROW>();
    let back = passed(&pass.narrow, &layer[WIDE + 1], error);
    add(&mut changes[WIDE], &back, 1.0);
    add(&mut changes[WIDE + 1], &pass.narrow, error);
    changes[WIDE + 2][0] += error;
    for (change, &unit) in changes.iter_mut().zip(&pass.wide) {
        add(change, &back, unit);
    }
    let mut wide = [0.0; WIDE];
    for (column, slope) in columns[pass.head].iter().zip(back) {
        add(&mut wide, column, slope);
    }
    let (rows, _) = slopes.as_chunks_mut::<WIDE>();
    for (view, units) in pass.views.iter().zip(&pass.bulls) {
        let back = passed(units, &wide, 1.0);
        for row in view.fixed.into_iter().chain(view.rows(view.empty)) {
            add(&mut rows[row], &back, 1.0);
        }
    }
    error
}

/// The part of a gradient that gets back through those `units` that are on.
#[inline(always)]
fn passed<const N: usize>(units: &[f32; N], slopes: &[f32; N], times: f32) -> [f32; N] {
    let mut back = *slopes;
    for at in 0..N {
        back[at] *= if units[at] > 0.0 { times } else { 0.0 };
    }
    back
}

/// The cost of `state` by one move's lookahead. `next` is left with each successor and its cost.
fn look<const WIDE: usize>(
    weights: &[f32],
    winner: Side,
    game: &BougeShodra,
    state: &State,
    next: &mut Vec<(State, f32)>,
) -> f32 {
    let mut pass = Pass::<WIDE>::new(weights);
    next.clear();
    for after in game.choices(state).iter().filter_map(|action| game.after(state, action).ok()) {
        let output = match game.phase(&after).outcome() {
            Some(outcome) => outcome.score(winner.other()) as f32,
            None => pass.forward(game, &after).clamp(0.01, 0.98),
        };
        next.push((after, cost(output)));
    }
    let costs = next.iter().map(|next| next.1);
    if game.phase(state) == Phase::Choice(winner) {
        return costs.fold(f32::MAX, f32::min);
    }
    let most = costs.clone().fold(0.0, f32::max);
    TURN + most + costs.map(|cost| (cost - most).exp()).sum::<f32>().ln()
}

/// A game's start: often a position that turned out harder than it looked. With it is a cap on length.
fn start(aim: &Aim, random: &mut Random, surprises: &mut Vec<Start>) -> (Start, usize) {
    if surprises.len() > 1000 && below(random, 3) > 0 {
        return (surprises.swap_remove(below(random, surprises.len())), 40);
    }
    let first = if below(random, 8) == 0 { Side::One } else { Side::Zero };
    let usual = aim.to_take[below(random, aim.to_take.len())];
    let to_take = if below(random, 8) == 0 { 2 + below(random, 7) as u8 } else { usual };
    let rules = BougeShodra::default().builder().first(first).stones_to_take(to_take);
    let game = rules.build().expect("`main` has tried these options");
    ((game, game.initial_state()), 120)
}

/// Plays one game, and adds its positions to `samples`. Says whether the aim was met.
fn play<const WIDE: usize>(
    weights: &[f32],
    aim: &Aim,
    random: &mut Random,
    samples: &mut Vec<Sample>,
    surprises: &mut Vec<Start>,
) -> bool {
    let ((game, mut state), longest) = start(aim, random, surprises);
    // Each such pair is for the opponent, and then for the winner.
    let slips = [[0.02, 0.05, 0.2][below(random, 3)], [0.0, 0.0, 0.01, 0.06][below(random, 4)]];
    let plays_on = below(random, 30) == 0;
    let (mut next, mut line, mut hopeless) = (Vec::new(), Vec::new(), 0);
    while let Phase::Choice(side) = game.phase(&state)
        && line.len() < longest
        && (hopeless < 8 || plays_on)
    {
        let value = look::<WIDE>(weights, aim.winner, &game, &state, &mut next);
        hopeless += usize::from(value > 2.0 * HALFWAY);
        let role = usize::from(side == aim.winner);
        let (any, sign) = (next[below(random, next.len())], [1.0, -1.0][role]);
        let mut chosen = (f32::MIN, any);
        if uniform(random) >= slips[role] {
            for &next in &next {
                let noise = [0.15, 0.04][role] * uniform(random);
                let liking = sign * next.1 * (1.0 + noise);
                chosen = if liking > chosen.0 { (liking, next) } else { chosen };
            }
        }
        let (after, expected) = chosen.1;
        // A surprise after a poor move says little about the position before it.
        let regret = (output(value - [TURN, 0.0][role]) - output(expected)).abs();
        line.push((state, output(value), output(expected), TRACE * (1.0 - 30.0 * regret).max(0.0)));
        // A search also meets the positions that good play avoids.
        if side == aim.winner && !game.phase(&any.0).is_over() {
            samples.push((
                game,
                any.0,
                output(look::<WIDE>(weights, aim.winner, &game, &any.0, &mut next)),
            ));
        }
        state = after;
    }
    let mut later = None;
    for (state, value, expected, trace) in line.into_iter().rev() {
        let target = (value + trace * later.map_or(0.0, |later| later - expected)).clamp(0.0, 1.0);
        samples.push((game, state, target));
        later = Some(target);
        if cost(value) < HALFWAY && cost(target) > cost(value) + 4.0 && below(random, 4) == 0 {
            if surprises.len() == SURPRISES {
                surprises.swap_remove(below(random, SURPRISES));
            }
            surprises.push((game, state));
        }
    }
    game.phase(&state).outcome().is_some_and(|outcome| outcome.score(aim.winner) == 1.0)
}

/// Kingma and Ba's optimiser.
struct Adam {
    means: Vec<f32>,
    squares: Vec<f32>,
}

impl Adam {
    fn new(size: usize) -> Adam {
        Adam { means: vec![0.0; size], squares: vec![1e-2; size] }
    }

    fn turn_into_steps(&mut self, slopes: &mut [f32]) {
        for ((slope, mean), square) in slopes.iter_mut().zip(&mut self.means).zip(&mut self.squares)
        {
            // The small constants keep these from the slow subnormal numbers.
            *mean += 0.1 * (*slope + 1e-20 - *mean);
            *square += 0.002 * (*slope * *slope + 1e-8 - *square);
            *slope = *mean / square.sqrt();
        }
    }
}

fn to_bytes<const WIDE: usize>(weights: &[f32]) -> Vec<u8> {
    let (rows, heads) = weights.split_at(ROWS * WIDE);
    let rows = rows.iter().map(|it| ((it * 64.0).round() as i8).cast_unsigned());
    rows.chain(heads.iter().flat_map(|it| ((it * 1024.0).round() as i16).to_le_bytes())).collect()
}

fn from_bytes<const WIDE: usize>(bytes: &[u8]) -> Vec<f32> {
    let (rows, heads) = bytes.split_at((ROWS * WIDE).min(bytes.len()));
    let heads = heads.as_chunks().0.iter().map(|&it| f32::from(i16::from_le_bytes(it)) / 1024.0);
    rows.iter().map(|it| f32::from(it.cast_signed()) / 64.0).chain(heads).collect()
}

fn train<const WIDE: usize>(
    aim: &Aim,
    rounds: u32,
    path: &str,
    rate: f32,
) -> Result<(), Box<dyn Error>> {
    let size = ROWS * WIDE + 4 * Pass::<WIDE>::HEAD;
    let mut random = Random::seed_from_u64(rounds.into());
    let initial: Vec<f32> = if fs::exists(path)? {
        from_bytes::<WIDE>(&fs::read(path)?)
    } else {
        let spread = |at| if at < ROWS * WIDE { 0.2 } else { 0.5 };
        (0..size).map(|at| spread(at) * (uniform(&mut random) - 0.45)).collect()
    };
    if initial.len() != size {
        return Err(format!("{path} does not hold {size} weights").into());
    }

    // Rows that begin on a cache line are quicker to add.
    let mut room = vec![0.0; 2 * size + 16];
    let skip = room.as_ptr().align_offset(64).min(16);
    let (weights, slopes) = room[skip..][..2 * size].split_at_mut(size);
    weights.copy_from_slice(&initial);
    let (mut adam, mut common) = (Adam::new(size), Adam::new(VIEW * WIDE));
    let (mut games, mut wins, mut errors) = (0, 0, 0.0);
    let mut surprises = Vec::new();
    for round in 1..=rounds {
        let mut samples = Vec::new();
        while samples.len() < ROUND {
            wins +=
                u32::from(play::<WIDE>(weights, aim, &mut random, &mut samples, &mut surprises));
            games += 1;
        }
        for last in 1..samples.len() {
            samples.swap(last, below(&mut random, last + 1));
        }
        let rate = rate * (1.01 - round as f32 / rounds as f32);
        for batch in samples.chunks_exact(BATCH) {
            let mut pass = Pass::<WIDE>::new(weights);
            let columns = pass.columns();
            for sample in batch {
                errors += backward(&mut pass, &columns, slopes, sample).abs();
            }
            // Much is true wherever a bull stands, so each view also learns from all the others.
            let mut shared = [[0.0; WIDE]; VIEW];
            for (at, row) in slopes.as_chunks().0[..HAND].iter().enumerate() {
                add(&mut shared[at % VIEW], row, 1.0);
            }
            common.turn_into_steps(shared.as_flattened_mut());
            adam.turn_into_steps(slopes);
            for (at, row) in slopes.as_chunks_mut().0[..HAND].iter_mut().enumerate() {
                add(row, &shared[at % VIEW], 0.5);
            }
            for (weight, step) in weights.iter_mut().zip(&mut *slopes) {
                (*weight, *step) = ((*weight - rate * *step).clamp(-1.98, 1.98), 0.0);
            }
        }
        if round % 100 == 0 || round == rounds {
            let partial = format!("{path}.partial");
            fs::write(&partial, to_bytes::<WIDE>(weights))?;
            fs::rename(partial, path)?;
            let mut starts = Vec::new();
            for &to_take in &aim.to_take {
                let game = BougeShodra::default().builder().stones_to_take(to_take).build()?;
                let state = game.initial_state();
                starts.push(look::<WIDE>(weights, aim.winner, &game, &state, &mut Vec::new()));
            }
            let (won, error) = (100 * wins / games, errors / (100 * ROUND) as f32);
            println!("round {round}: won {won}%, error {error:.4}, first costs {starts:.1?}");
            (games, wins, errors) = (0, 0, 0.0);
        }
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = env::args().skip(1).collect();
    let [network, rounds, path, rest @ ..] = &args[..] else {
        return Err("give player, stones or bulls, then ROUNDS and WEIGHTS".into());
    };
    let (rounds, rate) = (rounds.parse()?, rest.first().map_or(Ok(2e-3), |it| it.parse())?);
    let mut to_take = Vec::new();
    for number in rest.iter().skip(1) {
        let rules = BougeShodra::default().builder().stones_to_take(number.parse()?);
        to_take.push(rules.build()?.stones_to_take());
    }
    let aim = |winner, usual| Aim {
        winner,
        to_take: if to_take.is_empty() { vec![usual] } else { to_take },
    };
    match network.as_str() {
        "player" => train::<32>(&aim(Side::One, 24), rounds, path, rate),
        "stones" => train::<128>(&aim(Side::One, 24), rounds, path, rate),
        "bulls" => train::<128>(&aim(Side::Zero, 6), rounds, path, rate),
        other => Err(format!("the network is player, stones or bulls, not {other}").into()),
    }
}
