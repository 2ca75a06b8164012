//! The CRC-32 of a table's parts.

#[cfg(not(target_family = "wasm"))]
pub(super) use crc32fast::Hasher;
#[cfg(target_family = "wasm")]
pub(super) use small::Hasher;

pub(super) fn checksum(bytes: &[u8]) -> u32 {
    let mut sum = Hasher::new();
    sum.update(bytes);
    sum.finalize()
}

/// The tables of `crc32fast` are 16 kB that do not compress, which a web page would have to fetch.
#[cfg(any(target_family = "wasm", test))]
mod small {
    use std::{array::from_fn, sync::LazyLock};

    /// What a byte adds to the sum, when it has from 0 to 3 bytes after it.
    static TABLES: LazyLock<[[u32; 256]; 4]> = LazyLock::new(|| {
        let shift = |sum: u32, _| (sum >> 1) ^ ((sum & 1) * 0xedb8_8320);
        from_fn(|after| from_fn(|byte| (0..8 * (after + 1)).fold(byte as u32, shift)))
    });

    pub(crate) struct Hasher(u32);

    impl Hasher {
        pub fn new() -> Hasher {
            Hasher(u32::MAX)
        }

        pub fn update(&mut self, bytes: &[u8]) {
            let (tables, (words, rest)) = (&*TABLES, bytes.as_chunks());
            for &word in words {
                let [a, b, c, d] = (self.0 ^ u32::from_le_bytes(word)).to_le_bytes();
                self.0 = tables[3][a as usize]
                    ^ tables[2][b as usize]
                    ^ tables[1][c as usize]
                    ^ tables[0][d as usize];
            }
            for &byte in rest {
                self.0 = (self.0 >> 8) ^ tables[0][usize::from(self.0 as u8 ^ byte)];
            }
        }

        pub fn finalize(self) -> u32 {
            !self.0
        }
    }

    #[test]
    fn it_is_the_same_sum_wherever_the_bytes_are_cut() {
        let bytes = Vec::from_iter((0..300u32).map(|at| (at * at / 7) as u8));
        for cut in 0..=bytes.len() {
            let mut sum = Hasher::new();
            sum.update(&bytes[..cut]);
            sum.update(&bytes[cut..]);
            assert_eq!(sum.finalize(), crc32fast::hash(&bytes));
        }
    }
}
