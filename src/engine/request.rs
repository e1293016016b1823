//! What a caller asks of the engine, and how it steers a running search.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::SearchError;
use crate::game::{Game, Point};
use crate::opening::first_stone;

/// What a move gets when nothing limits it.
const DEFAULT_TURN: Duration = Duration::from_secs(1);

/// How much the engine may spend on one move. With no limit at all it thinks for one second.
///
/// The engine answers within these times, keeping back only what it needs itself. A caller whose
/// answer must then cross a pipe or a network gives it that much less.
///
/// ```
/// use std::time::Duration;
///
/// let limits = wuzi::Limits::default().with_turn(Duration::from_millis(300)).with_nodes(50_000);
/// assert_eq!(limits.nodes, Some(50_000));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The longest that this move may take.
    pub turn: Option<Duration>,
    /// The time left for this and all later moves of the game.
    pub time_left: Option<Duration>,
    /// What is added to `time_left` after each move.
    pub increment: Duration,
    /// The most positions to visit.
    pub nodes: Option<u64>,
    /// The deepest iteration.
    pub depth: Option<u32>,
}

impl Limits {
    /// Limits that no search reaches: it goes on until it is stopped, or has proved its result.
    pub fn endless() -> Self {
        Self::default().with_turn(Duration::MAX)
    }

    /// Limits the time of the move.
    pub fn with_turn(self, turn: Duration) -> Self {
        Self { turn: Some(turn), ..self }
    }

    /// Limits the time of the rest of the game.
    pub fn with_time_left(self, time_left: Duration) -> Self {
        Self { time_left: Some(time_left), ..self }
    }

    /// Adds this to the time of the game after each move.
    pub fn with_increment(self, increment: Duration) -> Self {
        Self { increment, ..self }
    }

    /// Limits the positions visited.
    pub fn with_nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Limits the depth.
    pub fn with_depth(self, depth: u32) -> Self {
        Self { depth: Some(depth), ..self }
    }

    /// Whether nodes or depth limit the search, which makes it repeatable.
    pub(crate) fn is_counted(&self) -> bool {
        self.nodes.is_some() || self.depth.is_some()
    }

    /// The limit of the turn, which is the default one if nothing else limits the move.
    pub(crate) fn effective_turn(&self) -> Option<Duration> {
        self.turn.or((self.time_left.is_none() && !self.is_counted()).then_some(DEFAULT_TURN))
    }
}

/// A request to [`Engine::search`](super::Engine::search): for a move to play, or an analysis.
///
/// Once a request has been stopped, it and its clones stay stopped, and each later search with it
/// ends almost at once. Make a new one, or give it a new [`Control`].
///
/// ```
/// use wuzi::{Control, Difficulty, Engine, Game, Limits, Request, Rule, Size};
///
/// let game = Game::new(Size::square(15)?, Rule::Standard);
/// let request = Request::analyze(Limits::endless(), 1);
/// let control = request.control();
/// let report = Engine::new(Difficulty::Hell).search(&game, &request, |so_far| {
///     if so_far.depth == 3 {
///         control.stop();
///     }
/// })?;
/// assert_eq!(report.depth, 3);
/// assert!(!request.with_control(Control::default()).control().is_stopped());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Request {
    pub(crate) limits: Limits,
    /// How many best moves to rank; `None` when only a move to play is wanted.
    pub(crate) lines: Option<usize>,
    /// Points not to play.
    pub(crate) excluded: Vec<Point>,
    /// How much of the time had passed at the call.
    pub(crate) elapsed: Duration,
    pub(crate) control: Control,
    /// No limit or stop ends the first depth, so that every line gets a score.
    pub(crate) finishes_first_depth: bool,
}

impl Request {
    /// Asks for a move to play, at the engine's difficulty. An obvious one comes at once.
    pub fn play(limits: Limits) -> Self {
        Self {
            limits,
            lines: None,
            excluded: Vec::new(),
            elapsed: Duration::ZERO,
            control: Control::default(),
            finishes_first_depth: false,
        }
    }

    /// Asks for the best `lines` moves, at full strength, each with a score even if it is forced.
    /// Mirror images count as one move: see [`Line::twins`](crate::Line::twins).
    pub fn analyze(limits: Limits, lines: usize) -> Self {
        Self { lines: Some(lines.max(1)), ..Self::play(limits) }
    }

    /// Rules these points out as the move, in place of any that were ruled out before.
    pub fn with_excluded(self, points: impl IntoIterator<Item = Point>) -> Self {
        Self { excluded: points.into_iter().collect(), ..self }
    }

    /// Counts this much of the time as spent already, as when the request has waited in a queue.
    pub fn with_elapsed(self, elapsed: Duration) -> Self {
        Self { elapsed, ..self }
    }

    /// Lets `control` steer the search, in place of the request's own. Requests may share one.
    pub fn with_control(self, control: Control) -> Self {
        Self { control, ..self }
    }

    /// What the search may spend.
    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// A handle with which another thread can stop this request's search.
    pub fn control(&self) -> Control {
        self.control.clone()
    }

    /// The points among which the move is to be chosen; at least one.
    ///
    /// They are fouls only if no other point is free. Renju's first stone goes on the centre.
    pub(crate) fn choices(&self, game: &Game) -> Result<Vec<Point>, SearchError> {
        if game.outcome().is_some() {
            return Err(SearchError::GameOver);
        }
        let legal = Vec::from_iter(game.legal_points());
        let mut points = if legal.is_empty() { game.free_points().collect() } else { legal };
        points.retain(|point| !self.excluded.contains(point));
        match first_stone(game) {
            _ if points.is_empty() => Err(SearchError::AllExcluded),
            Some(centre) if points.contains(&centre) => Ok(vec![centre]),
            _ => Ok(points),
        }
    }
}

/// Steers a search from another thread, or from its observer. Clones steer the same one.
#[derive(Clone, Debug, Default)]
pub struct Control(Arc<Signals>);

#[derive(Debug, Default)]
struct Signals {
    stopped: AtomicBool,
    new_limits: Mutex<Option<Limits>>,
}

impl Control {
    /// Makes the search answer now, with its best move so far.
    pub fn stop(&self) {
        self.0.stopped.store(true, Ordering::Relaxed);
    }

    /// Replaces the search's time limits, which still count from the request.
    pub fn change_time_limits(&self, limits: Limits) {
        *self.0.new_limits.lock().unwrap_or_else(PoisonError::into_inner) = Some(limits);
    }

    /// Whether [`stop`](Self::stop) has been called. Nothing undoes that.
    pub fn is_stopped(&self) -> bool {
        self.0.stopped.load(Ordering::Relaxed)
    }

    pub(super) fn take_new_limits(&self) -> Option<Limits> {
        self.0.new_limits.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}
