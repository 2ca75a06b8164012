//! Finding and spreading the set bits of a word.

use core::hint::select_unpredictable;

/// The position of the set bit of `word` that has `rank` set bits below it.
#[inline]
pub(crate) fn nth_bit(mut word: u64, rank: usize) -> u32 {
    let without_lowest = |word: u64| word & word.wrapping_sub(1);
    for _ in 0..rank / 4 {
        word = (0..4).fold(word, |word, _| without_lowest(word));
    }
    word = select_unpredictable(rank & 2 != 0, without_lowest(without_lowest(word)), word);
    select_unpredictable(rank & 1 != 0, without_lowest(word), word).trailing_zeros()
}

/// The positions of the set bits of `word`, lowest first.
#[inline]
pub(crate) fn bits(mut word: u64) -> impl Iterator<Item = u8> + Clone {
    core::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as u8)?;
        word &= word - 1;
        Some(bit)
    })
}

/// Sets cell `n` to bit `n` of `bytes`.
#[inline]
pub(crate) fn spread(bytes: &[u8], cells: &mut [i8]) {
    let bits_of = |byte: u8| {
        // Each byte keeps one bit of its copy, and the sum carries that to its top.
        let kept = (u64::from(byte) * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201;
        let ones = (kept + 0x7f7f_7f7f_7f7f_7f7f) >> 7 & 0x0101_0101_0101_0101;
        ones.to_le_bytes().map(u8::cast_signed)
    };
    let (eights, rest) = cells.as_chunks_mut::<8>();
    for (eight, &byte) in eights.iter_mut().zip(bytes) {
        *eight = bits_of(byte);
    }
    let last = bytes.get(eights.len()).copied().unwrap_or(0);
    for (at, cell) in rest.iter_mut().enumerate() {
        *cell = (last >> at & 1) as i8;
    }
}
