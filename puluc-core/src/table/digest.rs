//! A short name for a table's values, by which a sweep's checkpoint knows its agent.

use sha2::{Digest, Sha256};

use super::solution::Solution;

impl Solution {
    /// The first 16 hexadecimal digits of the SHA-256 of its values and replies, as a version 1
    /// table holds them. The header is left out, since it may differ between releases.
    pub fn digest(&self) -> String {
        let mut hasher = Sha256::new();
        self.0.values.iter().for_each(|value| hasher.update(value.get().to_le_bytes()));
        self.0.replies.iter().for_each(|reply| hasher.update(reply.to_le_bytes()));
        hasher.finalize()[..8].iter().map(|byte| format!("{byte:02x}")).collect()
    }
}
