//! One chunk's numbers as bytes.
//!
//! Neighbours in a table have like values, so their highest bits differ little, and those
//! differences compress. The lower bits are noise, and are stored as they are.

use miniz_oxide::{
    DataFormat,
    deflate::core::{CompressionStrategy, CompressorOxide, TDEFLFlush, compress_to_output},
    inflate::{
        TINFLStatus,
        core::{DecompressorOxide, decompress, inflate_flags},
    },
};

/// The numbers in a chunk. It is a part of the file format.
pub(crate) const CHUNK: usize = 1 << 10;
/// The bits of a value that is not rounded, and of such a reply.
pub(crate) const EXACT: u32 = 64;
pub(crate) const REPLY_BITS: u32 = 32;

/// The whole number that stands for 1, at 16 or 32 bits.
pub(super) fn unit(bits: u32) -> f64 {
    f64::from(i32::MAX >> (32 - bits))
}

pub(crate) fn fixed(number: f64, bits: u32) -> i32 {
    (number * unit(bits)).round() as i32
}

pub(super) fn real(number: i32, bits: u32) -> f64 {
    f64::from(number) / unit(bits)
}

/// How many of a number's bytes are compressed. In a double only the first is worth the time.
fn squeezed(bits: u32) -> usize {
    if bits == EXACT { 1 } else { 2 }
}

pub(super) struct Encoder(Box<CompressorOxide>);

impl Encoder {
    pub fn new() -> Encoder {
        let runs = CompressionStrategy::RLE;
        Encoder(Box::new(CompressorOxide::with_params(DataFormat::Raw, 6, runs, 15)))
    }

    /// Adds a chunk's bytes to `to`.
    pub fn encode(&mut self, numbers: &[f64], bits: u32, to: &mut Vec<u8>) {
        let (mut words, mut before) = ([[0; 8]; CHUNK], 0);
        let words = &mut words[..numbers.len()];
        for (word, &number) in words.iter_mut().zip(numbers) {
            let whole = match bits {
                EXACT => number.to_bits(),
                _ => (fixed(number, bits) as u64) << (64 - bits),
            };
            *word = whole.to_be_bytes();
            let high = (whole >> 48) as i16;
            let change = high.wrapping_sub(std::mem::replace(&mut before, high));
            word[..2].copy_from_slice(&(change << 1 ^ change >> 15).to_be_bytes());
        }
        let mut plane = Vec::with_capacity(words.len());
        for byte in 0..bits as usize / 8 {
            plane.clear();
            plane.extend(words.iter().map(|word| word[byte]));
            if byte < squeezed(bits) {
                self.0.reset();
                compress_to_output(&mut self.0, &plane, TDEFLFlush::Finish, |bytes| {
                    to.extend_from_slice(bytes);
                    true
                });
            } else {
                to.extend_from_slice(&plane);
            }
        }
    }
}

/// Fails unless `bytes` are exactly a chunk of as many numbers as `into`, each from -1 to 1.
pub(super) fn decode(mut bytes: &[u8], bits: u32, into: &mut [f64]) -> Option<()> {
    let (mut words, mut room, len) = ([0u64; CHUNK], [0; CHUNK], into.len());
    for byte in 0..bits as usize / 8 {
        let plane = if byte < squeezed(bits) {
            let whole = inflate_flags::TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF;
            let (status, read, written) =
                decompress(&mut DecompressorOxide::new(), bytes, &mut room, 0, whole);
            bytes = bytes.get(read..).filter(|_| (status, written) == (TINFLStatus::Done, len))?;
            &room[..len]
        } else {
            bytes.split_off(..len)?
        };
        words
            .iter_mut()
            .zip(plane)
            .for_each(|(word, &it)| *word |= u64::from(it) << (56 - 8 * byte));
    }
    let mut high = 0u64;
    for (number, word) in into.iter_mut().zip(words) {
        high = high.wrapping_add(word >> 49 ^ (word >> 48 & 1).wrapping_neg());
        let whole = high << 48 | word << 16 >> 16;
        *number = match bits {
            EXACT => f64::from_bits(whole),
            _ => real((whole as i64 >> (64 - bits)) as i32, bits),
        };
    }
    (bytes.is_empty() && are_margins(into)).then_some(())
}

pub(crate) fn are_margins(numbers: &[f64]) -> bool {
    numbers.iter().fold(true, |all, number| all & (number.abs() <= 1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chunk_decodes_only_whole_and_in_range() {
        let numbers = [1.0, -1.0, 0.0, -0.0, 1e-300, 0.3, -0.3, 1.0 - f64::EPSILON];
        for bits in [16, 32, EXACT] {
            let (mut bytes, mut back) = (Vec::new(), [9.0; 8]);
            Encoder::new().encode(&numbers, bits, &mut bytes);
            assert!(decode(&bytes, bits, &mut back).is_some());
            match bits {
                EXACT => assert_eq!(back.map(f64::to_bits), numbers.map(f64::to_bits)),
                _ => assert!((0..8).all(|at| (back[at] - numbers[at]).abs() <= 0.5 / unit(bits))),
            }
            assert!(decode(&bytes, bits, &mut back[1..]).is_none());
            assert!(decode(&bytes[..bytes.len() - 1], bits, &mut back).is_none());
            assert!(decode(&[&bytes[..], &[0]].concat(), bits, &mut back).is_none());
        }
        for wrong in [f64::NAN, 1.5] {
            let mut bytes = Vec::new();
            Encoder::new().encode(&[wrong], EXACT, &mut bytes);
            assert!(decode(&bytes, EXACT, &mut [0.0]).is_none());
        }
    }
}
