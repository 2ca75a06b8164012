//! Proofs. The input is a byte and a proof's file.
//!
//! If the byte is odd, the file's checksum is repaired, so that it gets past it.

#![no_main]

use libfuzzer_sys::fuzz_target;
use puluc_core::{
    BougeShodra, Game, Options, Side, Simulation,
    agent::Random,
    prove::{Proof, Prover},
};
use puluc_fuzz::{checks::accepted, samples::seed_corpus};

fuzz_target!(init: seed_corpus("proof", samples()), |input: &[u8]| {
    let [repair, file @ ..] = input else { return };
    let mut file = file.to_vec();
    if let (1, Some((body, sum))) = (repair % 2, file.split_last_chunk_mut()) {
        *sum = crc32fast::hash(body).to_le_bytes();
    }
    let Some(proof) = accepted(Proof::from_bytes(&file)) else { return };
    assert_eq!(Proof::from_bytes(&bytes_of(&proof)).unwrap(), proof);

    let Ok(longest @ 1..) = proof.check() else { return };
    let run = Simulation::new(proof.game(), (*repair).into()).start(*proof.start());
    let run = match proof.side() {
        Side::Zero => run.agents(&proof, &Random),
        Side::One => run.agents(&Random, &proof),
    };
    assert_eq!(run.max_length(longest).threads(1).run(4).unwrap().wins[proof.side().index()], 4);
});

fn bytes_of(proof: &Proof) -> Vec<u8> {
    let mut bytes = Vec::new();
    proof.write_to(&mut bytes).unwrap();
    bytes
}

fn samples() -> Vec<Vec<u8>> {
    let sample = |stones: u8| {
        let options = Options::new().with("stones_to_take", stones);
        let game = BougeShodra::from_options(&options).unwrap();
        let mut prover = Prover::new(&game, &game.initial_state(), Side::Zero).unwrap();
        [vec![1], bytes_of(&prover.run(10_000).unwrap().unwrap())].concat()
    };
    (1..=3).map(sample).collect()
}
