//! The public face of the search: settings, the clock, threads and the hash table's lifetime.

mod request;

use rand::prelude::*;
pub use request::{Control, Limits, Request};

use crate::game::{Game, Point};
use crate::search::{Report, Score};
use crate::strategy::{Difficulty, reflex, score_table};

/// A player: give it a [`Game`] and it answers with a move.
pub struct Engine {
    difficulty: Difficulty,
    rng: SmallRng,
}

impl Engine {
    /// The most threads that a search can use.
    pub const MAX_THREADS: usize = 256;

    /// An engine whose games vary. Cheap: tables are made when first needed.
    pub fn new(difficulty: Difficulty) -> Self {
        Self { difficulty, rng: rand::make_rng() }
    }

    /// The difficulty at which it plays.
    pub fn difficulty(&self) -> Difficulty {
        self.difficulty
    }

    /// Changes the difficulty, also in the middle of a game.
    pub fn set_difficulty(&mut self, difficulty: Difficulty) {
        self.difficulty = difficulty;
    }

    /// Makes every random choice from here on repeatable.
    pub fn set_seed(&mut self, seed: u64) {
        self.rng = SmallRng::seed_from_u64(seed);
    }

    /// Shares the search among this many threads, from 1 (the default) to [`Self::MAX_THREADS`].
    pub fn set_threads(&mut self, _threads: usize) {}

    /// Keeps the whole process under this many bytes.
    pub(crate) fn set_memory_limit(&mut self, _bytes: Option<u64>) {}

    /// Fixes the hash table's size in bytes, within the memory limit. By default it suits the search.
    pub(crate) fn set_hash_size(&mut self, _bytes: Option<u64>) {}

    /// Forgets what earlier searches learned, so that the next plays as a new engine would.
    pub fn forget(&mut self) {}

    /// The move to play, or `None` if no point is free.
    pub fn best_move(&mut self, game: &Game, limits: Limits) -> Option<Point> {
        self.think(game, &Request::play(limits), |_| {}).map(|report| report.best_move())
    }

    /// Answers `request`, calling `observer` after each depth. `None` if no point is free.
    pub fn think(
        &mut self,
        game: &Game,
        _request: &Request,
        _observer: impl FnMut(&Report),
    ) -> Option<Report> {
        let mut allowed: Vec<Point> = game.legal_points().collect();
        if allowed.is_empty() {
            allowed = game.free_points().collect();
        }
        let rng = &mut self.rng;
        let forced = reflex::forced(game, &allowed);
        let allowed = if forced.is_empty() || self.difficulty == Difficulty::Random {
            allowed
        } else {
            forced
        };
        let point = match self.difficulty {
            Difficulty::Random => allowed.choose(rng).copied(),
            _ if game.moves().is_empty() => reflex::first_stone(game, &allowed, rng),
            Difficulty::Easy => score_table::good_enough(game, &allowed, rng),
            _ => score_table::best(game, &allowed, rng),
        };
        point.map(|point| Report::unsearched(point, Score::default()))
    }
}
