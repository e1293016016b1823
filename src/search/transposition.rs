//! The transposition (hash) table that threads share. An entry is one atomic word, so it is never torn.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::PLY;
use super::score::FORCED;
use crate::memory::{CacheAligned, prefetch};
use crate::position::Square;

/// How a stored score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Upper = 1,
    Lower = 2,
    Exact = 3,
}

impl Bound {
    pub fn of(score: i32, alpha: i32, beta: i32) -> Self {
        match score {
            _ if score >= beta => Self::Lower,
            _ if score > alpha => Self::Exact,
            _ => Self::Upper,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub best: Square,
    pub score: i32,
    pub bound: Bound,
    pub depth: i32,
}

impl Entry {
    /// Whether the true score is known to be at least `limit`.
    pub fn is_at_least(&self, limit: i32) -> bool {
        self.bound != Bound::Upper && self.score >= limit
    }

    /// Whether the true score is known to be at most `limit`.
    pub fn is_at_most(&self, limit: i32) -> bool {
        self.bound != Bound::Lower && self.score <= limit
    }
}

/// A run of bits in an entry's word.
#[derive(Clone, Copy)]
struct Field {
    shift: u32,
    width: u32,
}

impl Field {
    const fn then(self, width: u32) -> Self {
        Self { shift: self.shift + self.width, width }
    }

    fn get(self, word: u64) -> u64 {
        word >> self.shift & ((1 << self.width) - 1)
    }

    fn put(self, value: u64) -> u64 {
        (value & ((1 << self.width) - 1)) << self.shift
    }
}

const CHECK: Field = Field { shift: 0, width: 22 };
const BEST: Field = CHECK.then(10);
const SCORE: Field = BEST.then(16);
const BOUND: Field = SCORE.then(2);
const DEPTH: Field = BOUND.then(9);
const GENERATION: Field = DEPTH.then(5);
/// Depth is stored in quarter plies.
const DEPTH_STEP: i32 = PLY / 4;

/// Half a cache line, so that a probe touches only one.
type Bucket = [AtomicU64; WAYS];
const WAYS: usize = 4;

pub struct TranspositionTable {
    words: CacheAligned<AtomicU64>,
    generation: u64,
}

impl TranspositionTable {
    /// A table of about `bytes`, or a smaller one if the system refuses. Its pages are touched only when used.
    pub fn new(bytes: usize) -> Self {
        let mut count = (bytes / size_of::<Bucket>()).max(1);
        loop {
            match CacheAligned::zeroed(count * WAYS) {
                Some(words) => return Self { words, generation: 0 },
                None => count = count.div_ceil(2),
            }
        }
    }

    /// Marks what is stored as older, so that a new search replaces it first.
    pub fn next_generation(&mut self) {
        self.generation += 1;
    }

    fn bucket(&self, hash: u64) -> &Bucket {
        let buckets = self.words.as_chunks().0;
        &buckets[((u128::from(hash) * buckets.len() as u128) >> 64) as usize]
    }

    pub fn prefetch(&self, hash: u64) {
        prefetch(self.bucket(hash));
    }

    #[inline(always)]
    pub fn probe(&self, hash: u64, ply: usize) -> Option<Entry> {
        let mut words = self.bucket(hash).iter().map(|slot| slot.load(Relaxed));
        let word = words.find(|&word| CHECK.get(word ^ hash) == 0)?;
        let bound = [None, Some(Bound::Upper), Some(Bound::Lower), Some(Bound::Exact)]
            [BOUND.get(word) as usize]?;
        Some(Entry {
            best: Square::from_index(BEST.get(word) as usize),
            score: shift_forced((SCORE.get(word) as i16).into(), -(ply as i32)),
            bound,
            depth: DEPTH.get(word) as i32 * DEPTH_STEP,
        })
    }

    #[inline(always)]
    pub fn store(&self, hash: u64, ply: usize, entry: Entry) {
        let bucket = self.bucket(hash);
        let words = [0, 1, 2, 3].map(|slot| bucket[slot].load(Relaxed));
        let depth = (entry.depth / DEPTH_STEP).clamp(0, (1 << DEPTH.width) - 1);
        let worth = |word: u64| {
            let age =
                GENERATION.get(GENERATION.put(self.generation.wrapping_sub(GENERATION.get(word))));
            DEPTH.get(word) as i32 - 16 * age as i32
        };
        let mut best = entry.best.index() as u64;
        let slot = match words.iter().position(|&word| CHECK.get(word ^ hash) == 0) {
            Some(same) => {
                let is_settled = entry.bound == Bound::Exact || entry.score.abs() > FORCED;
                if !is_settled && depth + 8 < worth(words[same]) {
                    return;
                } else if entry.best == Square::NONE {
                    best = BEST.get(words[same]);
                }
                same
            }
            None => (0..WAYS)
                .min_by_key(|&slot| if words[slot] == 0 { i32::MIN } else { worth(words[slot]) })
                .unwrap_or(0),
        };
        let word = CHECK.put(hash)
            | BEST.put(best)
            | SCORE.put(shift_forced(entry.score, ply as i32) as u64)
            | BOUND.put(entry.bound as u64)
            | DEPTH.put(depth as u64)
            | GENERATION.put(self.generation);
        bucket[slot].store(word, Relaxed);
    }
}

/// The search counts the plies to a five from the root, and the table from the stored position.
fn shift_forced(score: i32, plies: i32) -> i32 {
    if score.abs() > FORCED { score + score.signum() * plies } else { score }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::score::FIVE;

    const ENTRY: Entry =
        Entry { best: Square::NONE, score: -123, bound: Bound::Upper, depth: 99 * PLY };

    #[test]
    fn an_entry_comes_back_under_its_own_hash_only() {
        let table = TranspositionTable::new(1024);
        table.store(77, 3, ENTRY);
        assert_eq!(table.probe(77, 5), Some(ENTRY));
        assert_eq!(table.probe(78, 5), None);
        assert_eq!(table.probe(0, 5), None);
    }

    #[test]
    fn a_forced_result_keeps_its_distance_from_the_position() {
        let table = TranspositionTable::new(1024);
        table.store(77, 3, Entry { score: -(FIVE - 9), ..ENTRY });
        assert_eq!(table.probe(77, 1).unwrap().score, -(FIVE - 7));
    }

    #[test]
    fn a_full_bucket_gives_up_its_shallowest_entry() {
        let table = TranspositionTable::new(0);
        for (hash, plies) in [(1, 5), (2, 1), (3, 7), (4, 6), (5, 2)] {
            table.store(hash, 0, Entry { depth: plies * PLY, ..ENTRY });
        }
        assert_eq!(
            [1, 2, 3, 4, 5].map(|hash| table.probe(hash, 0).is_some()),
            [true, false, true, true, true]
        );
    }
}
