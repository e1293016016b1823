//! Random numbers that a seed decides alike on every target.

use std::hash::{BuildHasher, RandomState};

use rand::prelude::*;

/// Named outright, since `SmallRng` is another algorithm on 32-bit targets.
pub type Generator = rand::rngs::Xoshiro256PlusPlus;

/// A seed that differs from run to run, where the system has entropy to give.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(())
}

/// The seed of the move after `stones` stones, in a game with this `seed`.
pub fn seed_for_move(seed: u64, stones: usize) -> u64 {
    seed ^ Generator::seed_from_u64(stones as u64).next_u64()
}
