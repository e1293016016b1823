//! What a search found.

use std::time::Duration;

use super::Score;
use crate::game::Point;

/// One move, and the play that is expected to follow it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The move's worth to the side that plays it.
    pub score: Score,
    /// The move itself, then the replies. Never empty.
    pub moves: Vec<Point>,
    /// In the analysis of a symmetric position, the move's mirror images. They have its score, and
    /// get no lines of their own.
    pub twins: Vec<Point>,
    pub(super) draws_in_1000: Option<u16>,
}

impl Line {
    pub(crate) fn new(score: Score, moves: Vec<Point>) -> Self {
        Self { score, moves, twins: Vec::new(), draws_in_1000: None }
    }

    /// The chance that the game is drawn, from 0 to 1. It tells a dead position from a sharp one
    /// with the same score. `None` outside analysis, and for a model that has not learned draws.
    pub fn draw_chance(&self) -> Option<f64> {
        self.draws_in_1000.map(|draws| f64::from(draws) / 1000.0)
    }

    /// Whether `point` is the line's move, or one of its twins.
    pub fn covers(&self, point: Point) -> bool {
        self.moves[0] == point || self.twins.contains(&point)
    }
}

/// The best moves found so far, and the work that went into them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The best lines, best first. Never empty.
    pub lines: Vec<Line>,
    /// The last completed depth; 0 if there was no search, or if its first depth was cut short.
    pub depth: u32,
    /// The length of the longest line that was looked at.
    pub max_ply: u32,
    /// The positions visited.
    pub nodes: u64,
    /// The time since the request.
    pub elapsed: Duration,
}

impl Report {
    pub(crate) fn unsearched(point: Point, score: Score) -> Self {
        let lines = vec![Line::new(score, vec![point])];
        Self { lines, depth: 0, max_ply: 0, nodes: 0, elapsed: Duration::ZERO }
    }

    /// The move to play.
    pub fn best_move(&self) -> Point {
        self.lines[0].moves[0]
    }

    /// The score of the move to play, or `None` if it was chosen without one, as `easy` chooses.
    pub fn known_score(&self) -> Option<Score> {
        (self.depth > 0 || self.nodes > 0 || self.score().is_forced()).then(|| self.score())
    }

    /// The first line's score, for callers that know that a search gave it one.
    pub(crate) fn score(&self) -> Score {
        self.lines[0].score
    }
}
