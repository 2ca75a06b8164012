//! Monte Carlo tree search with chance nodes.

use alloc::{vec, vec::Vec};

use super::{Agent, Context, decision};
use crate::{
    base::rng::Xoshiro,
    error::RunError,
    game::{Action, Actions, Game, Legal, Phase, Side, advance},
    run::within,
};

/// Grows a tree by one node for each simulation, and plays the action that it visited most.
///
/// It descends choices by UCB1 and throws by their weights. A new node's value is four parts
/// [`Game::estimate`] to one part random play, which goes to the end or for 200 choices. Random
/// play alone is so noisy that it gave away twice the value in Puluc.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mcts {
    nodes: u64,
}

const EXPLORATION: f64 = 0.15;
const ROLLOUT_SHARE: f64 = 0.2;
const ROLLOUT: u32 = 200;

impl Mcts {
    /// The budget of the name `mcts`.
    pub const DEFAULT_NODES: u64 = 1_000;
    /// The largest budget. A tree of this size takes 1.2 GB.
    pub const MAX_NODES: u64 = 50_000_000;

    /// A search of `nodes` simulations for each choice.
    pub fn new(nodes: u64) -> Result<Mcts, RunError> {
        within("nodes", nodes, 1, Self::MAX_NODES).map(|()| Mcts { nodes })
    }

    /// The budget for each choice.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }
}

impl<G: Game> Agent<G> for Mcts {
    fn choose(
        &self,
        game: &G,
        state: &G::State,
        context: &Context<'_>,
    ) -> Result<Action, RunError> {
        let (side, choices) = decision(game, state)?;
        if choices.len() == 1 {
            return context.pick(choices);
        }
        let rng = context.draw.generator();
        let mut tree = Tree { game, rng, nodes: vec![Node::default()], path: Vec::new() };
        for done in 0..self.nodes {
            if done % 256 == 255 {
                context.carry_on(done, self.nodes)?;
            }
            tree.simulate(state.clone());
        }
        let merit = |&child: &usize| (tree.nodes[child].visits, tree.nodes[child].mean(side));
        let best = tree.children(0).reduce(|a, b| if merit(&b) > merit(&a) { b } else { a });
        best.map_or_else(|| context.pick(choices), |child| Ok(tree.nodes[child].action))
    }
}

/// Nodes link by position in the tree's list. 0 is the root, so as a link it means none.
#[derive(Clone, Copy, Default)]
struct Node {
    /// The sum of side 0's scores.
    total: f64,
    visits: u32,
    first_child: u32,
    sibling: u32,
    action: Action,
}

impl Node {
    fn mean(&self, side: Side) -> f64 {
        let mean = self.total / f64::from(self.visits);
        if side == Side::Zero { mean } else { 1.0 - mean }
    }
}

struct Tree<'a, G: Game> {
    game: &'a G,
    rng: Xoshiro,
    nodes: Vec<Node>,
    path: Vec<usize>,
}

impl<G: Game> Tree<'_, G> {
    fn children(&self, parent: usize) -> impl Iterator<Item = usize> {
        let link = |to: u32| (to != 0).then_some(to as usize);
        let first = link(self.nodes[parent].first_child);
        core::iter::successors(first, move |&child| link(self.nodes[child].sibling))
    }

    fn simulate(&mut self, mut state: G::State) {
        self.path.clear();
        self.path.push(0);
        let mut at = 0;
        while at == 0 || self.nodes[at].visits > 0 {
            let action = match self.game.phase(&state) {
                Phase::Over(_) => break,
                Phase::Throw(_) => self.throw(),
                Phase::Choice(side) => self.select(at, side, self.game.choices(&state)),
            };
            advance(self.game, &mut state, Legal(action));
            at = self.child(at, action);
            self.path.push(at);
        }
        let score =
            (1.0 - ROLLOUT_SHARE) * self.judge(&state) + ROLLOUT_SHARE * self.roll_out(state);
        for &at in &self.path {
            self.nodes[at].visits += 1;
            self.nodes[at].total += score;
        }
    }

    /// An action not yet tried, or else the one with the highest upper bound.
    fn select(&mut self, parent: usize, side: Side, choices: Actions) -> Action {
        if self.children(parent).count() < choices.len() {
            let tried: Actions =
                self.children(parent).map(|child| self.nodes[child].action).collect();
            return self.pick(choices.iter().filter(|&action| !tried.contains(action)).collect());
        }
        let reach = EXPLORATION * EXPLORATION * log(self.nodes[parent].visits);
        let (mut best, mut best_bound) = (0, f64::NEG_INFINITY);
        for node in self.children(parent).map(|child| &self.nodes[child]) {
            let bound = node.mean(side) + (reach / f64::from(node.visits)).sqrt();
            if bound > best_bound {
                (best, best_bound) = (node.action, bound);
            }
        }
        best
    }

    /// The child for `action`, which is added if it is new.
    fn child(&mut self, parent: usize, action: Action) -> usize {
        let known = self.children(parent).find(|&child| self.nodes[child].action == action);
        known.unwrap_or_else(|| {
            let child = self.nodes.len();
            let sibling = core::mem::replace(&mut self.nodes[parent].first_child, child as u32);
            self.nodes.push(Node { action, sibling, ..Node::default() });
            child
        })
    }

    /// Side 0's score after random play.
    fn roll_out(&mut self, mut state: G::State) -> f64 {
        for _ in 0..ROLLOUT {
            while self.game.phase(&state).is_chance() {
                self.game.apply_throw(&mut state, Legal(self.throw()));
            }
            let action = match self.game.phase(&state) {
                Phase::Over(_) => break,
                _ => self.pick(self.game.choices(&state)),
            };
            self.game.apply_choice(&mut state, Legal(action), &mut |_| {});
        }
        self.judge(&state)
    }

    /// Side 0's score, or a guess at it.
    fn judge(&self, state: &G::State) -> f64 {
        let outcome = self.game.phase(state).outcome();
        outcome.map_or_else(|| self.game.estimate(state), |outcome| outcome.score(Side::Zero))
    }

    #[inline]
    fn throw(&mut self) -> Action {
        self.game.corn().map_or(0, |corn| corn.throw(self.rng.below(corn.total_weight())).into())
    }

    #[inline]
    fn pick(&mut self, actions: Actions) -> Action {
        actions.get(self.rng.below(actions.len() as u32) as usize).unwrap_or_default()
    }
}

/// The natural logarithm, straight between powers of two. `ln` rounds differently from one
/// platform to the next, which would change the games that a seed gives.
fn log(visits: u32) -> f64 {
    let twos = visits.max(1).ilog2();
    (f64::from(twos) + f64::from(visits) / f64::from(1u32 << twos) - 1.0) * core::f64::consts::LN_2
}
