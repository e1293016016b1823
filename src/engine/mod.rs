//! The public face of the search: settings, the clock, threads and the hash table's lifetime.

mod budget;
mod pool;
mod request;
#[cfg(test)]
mod tests;
mod timekeeper;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, LazyLock};
use std::time::Instant;

use rand::prelude::*;

use self::budget::Budget;
use self::pool::Pool;
pub use self::request::{Control, Limits, Request};
use self::timekeeper::{Clock, Timekeeper};
use crate::eval::Model;
use crate::game::{Game, Point};
use crate::random::{Generator, fresh_seed};
use crate::search::{Params, Report, Score, Task};
use crate::strategy::{Difficulty, Judge, Plan, Style, reflex};

/// A player: give it a [`Game`] and it answers with a move.
pub struct Engine {
    difficulty: Difficulty,
    threads: usize,
    seed: Option<u64>,
    /// Stands in for a seed that was not given; drawn anew for each game.
    entropy: u64,
    /// `None` for the shipped one, which is decoded only when needed.
    model: Option<Arc<Model>>,
    /// `None` for those that suit the model.
    params: Option<Params>,
    pool: Pool,
    /// What the table's scores were searched with, since another style's would mislead.
    last_style: Option<Style>,
    rng: Generator,
}

impl Engine {
    /// The most threads that a search can use.
    pub const MAX_THREADS: usize = 256;

    /// An engine whose games vary. Cheap: tables are made when first needed.
    pub fn new(difficulty: Difficulty) -> Self {
        let mut rng = Generator::seed_from_u64(fresh_seed());
        Self {
            difficulty,
            threads: 1,
            seed: None,
            entropy: rng.random(),
            model: None,
            params: None,
            pool: Pool::default(),
            last_style: None,
            rng,
        }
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
        self.seed = Some(seed);
        self.rng = Generator::seed_from_u64(seed);
    }

    /// Shares the full search among this many threads, from 1 (the default) to [`Self::MAX_THREADS`].
    pub fn set_threads(&mut self, threads: usize) {
        self.threads = threads.clamp(1, Self::MAX_THREADS);
    }

    /// Keeps the whole process under this many bytes.
    pub(crate) fn set_memory_limit(&mut self, bytes: Option<u64>) {
        self.pool.memory_limit = bytes;
    }

    /// Fixes the hash table's size in bytes, within the memory limit. By default it suits the search.
    pub(crate) fn set_hash_size(&mut self, bytes: Option<u64>) {
        self.pool.hash_size = bytes;
    }

    pub(crate) fn set_model(&mut self, model: Arc<Model>) {
        self.model = Some(model);
        self.pool.forget();
    }

    #[cfg(feature = "train")]
    pub(crate) fn set_params(&mut self, params: Params) {
        self.params = Some(params);
    }

    /// Forgets what earlier searches learned, so that the next plays as a new engine would.
    pub fn forget(&mut self) {
        self.pool.forget();
        self.entropy = self.rng.random();
        if let Some(seed) = self.seed {
            self.set_seed(seed);
        }
    }

    /// The move to play, or `None` if no point is free.
    pub fn best_move(&mut self, game: &Game, limits: Limits) -> Option<Point> {
        self.think(game, &Request::play(limits), |_| {}).map(|report| report.best_move())
    }

    /// Answers `request`, calling `observer` after each depth. `None` if no point is free.
    pub fn think(
        &mut self,
        game: &Game,
        request: &Request,
        mut observer: impl FnMut(&Report),
    ) -> Option<Report> {
        let started = request.started.unwrap_or_else(Instant::now);
        self.think_by(&|| started.elapsed(), game, request, &mut observer)
    }

    fn think_by(
        &mut self,
        clock: Clock,
        game: &Game,
        request: &Request,
        observer: &mut dyn FnMut(&Report),
    ) -> Option<Report> {
        let allowed = allowed_points(game, &request.excluded)?;
        // The full search is repeatable under a limit of nodes or depth, with or without a seed.
        let is_full = self.difficulty == Difficulty::Hell || request.lines.is_some();
        let is_fixed = is_full && request.limits.is_counted();
        let seed = self.seed.unwrap_or(if is_fixed { 0 } else { self.entropy });
        let mut rng = if is_fixed {
            Generator::seed_from_u64(seed)
        } else {
            Generator::from_rng(&mut self.rng)
        };

        let plan = match request.lines {
            Some(_) => Plan::Search(Style { noise: 0, ..Style::FULL }, allowed.clone()),
            None => self.difficulty.plan(game, &allowed, &mut rng)?,
        };
        let report = match plan {
            Plan::Play(point, score) => Some(Report::unsearched(point, score)),
            Plan::Search(style, choices) => {
                let search = AssertUnwindSafe(|| {
                    self.search(clock, game, request, (style, seed), &choices, observer)
                });
                catch_unwind(search).inspect_err(|_| self.pool.forget()).unwrap_or(None)
            }
        };
        let fallback = || {
            Some(Report::unsearched(reflex::fallback(game, &allowed, &mut rng)?, Score::default()))
        };
        Some(Report { elapsed: clock(), ..report.or_else(fallback)? })
    }

    fn search(
        &mut self,
        clock: Clock,
        game: &Game,
        request: &Request,
        (style, seed): (Style, u64),
        allowed: &[Point],
        observer: &mut dyn FnMut(&Report),
    ) -> Option<Report> {
        static HAND_SET: LazyLock<Arc<Model>> = LazyLock::new(|| Arc::new(Model::hand_set()));
        // Play and analysis at full strength differ only in noise, and may share a table.
        let outlook = Style { noise: 0, ..style };
        if self.last_style.replace(outlook).is_some_and(|last| last != outlook) {
            self.pool.forget();
        }
        let model = &match style.judge {
            Judge::HandSet => HAND_SET.clone(),
            Judge::Tables => {
                self.model.get_or_insert_with(Model::shipped).with_network(None).into()
            }
            Judge::WholeModel => self.model.get_or_insert_with(Model::shipped).clone(),
        };
        let task = Task {
            game,
            allowed,
            lines: request.lines.unwrap_or(1),
            max_depth: style.max_depth.min(request.limits.depth.unwrap_or(u32::MAX)),
            max_nodes: style.max_nodes.min(request.limits.nodes.unwrap_or(u64::MAX)),
            model,
            params: &self.params.unwrap_or_else(|| Params::suiting(model)),
            noise: style.noise,
            seed,
            sees_combinations: style.sees_combinations,
        };
        let threads = if style.is_full() { self.threads } else { 1 };
        let time = Budget::new(&request.limits, game).deadline;
        self.pool.search(&task, threads, time, &mut Timekeeper::new(game, request, clock, observer))
    }
}

/// The legal points that are not excluded; failing that, the legal ones; failing that, any free one.
fn allowed_points(game: &Game, excluded: &[Point]) -> Option<Vec<Point>> {
    let legal: Vec<Point> = game.legal_points().collect();
    let wanted = legal.iter().copied().filter(|point| !excluded.contains(point)).collect();
    [wanted, legal, game.free_points().collect()].into_iter().find(|points| !points.is_empty())
}
