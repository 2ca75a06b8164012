//! A batch in serde, with the corn that is still to come.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::VectorEnv;
use crate::{
    base::rng::{Seed, Xoshiro},
    game::{Game, Phase},
    play::SeededGame,
};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Batch<G> {
    rules: G,
    max_length: u32,
    skip_forced: bool,
    seen: bool,
    games: Vec<Playing>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Playing {
    seed: Seed,
    state: String,
    length: u32,
    thrown: u32,
    generator: [u32; 4],
}

impl<G: Game + Serialize> Serialize for VectorEnv<G> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let store = |SeededGame { state, length, throws, .. }: &SeededGame<G>| Playing {
            seed: throws.seed,
            state: state.to_string(),
            length: *length,
            thrown: throws.number,
            generator: throws.words.0,
        };
        let &VectorEnv { max_length, skip_forced, seen, .. } = self;
        let games = self.games.iter().map(store).collect();
        Batch { rules: &self.game, max_length, skip_forced, seen, games }.serialize(to)
    }
}

impl<'de, G: Game + Deserialize<'de>> Deserialize<'de> for VectorEnv<G> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let Batch { rules, max_length, skip_forced, seen, games } = Batch::<G>::deserialize(from)?;
        let batch =
            VectorEnv::empty(rules, games.len(), max_length, skip_forced).map_err(Error::custom)?;
        let restore = |Playing { seed, state, length, thrown, generator }| {
            let state = batch.game.parse(&state).map_err(Error::custom)?;
            if length >= max_length || !matches!(batch.game.phase(&state), Phase::Choice(_)) {
                return Err(Error::custom("every game of a batch waits for a choice"));
            }
            let (mut throws, choices) = (seed.stream(), seed.stream());
            (throws.number, throws.words) = (thrown, Xoshiro(generator));
            Ok(SeededGame::resumed(&batch.game, state, length, throws, choices))
        };
        let games = games.into_iter().map(restore).collect::<Result<_, _>>()?;
        Ok(VectorEnv { games, seen, ..batch })
    }
}
