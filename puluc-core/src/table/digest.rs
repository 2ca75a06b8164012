//! A short name for a table's values, by which a sweep's checkpoint knows its agent.

use sha2::{Digest, Sha256};

use super::{
    codec::{CHUNK, REPLY_BITS, fixed},
    solution::Solution,
};
use crate::error::FileError;

impl Solution {
    /// The first 16 hexadecimal digits of the SHA-256 of its values and replies, as a version 1
    /// table holds them. The header is left out, since it may differ between releases.
    pub fn digest(&self) -> Result<String, FileError> {
        let (numbers, mut hasher, mut room) = (&self.0.numbers, Sha256::new(), [0.0; CHUNK]);
        for chunk in 0..numbers.shape.chunks() {
            for &number in numbers.chunk(chunk, &mut room)? {
                match chunk * CHUNK < numbers.shape.values {
                    true => hasher.update(number.to_le_bytes()),
                    false => hasher.update(fixed(number, REPLY_BITS).to_le_bytes()),
                }
            }
        }
        Ok(hasher.finalize()[..8].iter().map(|byte| format!("{byte:02x}")).collect())
    }
}
