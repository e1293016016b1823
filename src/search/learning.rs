//! What the tables that learn during a search have in common.

/// No history score or surprise is further from zero.
pub const LIMIT: i32 = 1 << 12;

/// Adds `step` to a score, but less of it the nearer the score already is to the [`LIMIT`].
#[inline(always)]
pub fn nudge(score: &mut i16, step: i32) {
    *score += (step - step.abs() * i32::from(*score) / LIMIT) as i16;
}

/// Fibonacci hashing into a table whose length is a power of two.
#[inline(always)]
pub fn slot_of(key: u32, slots: usize) -> usize {
    (key.wrapping_mul(0x9E37_79B9) >> (u32::BITS - slots.ilog2())) as usize
}
