//! One search from its request to its answer, whole or a slice at a time.

use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use rand::prelude::*;

use super::clock::Clock;
use super::pool::Pool;
use super::timekeeper::Timekeeper;
use super::twins::Twins;
use super::{Engine, Request, SearchError};
use crate::eval::Model;
use crate::game::{Game, Point};
use crate::random::Generator;
use crate::search::{Monitor, Params, Progress, Report, Score, Task};
use crate::strategy::{Difficulty, Method, Style, Weights, score_table};

/// How far a search has come at the end of a slice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Slice {
    /// The search is not finished. The report has the best moves so far.
    Paused(Report),
    /// The search is finished. The report is its answer.
    Finished(Report),
}

/// A request that is being answered.
pub(super) enum Job {
    /// It needed no search.
    Answered(Report),
    Searching(Box<Search>),
}

pub(super) struct Search {
    game: Game,
    choices: Vec<Point>,
    twins: Twins,
    lines: usize,
    must_move: bool,
    finishes_first_depth: bool,
    /// The difficulty's style, further limited by the request's nodes and depth.
    style: Style,
    seed: u64,
    model: Arc<Model>,
    params: Params,
    threads: usize,
    /// Whether the result must not depend on where the slices end.
    is_repeatable: bool,
    timekeeper: Timekeeper,
    /// What the slices so far have found.
    latest: Option<Report>,
}

impl Engine {
    /// Takes on `request` without searching yet, for a host that has no thread to spare:
    /// [`advance`](Self::advance) then does the work, on the caller's thread alone.
    ///
    /// The request's time runs from now, between the slices too. Any other search abandons this
    /// one, and so do [`forget`](Self::forget) and [`set_model`](Self::set_model).
    ///
    /// ```
    /// use std::time::Duration;
    /// use wuzi::{Difficulty, Engine, Game, Limits, Request, Rule, Size, Slice};
    ///
    /// let mut game = Game::new(Size::square(15)?, Rule::Standard);
    /// game.play("h8".parse()?)?;
    /// let mut engine = Engine::new(Difficulty::Hell);
    /// let request = Request::analyze(Limits::endless(), 2);
    /// engine.set_hash_size(Some(16 << 20));
    /// engine.start(&game, &request)?;
    /// let report = loop {
    ///     match engine.advance(Duration::from_millis(5), |_| {})? {
    ///         Slice::Paused(so_far) if so_far.depth >= 6 => request.control().stop(),
    ///         Slice::Paused(_) => { /* draw, and read the user's input */ }
    ///         Slice::Finished(report) => break report,
    ///     }
    /// };
    /// assert!(report.depth >= 6);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn start(&mut self, game: &Game, request: &Request) -> Result<(), SearchError> {
        self.job = None;
        self.take_on(game, request, &request.choices(game)?, 1)
    }

    /// Goes on with the search of [`start`](Self::start) for about `slice`, calling `observer` after each depth.
    ///
    /// The first slice finishes the first depth. Under a limit of nodes or depth, a slice ends only
    /// when a depth is complete, however long that takes. The answer is then the same as that of
    /// [`search`](Self::search).
    pub fn advance(
        &mut self,
        slice: Duration,
        mut observer: impl FnMut(&Report),
    ) -> Result<Slice, SearchError> {
        let mut search = match self.job.take().ok_or(SearchError::NotStarted)? {
            Job::Answered(report) => return Ok(Slice::Finished(report)),
            Job::Searching(search) => search,
        };
        let run = || search.run(&mut self.pool, &self.clock, slice, &mut observer);
        let slice = catch_unwind(AssertUnwindSafe(run)).unwrap_or_else(|panic| {
            self.pool.forget();
            Err(SearchError::from_panic(&*panic))
        })?;
        if matches!(slice, Slice::Paused(_)) {
            self.job = Some(Job::Searching(search));
        }
        Ok(slice)
    }

    /// Answers `request` with one of `allowed`, in one go and on every thread.
    pub(super) fn answer(
        &mut self,
        game: &Game,
        request: &Request,
        allowed: &[Point],
        observer: impl FnMut(&Report),
    ) -> Result<Report, SearchError> {
        self.take_on(game, request, allowed, self.threads)?;
        let (Slice::Finished(report) | Slice::Paused(report)) =
            self.advance(Duration::MAX, observer)?;
        Ok(report)
    }

    fn take_on(
        &mut self,
        game: &Game,
        request: &Request,
        allowed: &[Point],
        threads: usize,
    ) -> Result<(), SearchError> {
        let timekeeper = Timekeeper::new(game, request, self.now());
        // The full search is repeatable under a limit of nodes or depth, with or without a seed.
        let is_full = self.difficulty == Difficulty::Hell || request.lines.is_some();
        let is_fixed = is_full && request.limits.is_counted();
        let seed = self.seed.unwrap_or(if is_fixed { 0 } else { self.entropy });
        let mut rng = if is_fixed {
            Generator::seed_from_u64(seed)
        } else {
            Generator::from_rng(&mut self.rng)
        };
        let method = match request.lines {
            Some(_) => Some(Method::Search(Style { noise: 0, ..Style::FULL }, allowed.to_vec())),
            None => self.difficulty.method(game, allowed, &mut rng),
        };
        self.job = Some(match method.ok_or(SearchError::AllExcluded)? {
            Method::Play(point, score) => {
                let elapsed = timekeeper.elapsed(self.now());
                Job::Answered(Report { elapsed, ..Report::unsearched(point, score) })
            }
            Method::Search(style, mut choices) => {
                let is_repeatable = request.limits.is_counted() || !style.is_full();
                if !is_repeatable && !self.clock.runs() {
                    return Err(SearchError::NoClock);
                }
                let model = self.model_for(style);
                let must_move = request.lines.is_none();
                let twins =
                    if must_move { Twins::default() } else { Twins::take_from(&mut choices, game) };
                Job::Searching(Box::new(Search {
                    game: game.clone(),
                    choices,
                    twins,
                    lines: request.lines.unwrap_or(1),
                    must_move,
                    finishes_first_depth: must_move || request.finishes_first_depth,
                    style: Style {
                        max_depth: style.max_depth.min(request.limits.depth.unwrap_or(u32::MAX)),
                        max_nodes: style.max_nodes.min(request.limits.nodes.unwrap_or(u64::MAX)),
                        ..style
                    },
                    seed,
                    params: self.params,
                    model,
                    threads: if style.is_full() { threads } else { 1 },
                    is_repeatable,
                    timekeeper,
                    latest: None,
                }))
            }
        });
        Ok(())
    }

    /// The model that `style` evaluates with. A change of style clears the hash table.
    fn model_for(&mut self, style: Style) -> Arc<Model> {
        static HAND_SET: LazyLock<Arc<Model>> = LazyLock::new(|| Arc::new(Model::hand_set()));
        // Play and analysis at full strength differ only in noise, and may share a table.
        let noiseless = Style { noise: 0, ..style };
        if self.last_style.replace(noiseless).is_some_and(|last| last != noiseless) {
            self.pool.forget();
        }
        match style.weights {
            Weights::HandSet => HAND_SET.clone(),
            Weights::Tables => self.model().with_network(None).into(),
            Weights::WholeModel => self.model(),
        }
    }
}

