//! The search's public interface: settings, the clock, threads and the hash table's lifetime.

mod budget;
mod clock;
mod error;
mod evaluate;
mod helpers;
mod pool;
mod request;
mod slices;
#[cfg(test)]
mod tests;
mod timekeeper;
mod twins;
mod vote;

use std::sync::Arc;
use std::time::Duration;

use rand::prelude::*;

use self::clock::Clock;
pub use self::error::SearchError;
pub use self::evaluate::Estimate;
use self::evaluate::Evaluators;
use self::pool::Pool;
pub use self::request::{Control, Limits, Request};
use self::slices::Job;
pub use self::slices::Slice;
use crate::eval::Model;
use crate::game::{Game, Point};
use crate::random::{Generator, fresh_seed};
use crate::search::{Params, Report};
use crate::strategy::{Difficulty, Style};

/// The search: give it a [`Game`] and it answers with a move.
///
/// It keeps a hash table from one search to the next, so use one engine for a whole game.
///
/// ```
/// use wuzi::{Difficulty, Engine, Game, Limits, Rule, SearchError, Size};
///
/// let mut game = Game::new(Size::square(15)?, Rule::Renju);
/// let mut engine = Engine::new(Difficulty::Hard);
/// engine.set_seed(7);
/// engine.set_memory_limit(Some(64 << 20));
/// while game.outcome().is_none() {
///     game.play(engine.choose_move(&game, Limits::default())?)?;
/// }
/// assert_eq!(engine.choose_move(&game, Limits::default()), Err(SearchError::GameOver));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Engine {
    difficulty: Difficulty,
    threads: usize,
    seed: Option<u64>,
    /// Stands in for a seed that was not given; drawn anew for each game.
    entropy: u64,
    /// `None` for the shipped one, which is decoded only when needed.
    model: Option<Arc<Model>>,
    params: Params,
    pool: Pool,
    /// The style of the search that filled the hash table. Its scores would mislead another style.
    last_style: Option<Style>,
    rng: Generator,
    clock: Clock,
    /// The search that is under way in slices.
    job: Option<Job>,
    evaluators: Evaluators,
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
            params: Params::default(),
            pool: Pool::default(),
            last_style: None,
            rng,
            clock: Clock::default(),
            job: None,
            evaluators: Evaluators::default(),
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

    /// Makes every random choice from here on repeatable, and the same on every target.
    ///
    /// WebAssembly in a browser has no entropy, so there games vary only by their seeds.
    pub fn set_seed(&mut self, seed: u64) {
        self.seed = Some(seed);
        self.rng = Generator::seed_from_u64(seed);
    }

    /// Shares the full search among this many threads, from 1 (the default) to [`Self::MAX_THREADS`].
    ///
    /// A search starts no more than the process has cores, or than the memory limit allows.
    pub fn set_threads(&mut self, threads: usize) {
        self.threads = threads.clamp(1, Self::MAX_THREADS);
    }

    /// Replaces the system's clock with `now`, which gives the time since any fixed moment.
    ///
    /// The thread that asked for a search calls it every few hundred nodes. WebAssembly in a
    /// browser has no other clock.
    ///
    /// ```
    /// use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
    /// use std::time::Duration;
    /// use wuzi::{Difficulty, Engine, Game, Limits, Request, Rule, Size};
    ///
    /// let mut engine = Engine::new(Difficulty::Hell);
    /// let readings = AtomicU64::new(0);
    /// engine.set_clock(move || Duration::from_secs(readings.fetch_add(1, Relaxed)) / 1000);
    /// let request = Request::analyze(Limits::default().with_turn(Duration::from_millis(50)), 1);
    /// let report = engine.search(&Game::new(Size::square(15)?, Rule::Caro), &request, |_| {})?;
    /// assert!((45..=50).contains(&report.elapsed.as_millis()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_clock(&mut self, now: impl Fn() -> Duration + Send + Sync + 'static) {
        self.clock = Clock::new(now);
    }

    /// Keeps the engine under this many bytes, counting its code and model. The least is 32 MiB.
    pub fn set_memory_limit(&mut self, bytes: Option<u64>) {
        self.pool.memory_limit = bytes;
    }

    /// Fixes the hash table's size in bytes, within the memory limit.
    ///
    /// By default it suits the search, up to 512 MiB for a long one.
    pub fn set_hash_size(&mut self, bytes: Option<u64>) {
        self.pool.hash_size = bytes;
    }

    /// Plays by `model` instead of the built-in one. Engines may share it.
    pub fn set_model(&mut self, model: Arc<Model>) {
        self.model = Some(model);
        self.job = None;
        self.pool.forget();
    }

    pub(crate) fn model(&mut self) -> Arc<Model> {
        self.model.get_or_insert_with(Model::shipped).clone()
    }

    /// The time on the engine's clock.
    pub(crate) fn now(&self) -> Duration {
        self.clock.now()
    }

    /// A seed for random choices outside the search, drawn from the engine's own generator.
    pub(crate) fn draw_seed(&mut self) -> u64 {
        self.rng.random()
    }

    #[cfg(any(test, feature = "train"))]
    pub(crate) fn set_params(&mut self, params: Params) {
        self.params = params;
    }

    /// Forgets what earlier searches learned, so that the next plays as a new engine would.
    pub fn forget(&mut self) {
        self.job = None;
        self.pool.forget();
        self.entropy = self.rng.random();
        if let Some(seed) = self.seed {
            self.set_seed(seed);
        }
    }

    /// The move to play, at the engine's difficulty. It is a renju foul only if no other point is free.
    pub fn choose_move(&mut self, game: &Game, limits: Limits) -> Result<Point, SearchError> {
        self.search(game, &Request::play(limits), |_| {}).map(|report| report.best_move())
    }

    /// Answers `request`, calling `observer` after each depth.
    ///
    /// A search that is cut short inside the first depth reports the moves that it has scored,
    /// with a depth of 0. A request to play always gets a move.
    ///
    /// ```
    /// use wuzi::{Difficulty, Engine, Game, Limits, Request, Rule, Size};
    ///
    /// let mut game = Game::new(Size::square(15)?, Rule::Freestyle);
    /// for point in "h8 a1 i8 a3 j8 a5".split(' ') {
    ///     game.play(point.parse()?)?;
    /// }
    /// let request = Request::analyze(Limits::default().with_nodes(10_000), 2);
    /// let request = request.with_excluded(["g8".parse()?]);
    /// let report = Engine::new(Difficulty::Hell)
    ///     .search(&game, &request, |so_far| println!("depth {}", so_far.depth))?;
    /// assert_eq!(report.best_move().to_string(), "k8");
    /// assert_eq!(report.lines[0].score.plies_to_win(), Some(3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn search(
        &mut self,
        game: &Game,
        request: &Request,
        observer: impl FnMut(&Report),
    ) -> Result<Report, SearchError> {
        self.job = None;
        self.answer(game, request, &request.choices(game)?, observer)
    }
}
