//! Shares the time and nodes of one request among many searches, and adds a weaker player's errors.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::time::Duration;

use rand::prelude::*;

use crate::engine::{Engine, Limits, Request, SearchError};
use crate::game::{Game, Point, Side, Size, Symmetry};
use crate::opening::Opening;
use crate::random::Generator;
use crate::search::{Report, Score};
use crate::strategy::Difficulty;

/// A decision may take the remaining match time divided by this.
const MATCH_SHARES: u32 = 12;
/// A player with noisy scores ranks this many extra moves, so that the noise can favour one of them.
const SPARE_LINES: usize = 3;

/// How well a player judges an opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Skill {
    /// The most nodes for a turn.
    pub nodes: Option<u64>,
    /// The largest random error that is added to a score.
    pub noise: i32,
}

impl Skill {
    pub const FULL: Self = Self { nodes: None, noise: 0 };

    pub fn of(difficulty: Difficulty) -> Self {
        let (nodes, noise) = match difficulty {
            Difficulty::Hell => return Self::FULL,
            Difficulty::Hard => (10_000, 60),
            Difficulty::Normal => (3_000, 160),
            Difficulty::Easy | Difficulty::Beginner | Difficulty::Random => (1_000, 400),
            Difficulty::Strength(level) => {
                (800 << (level / 12), (100 - i32::from(level)).pow(2) / 20)
            }
        };
        Self { nodes: Some(nodes), noise }
    }
}

/// A point, and its score for the side whose stone goes there.
#[derive(Clone, Copy, Debug)]
pub struct Ranked {
    pub point: Point,
    pub score: i32,
}

pub struct Judge<'a> {
    pub engine: &'a mut Engine,
    pub rng: &'a mut Generator,
    pub request: &'a Request,
    noise: i32,
    /// When the current work must end, on the engine's clock.
    deadline: Option<Duration>,
    pub nodes_left: Option<u64>,
    /// The nodes used so far, including any beyond a search's limit.
    pub visited: u64,
}

impl<'a> Judge<'a> {
    pub fn new(
        engine: &'a mut Engine,
        request: &'a Request,
        skill: Skill,
        rng: &'a mut Generator,
    ) -> Self {
        let limits = request.limits();
        let share = limits.time_left.map(|left| left / MATCH_SHARES);
        let time = limits.effective_turn().into_iter().chain(share).min();
        let deadline =
            time.map(|time| engine.now().saturating_add(time.saturating_sub(request.elapsed)));
        let nodes_left = limits.nodes.into_iter().chain(skill.nodes).min();
        let noise = skill.noise;
        Self { engine, rng, request, noise, deadline, nodes_left, visited: 0 }
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_sub(self.engine.now()))
    }

    pub fn is_spent(&self) -> bool {
        self.nodes_left == Some(0)
            || self.time_left() == Some(Duration::ZERO)
            || self.request.control().is_stopped()
    }

    /// Does `work` within the remaining time and nodes, divided by `shares`.
    pub fn with_share<T>(&mut self, shares: usize, work: impl FnOnce(&mut Self) -> T) -> T {
        let (deadline, nodes) = (self.deadline, self.nodes_left);
        let time = self.time_left().map(|time| time / shares as u32);
        let granted = nodes.map(|nodes| nodes / shares as u64);
        self.deadline = time.map(|time| self.engine.now().saturating_add(time));
        self.nodes_left = granted;
        let visited = self.visited;
        let result = work(self);
        self.deadline = deadline;
        self.nodes_left = nodes.map(|nodes| nodes.saturating_sub(self.visited - visited));
        result
    }

    /// The best move of `game` and its score, searched with the whole remaining budget.
    pub fn best(&mut self, game: &Game) -> Result<Ranked, SearchError> {
        let report = self.search(game, Vec::new(), 1, self.limits())?;
        Ok(Ranked { point: report.best_move(), score: self.add_noise(report.score()) })
    }

    /// The best `count` of `points` in `game`, best first, searched with the whole remaining budget.
    pub fn rank(
        &mut self,
        game: &Game,
        points: &[Point],
        count: usize,
    ) -> Result<Vec<Ranked>, SearchError> {
        let excluded = game.free_points().filter(|point| !points.contains(point)).collect();
        let lines = if self.noise == 0 { count } else { count + SPARE_LINES };
        let report = self.search(game, excluded, lines.min(points.len()), self.limits())?;
        let mut ranked: Vec<Ranked> = (report.lines.iter())
            .map(|line| Ranked { point: line.moves[0], score: self.add_noise(line.score) })
            .collect();
        ranked.sort_by_key(|ranked| Reverse(ranked.score));
        ranked.truncate(count);
        Ok(ranked)
    }

    /// As [`rank`](Self::rank), but skips a point that makes the same shape as another, or as a
    /// fifth move on offer. The rule forbids only the symmetries of the whole board, but players
    /// also count a shifted shape as the same.
    pub fn rank_distinct(
        &mut self,
        opening: &Opening,
        mut points: Vec<Point>,
        count: usize,
    ) -> Result<Vec<Ranked>, SearchError> {
        let game = opening.game();
        points.shuffle(self.rng);
        points.sort_by_key(|point| point.distance(game.size().centre()));
        let mut shapes: HashSet<_> = opening.offers().iter().map(|&it| shape(game, it)).collect();
        points.retain(|&point| shapes.insert(shape(game, point)));
        self.rank(game, &points, count)
    }

    /// The remaining budget.
    pub fn limits(&self) -> Limits {
        let (nodes, depth) = (self.nodes_left.map(|left| left.max(1)), self.request.limits().depth);
        Limits { turn: self.time_left(), nodes, depth, ..Limits::default() }
    }

    /// A search that scores all its `lines`, however small the limits.
    pub fn search(
        &mut self,
        game: &Game,
        excluded: Vec<Point>,
        lines: usize,
        limits: Limits,
    ) -> Result<Report, SearchError> {
        let request = Request::analyze(limits, lines).with_control(self.request.control());
        let request = Request { excluded, finishes_first_depth: true, ..request };
        let report = self.engine.search(game, &request, |_| {})?;
        // Each search is charged its node limit, except that a ranking is charged any overrun too,
        // since its first depth can cost far more.
        let cost = limits.nodes.unwrap_or(0).max(if lines > 1 { report.nodes } else { 0 });
        self.visited += cost;
        self.nodes_left = self.nodes_left.map(|left| left.saturating_sub(cost));
        Ok(report)
    }

    /// `score` with this player's random error. A forced result stays exact.
    pub fn add_noise(&mut self, score: Score) -> i32 {
        let is_exact = self.noise == 0 || score.is_forced();
        score.0 + if is_exact { 0 } else { self.rng.random_range(-self.noise..=self.noise) }
    }
}

/// A canonical form of the stones of `game` with one more on `point`. It is the same under any
/// rotation, reflection or shift.
pub fn shape(game: &Game, point: Point) -> Option<Vec<(Point, usize)>> {
    let room = Size::square(Size::MAX).ok()?;
    let turned = |symmetry: Symmetry| {
        let points = game.moves().iter().chain([&point]).map(|&it| symmetry.apply(it, room));
        let (left, top) =
            (points.clone().map(|it| it.x).min()?, points.clone().map(|it| it.y).min()?);
        let shifted = points.map(|it| Point::new(it.x - left, it.y - top));
        let mut stones: Vec<_> = shifted.zip((0..).map(|n| Side::after(n) as usize)).collect();
        stones.sort_unstable();
        Some(stones)
    };
    Symmetry::ALL.into_iter().filter_map(turned).min()
}
