//! The best actions that a run has lately looked up. Good play meets the same positions often,
//! and telling one again costs far less than ranking its successors.

use std::{hint::black_box, sync::Arc};

use crate::{
    agent::{Memo, Question},
    error::RunError,
    game::{Action, Side},
    puluc::{
        Puluc, State,
        state::{Camp, Load},
    },
    run::with_modern_instructions,
    table::{lookup::Reads, solution::Solution},
};

/// The longest road whose positions a key holds.
const LONGEST: u8 = 16;
/// Where the last word of an entry has its action.
const ACTION: u32 = 56;

impl Solution {
    /// Sets the action of each question's slot to the best.
    pub(super) fn answer_best(
        &self,
        questions: &[Question<'_, Puluc>],
        actions: &mut [Action],
        memo: &mut Memo,
    ) -> Result<(), RunError> {
        with_modern_instructions(
            #[inline(always)]
            || self.recall(questions, actions, memo),
        )
    }

    #[inline(always)]
    fn recall(
        &self,
        questions: &[Question<'_, Puluc>],
        actions: &mut [Action],
        memo: &mut Memo,
    ) -> Result<(), RunError> {
        let mut reads = Reads::new(self);
        if self.game().road.length > LONGEST || memo.entries.is_empty() {
            for (at, question) in questions.iter().enumerate() {
                reads.ask_choices(at, question.state)?;
            }
            for (question, (action, _)) in questions.iter().zip(reads.best(questions.len())?) {
                actions[question.slot] = action;
            }
            return Ok(());
        }
        let (owner, size) = (memo.owner(Arc::as_ptr(&self.0).addr()), memo.entries.len() as u64);
        let mut keys = Vec::with_capacity(questions.len());
        for question in questions {
            let key = self.key(question.state, owner);
            keys.push((key, (((hash(key) >> 32) * size) >> 32) as usize));
        }

        // In a loop this short, the waits on memory overlap. The next finds the entries at hand.
        black_box(keys.iter().fold(0, |sum, (_, place)| sum ^ memo.entries[*place].0[0]));
        let (mut missed, mut count) = (vec![0; questions.len()], 0);
        for (at, (question, (key, place))) in questions.iter().zip(&keys).enumerate() {
            let entry = &memo.entries[*place].0;
            let last = (entry[3] ^ key[3]) << (64 - ACTION);
            actions[question.slot] = (entry[3] >> ACTION) as Action;
            missed[count] = at;
            count += usize::from((0..3).fold(last, |bits, n| bits | entry[n] ^ key[n]) != 0);
        }
        for (nth, &at) in missed[..count].iter().enumerate() {
            reads.ask_choices(nth, questions[at].state)?;
        }
        for (&at, (action, _)) in missed.iter().zip(reads.best(count)?) {
            let ([a, b, c, d], place) = keys[at];
            memo.entries[place].0 = [a, b, c, d | u64::from(action) << ACTION];
            actions[questions[at].slot] = action;
        }
        Ok(())
    }

    /// The whole of a state that waits for a choice, as its mover sees it. It is never all zeros.
    #[inline(always)]
    fn key(&self, state: &State, owner: u8) -> [u64; 4] {
        let side = state.phase.side().unwrap_or(Side::Zero);
        let [mine, theirs] = [side, side.other()].map(|side| &state.camps[side.index()]);
        let byte = |load: Load| load.own() | load.captives() << 4;
        let loads =
            |camp: &Camp| u128::from_le_bytes(std::array::from_fn(|at| byte(camp.loads[at + 1])));
        // No space holds two piles, so the enemy's loads fit between the mover's.
        let loads = loads(mine) | loads(theirs).swap_bytes() >> (8 * (LONGEST - state.road));
        let sets = mine.piles >> 1 | mine.homeward << 15 | theirs.homeward << 31;
        let turn = state.throws_left << 2 | owner << 1 | self.0.index.view(side) as u8;
        let counts = [mine.hand, mine.burnt, theirs.hand, theirs.burnt, state.throw, turn, 0, 0];
        [loads as u64, (loads >> 64) as u64, sets, u64::from_le_bytes(counts)]
    }
}

#[inline(always)]
fn hash([a, b, c, d]: [u64; 4]) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let fold = |x: u64, y: u64| {
        let product = u128::from(x ^ ODD) * u128::from(y ^ ODD.rotate_left(29));
        product as u64 ^ (product >> 64) as u64
    };
    (fold(a, c) ^ fold(d, b)).wrapping_mul(ODD)
}
