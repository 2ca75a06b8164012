//! The greedy agent in every lane.
//!
//! The lead counts the stones taken and the bulls' room: the steps and hops open to them. A move
//! changes the room only through the points that it touches. So each point is weighed once, and a
//! move's worth is a sum over its points, up to a constant.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::{
    board::{ByPoint, Points, Rules},
    links::{CELLS, HOPS, STAY, STEPS},
};
use crate::{
    game::{
        Side,
        kernel::vector::{all, ones, only},
    },
    shodra::{STONE_TAKEN, rules::STONES},
};

const WIN: i8 = i8::MAX;
const ILLEGAL: i8 = i8::MIN;

/// Takes off the list each move that is worth less than another.
#[inline(always)]
pub(super) fn keep_the_best<S: Simd>(
    board: &mut Points<S>,
    rules: &Rules<S>,
    side: Side,
    groups: Range<usize>,
) {
    let (simd, [with_stone, with_bull]) = (rules.simd, weigh(board, rules));
    let a_hop_wins = board.to_take.simd_eq(1);
    let (mut bests, mut best) = ([all(simd, ILLEGAL); STAY], all(simd, ILLEGAL));
    for group in groups.clone() {
        let mut worths = [best; 8];
        for (bit, link) in rules.links[group].iter().enumerate() {
            let worth = if side == STONES {
                // A step along a bull's line makes or spoils one hop, which the weights miscount.
                let in_line = board.bulls[link.in_line[0]] + board.bulls[link.in_line[1]];
                with_stone[link.from] - with_stone[link.to] + in_line
            } else if HOPS.contains(&group) {
                let room = with_bull[link.to] - with_bull[link.from] - with_stone[link.over];
                a_hop_wins.select(all(simd, WIN), room + STONE_TAKEN as i8)
            } else {
                with_bull[link.to] - with_bull[link.from]
            };
            let is_illegal = (board.listed[group] & (1 << bit)).simd_eq(0);
            worths[bit] = is_illegal.select(all(simd, ILLEGAL), worth);
            bests[group] = bests[group].max(worths[bit]);
        }
        let mut kept = all(simd, 0);
        for worth in worths.iter().rev() {
            kept = kept + kept + ones::<S>(worth.simd_eq(bests[group]));
        }
        board.listed[group] &= kept;
        best = best.max(bests[group]);
    }
    for group in groups {
        board.listed[group] = only::<S>(bests[group].simd_eq(best), board.listed[group]);
    }
}

/// For each point, how much more room the bulls have with a stone on it than with it empty, and
/// how much more with a bull on it.
#[inline(always)]
fn weigh<S: Simd>(board: &Points<S>, rules: &Rules<S>) -> [ByPoint<S>; 2] {
    // A truth is -1, so adding one takes away room.
    let [mut blocked, mut hopped, mut own] = [ByPoint::<S>([all(rules.simd, 0); CELLS]); 3];
    for step in rules.links[STEPS].as_flattened() {
        blocked[step.to] += board.bulls[step.from];
        own[step.from] -= board.empty[step.to];
    }
    for hop in rules.links[HOPS].as_flattened() {
        blocked[hop.to] += board.bulls[hop.from] & board.stones[hop.over];
        hopped[hop.over] -= board.bulls[hop.from] & board.empty[hop.to];
        own[hop.from] -= board.stones[hop.over] & board.empty[hop.to];
    }
    for point in 0..CELLS as u8 {
        hopped[point] += blocked[point];
        own[point] += blocked[point];
    }
    [hopped, own]
}
