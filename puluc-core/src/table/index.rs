//! A dense number for every position, as one side sees it.
//!
//! Positions are grouped by the counters left and the number of piles. In a group they go by
//! line-up and then by placement, so that all the placements of one line-up are one block.

use super::{
    lineup::{Census, Lineup, Ranking},
    placement::Spaces,
};
use crate::{
    base::bits,
    game::{Game, Phase, Side},
    puluc::{Puluc, State, state::Load},
};

/// What a table tells apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Detail {
    /// Side 0 from side 1. Without it one view serves both, as mirror images.
    pub sides: bool,
    /// Burnt counters from eaten ones. The rules never care, but an agent may.
    pub burnt: bool,
}

/// The counters in the game, and those burnt: the viewer's, then the enemy's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Layer {
    pub alive: [u8; 2],
    pub burnt: [u8; 2],
}

impl Layer {
    pub fn mirrored(self) -> Layer {
        let Layer { alive: [a, b], burnt: [x, y] } = self;
        Layer { alive: [b, a], burnt: [y, x] }
    }
}

/// The shape of an index, which is cheap to work out however large the index would be.
pub(crate) struct Plan {
    pub game: Puluc,
    pub detail: Detail,
    pub spaces: Spaces,
    pub census: Census,
}

impl Plan {
    /// Keeps no more of `detail` than the rules make room for, and no less than they need.
    pub fn new(game: &Puluc, detail: Detail) -> Plan {
        let spaces = Spaces::new(game);
        let sides = detail.sides || !spaces.is_symmetric();
        let detail = Detail { sides, burnt: detail.burnt && game.road.fires != 0 };
        Plan { game: *game, detail, census: Census::new(game, spaces.count()), spaces }
    }

    pub fn views(&self) -> usize {
        1 + usize::from(self.detail.sides)
    }

    /// Each layer with each number of piles, in the order of the index.
    fn groups(&self) -> impl Iterator<Item = (Layer, u8)> + use<> {
        let (all, most_piles, split) =
            (self.game.counters, self.census.most_piles, self.detail.burnt);
        let pairs = |least: u8, [a, b]: [u8; 2]| {
            (least..=a).flat_map(move |a| (least..=b).map(move |b| [a, b]))
        };
        let layers = pairs(1, [all; 2]).flat_map(move |alive| {
            let most_burnt = alive.map(|alive| if split { all - alive } else { 0 });
            pairs(0, most_burnt).map(move |burnt| Layer { alive, burnt })
        });
        layers.flat_map(move |layer| (0..=most_piles).map(move |piles| (layer, piles)))
    }

