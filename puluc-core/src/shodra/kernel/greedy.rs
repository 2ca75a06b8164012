//! The greedy agent in every lane.
//!
//! The lead counts the stones taken and the bulls' room: the steps and hops open to them. A move
//! changes the room only through the points that it touches. So each point is weighed once, and a
//! move's worth is a sum over its points, up to a constant.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::{
    links::{HOPS, LINKS, PLACINGS, STAY, STEPS, for_each_group},
    points::{ByPoint, Points},
};
use crate::{
    game::{
        Side,
        kernel::vector::{Each, all, ones, only},
    },
    shodra::{STONE_TAKEN, rules::STONES},
};

const ILLEGAL: i8 = i8::MIN;

/// For each move of each group.
type Worths<S> = [[Each<S>; 8]; STAY];

/// Takes off the list each move that is worth less than another.
#[inline(never)]
pub(super) fn keep_the_best<S: Simd>(
    board: &mut Points<S>,
    simd: S,
    side: Side,
    groups: Range<usize>,
) {
    simd.vectorize(
        #[inline(always)]
        || {
            let mut worths = [[all(simd, 0); 8]; STAY];
            if side == STONES {
                weigh_stones_moves(board, simd, &mut worths);
            } else {
                weigh_bulls_moves(board, simd, &mut worths);
            }
            let mut best = all(simd, ILLEGAL);
            for group in groups.clone() {
                for (bit, worth) in worths[group].iter_mut().enumerate() {
                    let is_illegal = (board.listed[group] & (1 << bit)).simd_eq(0);
                    *worth = is_illegal.select(all(simd, ILLEGAL), *worth);
                    best = best.max(*worth);
                }
            }
            for group in groups {
                let mut kept = all(simd, 0);
                for worth in worths[group].iter().rev() {
                    kept = kept + kept + ones::<S>(worth.simd_eq(best));
                }
                board.listed[group] &= kept;
            }
        },
    );
}

/// A win for the stones leaves the bulls no room, so it is among the best as it is.
#[inline(always)]
fn weigh_stones_moves<S: Simd>(board: &Points<S>, simd: S, worths: &mut Worths<S>) {
    let with_stone = with_stone(board, &with_blocker(board, simd));
    for_each_group!(group in PLACINGS => {
        for (worth, link) in worths[group].iter_mut().zip(&LINKS[group]) {
            *worth = -with_stone[link.to];
        }
    });
    for_each_group!(group in STEPS => {
        for (worth, link) in worths[group].iter_mut().zip(&LINKS[group]) {
            // A step along a bull's line makes or spoils one hop, which the weights miscount.
            let in_line = board.bulls[link.in_line[0]] + board.bulls[link.in_line[1]];
            *worth = with_stone[link.from] - with_stone[link.to] + in_line;
        }
    });
}

#[inline(always)]
fn weigh_bulls_moves<S: Simd>(board: &Points<S>, simd: S, worths: &mut Worths<S>) {
    let blocker = with_blocker(board, simd);
    let (with_stone, with_bull) = (with_stone(board, &blocker), with_bull(board, &blocker));
    let a_hop_wins = board.to_take.simd_eq(1);
    for_each_group!(group in STEPS => {
        for (worth, link) in worths[group].iter_mut().zip(&LINKS[group]) {
            *worth = with_bull[link.to] - with_bull[link.from];
        }
    });
    for_each_group!(group in HOPS => {
        for (worth, link) in worths[group].iter_mut().zip(&LINKS[group]) {
            let room = with_bull[link.to] - with_bull[link.from] - with_stone[link.over];
            *worth = only::<S>(!a_hop_wins, room) + STONE_TAKEN as i8;
        }
    });
}

/// For each point, the room that the bulls gain if it is filled: less their ways onto it.
/// A truth is -1, so adding one takes room away.
#[inline(always)]
fn with_blocker<S: Simd>(board: &Points<S>, simd: S) -> ByPoint<S> {
    let mut gain = ByPoint([all(simd, 0); 64]);
    for_each_group!(group in STEPS => {
        for step in &LINKS[group] {
            gain[step.to] += board.bulls[step.from];
        }
    });
    for_each_group!(group in HOPS => {
        for hop in &LINKS[group] {
            gain[hop.to] += board.bulls[hop.from] & board.stones[hop.over];
        }
    });
    gain
}

/// A stone is a blocker that can be hopped over.
#[inline(always)]
fn with_stone<S: Simd>(board: &Points<S>, with_blocker: &ByPoint<S>) -> ByPoint<S> {
    let mut gain = *with_blocker;
    for_each_group!(group in HOPS => {
        for hop in &LINKS[group] {
            gain[hop.over] -= board.bulls[hop.from] & board.empty[hop.to];
        }
    });
    gain
}

/// A bull is a blocker with steps and hops of its own.
#[inline(always)]
fn with_bull<S: Simd>(board: &Points<S>, with_blocker: &ByPoint<S>) -> ByPoint<S> {
    let mut gain = *with_blocker;
    for_each_group!(group in STEPS => {
        for step in &LINKS[group] {
            gain[step.from] -= board.empty[step.to];
        }
    });
    for_each_group!(group in HOPS => {
        for hop in &LINKS[group] {
            gain[hop.from] -= board.stones[hop.over] & board.empty[hop.to];
        }
    });
    gain
}
