//! Where a game was won and lost, and why.
//!
//! ```
//! use wuzi::analysis::review::Reviewer;
//! use wuzi::record::GameTree;
//! use wuzi::{Difficulty, Engine, Limits, Origin};
//!
//! let tree: GameTree = "h8h9i7i9g7g9a1j9f9k9".parse()?;
//! let reviewer = Reviewer::new(&tree, Limits::default().with_nodes(3_000))?;
//! let review = reviewer.finish(&mut Engine::new(Difficulty::Hell))?;
//! let seventh = &review.moves[6];
//! assert!(review.explain(seventh, Origin::Top).unwrap().contains("allows an open four at "));
//! println!("{}", review.conclusion(Origin::Top));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod annotation;
mod earlier;
mod grading;
mod json;
mod lesson;
mod players;
mod reason;
mod reviewer;
#[cfg(test)]
mod tests;
mod words;

pub use self::lesson::{Lesson, Merit, TriedMove, holds};
pub use self::players::PlayerRecord;
pub use self::reason::Reason;
pub use self::reviewer::{ReviewError, Reviewer};
use super::decision::Assessment;
use crate::game::{Outcome, Point, Side};
use crate::opening::{Action, OpeningRule, Role, StandardOpening};
use crate::record::{Ending, GameTree, NodeId};
use crate::search::{Line, Score};

/// The review of a game's main line. It serializes as its [JSON](Self::to_json) with row 1 at the top.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// The game, as it was given.
    pub tree: GameTree,
    /// The result that the board shows, or else the recorded one. `None` for an unfinished game.
    pub result: Option<Ending>,
    /// One for each move, passes included.
    pub moves: Vec<ReviewedMove>,
    /// The opening rule that the game names.
    pub opening_rule: Option<OpeningRule>,
    /// In renju, the opening that the first three stones make.
    pub standard_opening: Option<StandardOpening>,
    /// What the players decided under the opening rule, if the record says.
    pub decisions: Vec<JudgedDecision>,
}

/// One move of a review.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// The move's node in the tree.
    pub node: NodeId,
    /// The move's number, counted from 1.
    pub number: usize,
    /// Who made it.
    pub side: Side,
    /// `None` for a pass.
    pub point: Option<Point>,
    /// The position after the move, for the side that made it.
    pub score: Score,
    /// How the move ended the game, if it did. A five's `score` is a win in one ply.
    pub outcome: Option<Outcome>,
    /// What the best move that was found is worth; never less than `score`.
    pub best_score: Score,
    /// Whether it belongs to a prescribed opening, and so is not judged.
    pub is_opening: bool,
    /// What was wrong with it, if it was a mistake.
    pub mistake: Option<Mistake>,
}

/// How much a mistake gave away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Grade {
    /// It loses by force, or gives away a forced win, 15 points of win chance or, in a bad
    /// position, two thirds of the odds.
    Mistake,
    /// It gives away 30 points of win chance or, in a bad position, nine tenths of the odds.
    Blunder,
}

/// Why a move was bad, and what was better.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// How bad it was.
    pub grade: Grade,
    /// Why it was bad.
    pub reason: Reason,
    /// How the opponent makes use of it, starting with the reply.
    pub refutation: Vec<Point>,
    /// What to play instead: in a bad position, the best resistance.
    pub better: Line,
}

/// A player's stones, swap or offers under an opening rule.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct JudgedDecision {
    /// Who decided.
    pub role: Role,
    /// The colour with which that player went on to play.
    pub side: Side,
    /// What was decided.
    pub actions: Vec<Action>,
    /// What it was worth, and what was worth more.
    pub assessment: Assessment,
    /// `None` unless the decision was a mistake.
    pub grade: Option<Grade>,
}

impl Review {
    /// The side that lost by force, and the move after which it never had a way out.
    pub fn lost_after(&self) -> Option<(Side, &ReviewedMove)> {
        grading::lost_after(&self.moves).map(|(loser, index)| (loser, &self.moves[index]))
    }
}
