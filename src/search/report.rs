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
}

/// The best moves found so far, and the work that went into them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The best lines, best first. Never empty.
    pub lines: Vec<Line>,
    /// The last completed depth; 0 for a move that was chosen without a search.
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
        let lines = vec![Line { score, moves: vec![point] }];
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