impl Search {
    fn run(
        &mut self,
        pool: &mut Pool,
        clock: &Clock,
        slice: Duration,
        observer: &mut dyn FnMut(&Report),
    ) -> Result<Slice, SearchError> {
        let task = Task {
            game: &self.game,
            allowed: &self.choices,
            lines: self.lines,
            max_depth: self.style.max_depth,
            max_nodes: self.style.max_nodes,
            finishes_first_depth: self.finishes_first_depth,
            rates_draws: !self.must_move,
            model: &self.model,
            params: &self.params,
            noise: self.style.noise,
            seed: self.seed,
            sees_combinations: self.style.sees_combinations,
            team: None,
        };
        let time = self.timekeeper.deadline();
        let mut watch = Watch {
            timekeeper: &mut self.timekeeper,
            clock,
            observer: &mut |report| observer(&self.twins.add_to(report)),
            slice_end: clock.now().saturating_add(slice),
            pauses_within_depths: !self.is_repeatable,
            has_result: self.latest.is_some(),
            is_paused: false,
        };
        let report = match self.latest.take() {
            None => match pool.search(&task, self.threads, time, &mut watch) {
                Err(SearchError::CutShort) if self.must_move => unsearched_move(&task)?,
                answer => answer?,
            },
            Some(latest) if watch.timekeeper.is_over(clock.now()) => latest,
            Some(latest) => pool.resume(&task, &mut watch).unwrap_or(latest),
        };
        let elapsed = watch.timekeeper.elapsed(clock.now());
        let report = self.twins.add_to(Report { elapsed, ..report });
        Ok(if watch.is_paused {
            Slice::Paused(self.latest.insert(report).clone())
        } else {
            Slice::Finished(report)
        })
    }
}

/// The point that looks best, for a player who was stopped before any move had a score.
fn unsearched_move(task: &Task) -> Result<Report, SearchError> {
    let point =
        score_table::best(task.game, task.allowed, &mut Generator::seed_from_u64(task.seed));
    Ok(Report::unsearched(point.ok_or(SearchError::AllExcluded)?, Score::default()))
}

/// Watches one slice: tells the observer, asks the timekeeper, and pauses when the slice is up.
struct Watch<'a> {
    timekeeper: &'a mut Timekeeper,
    clock: &'a Clock,
    observer: &'a mut dyn FnMut(Report),
    slice_end: Duration,
    pauses_within_depths: bool,
    /// Whether the first depth is complete.
    has_result: bool,
    is_paused: bool,
}

impl Monitor for Watch<'_> {
    fn begin(&mut self) {
        if !self.has_result {
            self.timekeeper.begin(self.clock.now());
        }
    }

    fn should_stop(&mut self) -> bool {
        let now = self.clock.now();
        if self.timekeeper.is_over(now) {
            return true;
        }
        self.is_paused = self.has_result && self.pauses_within_depths && now >= self.slice_end;
        self.is_paused
    }

    fn after_depth(&mut self, progress: &Progress) -> ControlFlow<()> {
        self.has_result = true;
        let now = self.clock.now();
        let elapsed = self.timekeeper.elapsed(now);
        (self.observer)(Report { elapsed, ..progress.report.clone() });
        self.timekeeper.after_depth(progress, now)?;
        self.is_paused = now >= self.slice_end;
        if self.is_paused { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
