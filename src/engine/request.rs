//! What a caller asks of the engine, and how it steers a running search.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use crate::game::Point;

/// How much the engine may spend on one move. With no limit at all it thinks for one second.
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
    /// Limits the time of the move.
    pub fn with_turn(self, turn: Duration) -> Self {
        Self { turn: Some(turn), ..self }
    }

    /// Limits the time of the rest of the game.
    pub fn with_time_left(self, time_left: Duration) -> Self {
        Self { time_left: Some(time_left), ..self }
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
}

/// A question for [`Engine::think`](super::Engine::think).
#[derive(Clone, Debug)]
pub struct Request {
    pub(crate) limits: Limits,
    /// How many best moves to rank; `None` when only a move to play is wanted.
    pub(crate) lines: Option<usize>,
    /// Points not to play, unless no other is left.
    pub(crate) excluded: Vec<Point>,
    /// When the clock started, if before the call.
    pub(crate) started: Option<Instant>,
    pub(crate) control: Control,
}

impl Request {
    /// Asks for a move to play, at the engine's difficulty. An obvious one comes at once.
    pub fn play(limits: Limits) -> Self {
        Self {
            limits,
            lines: None,
            excluded: Vec::new(),
            started: None,
            control: Control::default(),
        }
    }

    /// Asks for the best `lines` moves, at full strength, each with a score even if it is forced.
    pub fn analyze(limits: Limits, lines: usize) -> Self {
        Self { lines: Some(lines.max(1)), ..Self::play(limits) }
    }

    /// A handle with which another thread can stop this request's search.
    pub fn control(&self) -> Control {
        self.control.clone()
    }
}

/// Steers one request's search from another thread.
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
    pub(crate) fn change_time_limits(&self, limits: Limits) {
        *self.0.new_limits.lock().unwrap_or_else(PoisonError::into_inner) = Some(limits);
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.0.stopped.load(Ordering::Relaxed)
    }

    pub(super) fn take_new_limits(&self) -> Option<Limits> {
        self.0.new_limits.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}
