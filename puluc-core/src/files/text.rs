//! From the bytes that an editor saved to plain text.

use std::borrow::Cow;

use crate::base::spelling;

/// Windows-1252 from 0x80 to 0x9f. Its other bytes are their own code points.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

/// Decodes UTF-8, UTF-16 or Windows-1252, with `\n` for every line end and no invisible marks.
/// encoding_rs would save a dozen lines of this, and add 170 kB to every program.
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
    plain_lines(decoded.chain(odd.iter().map(|&byte| char::from(byte))))
}

/// UTF-8, with Windows-1252 for any byte that is not, as in a file that two editors have saved.
fn from_bytes(bytes: &[u8]) -> Cow<'_, str> {
    match str::from_utf8(bytes) {
        Ok(text) if text.is_ascii() && !text.contains('\r') => text.into(),
        _ => plain_lines(bytes.utf8_chunks().flat_map(|chunk| {
            chunk.valid().chars().chain(chunk.invalid().iter().copied().map(windows_1252))
        })),
    }
}

fn windows_1252(byte: u8) -> char {
    WINDOWS_1252.chars().nth(byte.wrapping_sub(0x80).into()).unwrap_or(byte.into())
}

/// Whether `c` is a byte-order mark or a zero-width space.
pub(super) fn is_invisible(c: char) -> bool {
    matches!(c, '\u{feff}' | '\u{200b}')
}

fn plain_lines(text: impl Iterator<Item = char>) -> Cow<'static, str> {
    let mut last = ' ';
    text.filter_map(|c| match (std::mem::replace(&mut last, c), c) {
        ('\r', '\n') => None,
        (_, '\r') => Some('\n'),
        _ => (!is_invisible(c)).then_some(c),
    })
    .collect()
}

/// Undoes what word processors do to plain text. No option holds any character that this changes.
pub(super) fn tidy(text: &str) -> String {
    let plain = |c| match c {
        '“' | '”' | '„' => '"',
        '‘' | '’' => '\'',
        _ if spelling::is_dash(c) => '-',
        _ if c.is_whitespace() && c != '\n' => ' ',
        _ => c,
    };
    text.chars().map(plain).collect()
}
