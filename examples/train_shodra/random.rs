//! Random numbers for training.

use puluc_core::rand_core::Rng;
use rand_xoshiro::Xoshiro256PlusPlus;

pub type Random = Xoshiro256PlusPlus;

pub fn uniform(random: &mut Random) -> f32 {
    (random.next_u32() >> 8) as f32 / (1 << 24) as f32
}

pub fn below(random: &mut Random, count: usize) -> usize {
    random.next_u32() as usize % count
}
