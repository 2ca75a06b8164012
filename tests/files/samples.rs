//! Files that the first release wrote. Every later release must open them, so never edit them.

use std::{fs, path::PathBuf};

use puluc_core::{Position, Puluc, Seed, files};

use crate::family;

fn sample(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests", "samples", "v1", name].iter().collect()
}

#[test]
fn version_1_rules_open() {
    for name in ["rules.toml", "rules.json"] {
        assert_eq!(files::load_rules::<Puluc>(sample(name)).unwrap(), family());
    }
}

#[test]
fn a_version_1_record_opens() {
    let record = files::load_record::<Puluc>(sample("record.json")).unwrap();
    assert_eq!((record.seed(), record.length()), (Some(Seed::new(7, 3)), 27));
    let end = "winner=0 hands=0,0 eaten=0,1 burnt=2,3 piles=2:A,6:A";
    assert_eq!(record.final_state().to_string(), end);
}

#[test]
fn a_version_1_position_opens() {
    let text = fs::read_to_string(sample("position.json")).unwrap();
    let position: Position<Puluc> = serde_json::from_str(&text).unwrap();
    let state = "side=1 pending=3 throws_left=1 hands=1,1 burnt=1,0 piles=6:BBa:home";
    assert_eq!((*position.game(), position.state().to_string()), (family(), state.into()));
}
