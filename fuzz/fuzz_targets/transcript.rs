//! A transcript, in any encoding.

#![no_main]

use libfuzzer_sys::fuzz_target;
use puluc_core::{AnyGame, Record, files};
use puluc_fuzz::{
    checks::{accepted, is_valid},
    samples::{GAMES, played, seed_corpus, utf16},
};

const TYPED: [&str; 4] = [
    "Our game\nPlayers: Ana and Luis\n\"Road\": \"a\\nb\"\n1) A: 3, 2 black 3→5 # so\n2) ●●●● {so} 2 4←6 ...",
    "Rules: team-puluc ant, players=4 counters=2\np0: 2 enter, 4 2-6\nturn 2: 3 3\nResult: none",
    "Game: bouge shodra\n1 c3xc5 c3\n2 c5e5",
    "Road 5\nCounters = 2\nStart: side=1 pending=2 hands=1,1 piles=1:A,4:B\n4-2, 3 (1 black)",
];

fuzz_target!(init: seed_corpus("transcript", samples()), |bytes: &[u8]| {
    let Some(record) = accepted(files::record_from_bytes::<AnyGame>(bytes)) else { return };
    is_valid(record.game(), record.final_state());
    let again = Record::from_text(&record.to_text()).unwrap();
    assert_eq!(again, record);
    assert!(again.black_faces().eq(record.black_faces()));
});

fn samples() -> impl Iterator<Item = Vec<u8>> {
    let written = (0..).zip(&*GAMES).flat_map(|(seed, game)| {
        let record = played(game, seed, 12);
        [record.to_text(), Record::new(*game, None, record.actions()).unwrap().to_text()]
    });
    written.chain(TYPED.map(String::from)).map(String::into_bytes).chain([utf16(TYPED[0])])
}
