//! Solution tables. The input is a byte, a line with a state to look up, and a table.
//!
//! If the byte is odd, the table's lengths and checksum are repaired, so that it gets past them.

#![no_main]

use libfuzzer_sys::fuzz_target;
use puluc_core::{
    FormatReason, Game, Phase, Puluc, Side,
    agent::Random,
    files::FileError,
    puluc::State,
    solve::{Solution, Solver},
};
use puluc_fuzz::{
    checks::accepted,
    samples::{played, rules, seed_corpus},
};
use serde::de::IgnoredAny;

/// Where the header's length is, after the magic and the version, and where the header starts.
const LENGTH: usize = 12;
const HEADER: usize = LENGTH + 4;
/// The largest table that is made up to its length. Larger ones would only slow the search.
const LARGEST: usize = 1 << 16;

fuzz_target!(init: seed_corpus("table", samples()), |input: &[u8]| {
    let [repair, rest @ ..] = input else { return };
    let Some(end) = rest.iter().position(|&byte| byte == b'\n') else { return };
    let (text, table) = (String::from_utf8_lossy(&rest[..end]), &rest[end + 1..]);
    let repaired = if repair % 2 == 1 { repaired(table) } else { None };
    let table = repaired.as_deref().unwrap_or(table);
    let Some(solution) = accepted(Solution::from_bytes(table)) else { return };

    let game = solution.game();
    let copy = Solution::from_bytes(&bytes_of(&solution)).unwrap();
    assert_eq!((copy.game(), copy.responder()), (game, solution.responder()));
    for state in played(game, (*repair).into(), 12).states().chain(accepted(game.parse(&text))) {
        look_up(&solution, &state);
        assert_eq!(copy.value(&state, Side::Zero).ok(), solution.value(&state, Side::Zero).ok());
    }
});

fn look_up(solution: &Solution, state: &State) {
    let [zero, one] = Side::BOTH.map(|side| solution.value(state, side).unwrap());
    assert!((0.0..=1.0).contains(&zero) && (zero + one - 1.0).abs() < 1e-9, "{zero} and {one}");
    let legal = solution.game().legal_actions(state);
    let values = solution.action_values(state, Side::Zero).unwrap();
    assert!(values.iter().map(|&(action, _)| action).eq(legal.iter()));
    assert!(values.iter().all(|(_, value)| (0.0..=1.0).contains(value)));
    if let Phase::Choice(_) = solution.game().phase(state) {
        assert!(legal.contains(solution.best_action(state).unwrap()));
    }
}

/// `table` with its header's true length, its numbers repeated to fill it, and their checksum.
fn repaired(table: &[u8]) -> Option<Vec<u8>> {
    let mut json = serde_json::Deserializer::from_slice(table.get(HEADER..)?).into_iter();
    let _: IgnoredAny = json.next()?.ok()?;
    let length = json.byte_offset();
    let (head, numbers) = table.split_at(HEADER + length);
    let mut whole = head.to_vec();
    whole[LENGTH..HEADER].copy_from_slice(&(length as u32).to_le_bytes());

    // The refusal of a table that is cut short has the size that its rules need.
    let refusal = Solution::from_bytes(&whole).err()?;
    let FileError::Format { error, .. } = &refusal else { return None };
    let FormatReason::TableSize { expected, .. } = error.reason() else { return None };
    let size = usize::try_from(*expected).ok()?;
    if size > LARGEST {
        return Some(whole);
    }
    let copies = size.div_ceil(numbers.len().max(1));
    whole.extend(numbers.repeat(copies));
    whole.resize(size - 4, 0);
    whole.extend(crc32fast::hash(&whole).to_le_bytes());
    Some(whole)
}

fn bytes_of(solution: &Solution) -> Vec<u8> {
    let mut bytes = Vec::new();
    solution.write_to(&mut bytes).unwrap();
    bytes
}

fn samples() -> Vec<Vec<u8>> {
    let mut samples = Vec::new();
    for options in [
        "road=5 counters=1",
        "road=5 counters=2 fire=2 far_end=bounce",
        "road=6 counters=2 preset=bell",
        "road=5 counters=3 preset=collins fire=middle",
    ] {
        let game: Puluc = rules(options);
        let (solver, line) =
            (Solver::new(&game), format!("{}\n", played(&game, 1, 3).final_state()));
        for solution in [solver.solve(), solver.best_response(&Random, Side::One)] {
            let table = bytes_of(&solution.unwrap());
            let length = u32::from_le_bytes(table[LENGTH..HEADER].try_into().unwrap());
            // With only four numbers left, most changes fall on the header.
            samples.push([&[1], line.as_bytes(), &table[..HEADER + length as usize + 32]].concat());
            if game.counters() == 1 {
                samples.push([&[0], line.as_bytes(), &table].concat());
            }
        }
    }
    samples
}
