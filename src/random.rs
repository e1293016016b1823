//! Random numbers that a seed decides alike on every target.

use std::hash::{BuildHasher, RandomState};

/// Named outright, since `SmallRng` is another algorithm on 32-bit targets.
pub type Generator = rand::rngs::Xoshiro256PlusPlus;

/// A seed that differs from run to run, where the system has entropy to give.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(())
}