    /// The line-ups and the positions of one view.
    pub fn totals(&self) -> (u128, u128) {
        self.groups().fold((0, 0), |(lineups, positions), (layer, piles)| {
            let count = self.census.count(layer.alive, piles);
            (lineups + count, positions + count * self.spaces.width(piles) as u128)
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Group {
    pub layer: Layer,
    pub piles: u8,
    pub lineups: usize,
    /// The placements of each line-up.
    pub width: usize,
    /// The positions and the blocks before it.
    start: usize,
    pub first_block: usize,
}

/// All the placements of one line-up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Block {
    pub layer: Layer,
    pub lineup: Lineup,
    /// The number of its first position.
    pub start: usize,
    pub width: usize,
}

pub(crate) struct Index {
    pub game: Puluc,
    pub detail: Detail,
    pub spaces: Spaces,
    pub most_piles: u8,
    /// The positions of one view.
    pub positions: usize,
    pub groups: Vec<Group>,
    ranking: Ranking,
    /// The first group of each layer.
    first_groups: Vec<u32>,
}

impl Index {
    pub fn new(plan: Plan) -> Index {
        let (mut groups, mut positions, mut first_block) = (Vec::new(), 0, 0);
        let mut first_groups = vec![0; if plan.detail.burnt { 1 << 16 } else { 1 << 8 }];
        for (layer, piles) in plan.groups() {
            if piles == 0 {
                first_groups[layer_key(layer)] = groups.len() as u32;
            }
            let (lineups, width) =
                (plan.census.count(layer.alive, piles) as usize, plan.spaces.width(piles));
            groups.push(Group { layer, piles, lineups, width, start: positions, first_block });
            first_block += lineups;
            positions += lineups * width;
        }
        let Plan { game, detail, spaces, census } = plan;
        let (most_piles, ranking) = (census.most_piles, Ranking::new(census));
        Index { game, detail, spaces, most_piles, positions, groups, ranking, first_groups }
    }

    /// The sides that have a view of their own.
    pub fn viewers(&self) -> &'static [Side] {
        if self.detail.sides { &Side::BOTH } else { &[Side::Zero] }
    }

    /// The view that serves `side`.
    #[inline]
    pub fn view(&self, side: Side) -> usize {
        if self.detail.sides { side.index() } else { 0 }
    }

    /// The block with this `rank` in a group.
    pub fn block(&self, group: usize, rank: usize) -> Block {
        let Group { layer, piles, width, start, .. } = self.groups[group];
        let lineup = self.ranking.unrank(layer.alive, piles, rank);
        Block { layer, lineup, start: start + rank * width, width }
    }

    /// The number of the block that holds a position, and all of its positions.
    #[cfg(feature = "solve")]
    #[inline]
    pub fn locate(&self, position: usize) -> (usize, std::ops::Range<usize>) {
        let Group { start, first_block, width, .. } =
            self.groups[self.groups.partition_point(|group| group.start <= position) - 1];
        let rank = (position - start) / width;
        (first_block + rank, start + rank * width..start + (rank + 1) * width)
    }

    /// The number of the first position of a line-up.
    #[inline]
    pub fn start(&self, layer: Layer, lineup: &Lineup) -> usize {
        let group =
            &self.groups[self.first_groups[layer_key(layer)] as usize + lineup.kinds().len()];
        group.start + self.ranking.rank(layer.alive, lineup) * group.width
    }

    /// The number of a valid, unfinished state's position, as `side` sees it.
    #[inline(always)]
    pub fn position(&self, state: &State, side: Side) -> usize {
        let road = &self.game.road;
        let camps = [&state.camps[side.index()], &state.camps[side.other().index()]];
        let [mine, theirs] = camps;
        // One reversal turns both of the enemy's sets round to the viewer's distances.
        let turned = (theirs.piles >> 1 | theirs.homeward << 31).reverse_bits();
        let seen = |half: u64| (half & 0xffff_ffff) << 1 >> (32 - road.length);
        let (their_piles, homeward) = (seen(turned >> 32), mine.homeward | seen(turned));
        let piles = mine.piles | their_piles;

        let alive = camps.map(|camp| self.game.counters - camp.eaten - camp.burnt);
        let burnt = camps.map(|camp| if self.detail.burnt { camp.burnt } else { 0 });
        let (first, count) =
            (self.first_groups[layer_key(Layer { alive, burnt })], piles.count_ones());
        let group = &self.groups[(first + count) as usize];
        let (mut lineup, mut placement) = (self.ranking.walk(alive, count as u8), 0);
        for (nth, distance) in (1..).zip(bits(piles)) {
            // One of the two is empty.
            let [a, b] = [
                mine.loads[usize::from(distance)],
                theirs.loads[usize::from(road.facing(distance))],
            ]
            .map(|load| load.own() | load.captives() << 4);
            lineup.pile(Ranking::code(b != 0, homeward >> distance & 1 == 1, a | b));
            placement += self.spaces.rank_of_pile(side, distance, nth);
        }
        group.start + lineup.rank * group.width + placement
    }

    /// The state of one placement of a block, at the start of `side`'s turn.
    pub fn state(&self, block: &Block, placement: u64, side: Side) -> State {
        let (mut state, road) = (self.game.initial_state(), &self.game.road);
        state.phase = Phase::Throw(side);
        let (mine, theirs) = state.camps_mut(side);
        let Layer { alive, burnt } = block.layer;
        for (at, camp) in [&mut *mine, &mut *theirs].into_iter().enumerate() {
            (camp.hand, camp.burnt) = (alive[at], burnt[at]);
            camp.eaten = self.game.counters - alive[at] - burnt[at];
        }
        for (kind, distance) in
            block.lineup.kinds().iter().zip(self.spaces.distances(side, placement))
        {
            mine.hand -= kind.counters()[0];
            theirs.hand -= kind.counters()[1];
            let (camp, at) = if kind.theirs {
                (&mut *theirs, road.facing(distance))
            } else {
                (&mut *mine, distance)
            };
            let homeward = if kind.captives > 0 { road.carries_home() } else { kind.turned };
            camp.put(at, Load::new(kind.own, kind.captives), homeward);
        }
        state
    }
}

#[inline]
fn layer_key(Layer { alive: [a, b], burnt: [x, y] }: Layer) -> usize {
    [y, x, b, a].into_iter().fold(0, |key, count| key << 4 | usize::from(count))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Options;

    #[test]
    fn the_index_is_a_bijection() {
        let small = Options::new().with("road", 6).with("counters", 3);
        let changes = [
            Options::new(),
            Options::new().with("far_end", "bounce").with("fire", 2).with("carry", "onward"),
            Options::new().with("on_road", "one").with("counters", 7).with("fire", "middle"),
            Options::new().with("own_pile", "join").with("far_end", "bounce").with("fire", 2),
            Options::new().with("freed", "stay").with("on_road", "one"),
            Options::new().with("road", 32).with("counters", 2),
            Options::new().with("fire", [1, 2, 3, 4, 5, 6]),
        ];
        for (changes, burnt) in
            changes.iter().flat_map(|changes| [(changes, false), (changes, true)])
        {
            let game = Puluc::from_options(&small.clone().updated(changes.clone())).unwrap();
            let plan = Plan::new(&game, Detail { sides: true, burnt });
            let (expected, index) = (plan.totals().1, Index::new(plan));
            for side in Side::BOTH {
                let mut next = 0;
                for (at, group) in index.groups.iter().enumerate() {
                    for block in (0..group.lineups).map(|rank| index.block(at, rank)) {
                        for placement in index.spaces.placements(group.piles) {
                            assert_eq!(
                                index.position(&index.state(&block, placement, side), side),
                                next
                            );
                            next += 1;
                        }
                    }
                }
                assert_eq!((next, next as u128), (index.positions, expected));
            }
        }
    }
}
