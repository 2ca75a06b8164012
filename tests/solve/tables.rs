//! Table files.

use puluc_core::{
    Puluc, Side,
    agent::Greedy,
    files::FileError,
    solve::{Solution, best_response, solve},
};

use crate::{assert_near, common::rules, naive};

fn bytes_of(solution: &Solution) -> Vec<u8> {
    let mut bytes = Vec::new();
    solution.write_to(&mut bytes).unwrap();
    bytes
}

fn tiny() -> Puluc {
    rules("road=5 counters=2 fire=2")
}

#[test]
fn a_saved_table_has_exactly_the_same_values() {
    let (game, folder) = (tiny(), tempfile::tempdir().unwrap());
    for solution in [solve(&game).unwrap(), best_response(&game, &Greedy, Side::One).unwrap()] {
        solution.save(folder.path().join("table")).unwrap();
        let loaded = Solution::load(folder.path().join("table")).unwrap();
        assert_eq!((loaded.game(), loaded.responder()), (&game, solution.responder()));
        assert_eq!(
            (loaded.residual(), loaded.error_bound(), bytes_of(&loaded)),
            (solution.residual(), solution.error_bound(), bytes_of(&solution))
        );
        for (state, _) in naive::values(&game, [None, None]) {
            assert_eq!(
                loaded.value(&state, Side::Zero).unwrap(),
                solution.value(&state, Side::Zero).unwrap()
            );
        }
    }
}

#[test]
fn tables_of_every_version_still_hold_their_values() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples");
    for (name, agents) in [
        ("v1/solution.table", [None, None]),
        ("v1/response.table", [Some(&Greedy as _), None]),
        ("v2/solution.table", [None, None]),
    ] {
        let solution = Solution::load(folder.join(name)).unwrap();
        assert_eq!(solution.error_bound().is_infinite(), name.starts_with("v1"));
        assert!(!solution.is_doubtful());
        assert!(bytes_of(&solution) == std::fs::read(folder.join(name)).unwrap());
        for (state, value) in naive::values(solution.game(), agents) {
            assert_near(solution.value(&state, Side::Zero).unwrap(), value, 1e-8, (name, state));
        }
    }
}

#[test]
fn any_damage_is_a_format_error() {
    let bytes = bytes_of(&solve(&rules("road=5 counters=1")).unwrap());
    let refuses =
        |bytes: &[u8]| matches!(Solution::from_bytes(bytes), Err(FileError::Format { .. }));
    assert!(!refuses(&bytes) && refuses(&[&bytes[..], &[0]].concat()));
    for at in 0..bytes.len() {
        let mut flipped = bytes.clone();
        flipped[at] ^= 1 << (at % 8);
        assert!(refuses(&bytes[..at]) && refuses(&flipped), "byte {at}");
    }
}

#[test]
fn errors_say_what_is_wrong() {
    let mut bytes = bytes_of(&solve(&tiny()).unwrap());
    let refusal = |bytes: &[u8]| Solution::from_bytes(bytes).unwrap_err().to_string();
    assert_eq!(refusal(b"road = 9\ncounters = 5\n"), "this is not a solution table");
    assert!(refusal(&bytes[..1000]).starts_with("the table is damaged or cut: it has 1000 bytes"));
    bytes[8] = 3;
    assert!(refusal(&bytes).starts_with("the table is of format version 3, newer than"));
}
