//! From the bytes that an editor saved to plain text.

use std::borrow::Cow;

/// Windows-1252 from 0x80 to 0x9f. Its other bytes are their own code points.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

/// Decodes UTF-8, UTF-16 or Windows-1252, and undoes what word processors do to plain text.
pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let unit: fn([u8; 2]) -> u16 = match bytes {
        // Without a byte-order mark, the zero half of the first letter shows the order.
        [0xff, 0xfe, ..] | [1..=0xff, 0, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] | [0, 1..=0xff, ..] => u16::from_be_bytes,
        _ => return from_bytes(bytes),
    };
    let (pairs, odd) = bytes.as_chunks();
    let decoded = char::decode_utf16(pairs.iter().copied().map(unit));
    let decoded = decoded.map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER));
    tidy(decoded.chain(odd.iter().map(|&byte| char::from(byte)))).into()
}

/// UTF-8, with Windows-1252 for any byte that is not, as in a file that two editors have saved.
fn from_bytes(bytes: &[u8]) -> Cow<'_, str> {
    match str::from_utf8(bytes) {
        Ok(text) if text.is_ascii() && !text.contains('\r') => text.into(),
        _ => tidy(bytes.utf8_chunks().flat_map(|chunk| {
            chunk.valid().chars().chain(chunk.invalid().iter().copied().map(windows_1252))
        }))
        .into(),
    }
}

fn windows_1252(byte: u8) -> char {
    WINDOWS_1252.chars().nth(byte.wrapping_sub(0x80).into()).unwrap_or(byte.into())
}

/// No key or value holds any of the characters that this changes.
fn tidy(text: impl Iterator<Item = char>) -> String {
    let mut last = ' ';
    text.filter_map(|c| match (std::mem::replace(&mut last, c), c) {
        ('\r', '\n') | (_, '\u{feff}' | '\u{200b}') => None,
        (_, '\r' | '\n') => Some('\n'),
        (_, '“' | '”' | '„') => Some('"'),
        (_, '‘' | '’') => Some('\''),
        (_, '‐' | '‑' | '–') => Some('-'),
        _ if c.is_whitespace() => Some(' '),
        _ => Some(c),
    })
    .collect()
}
