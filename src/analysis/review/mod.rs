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
mod grading;
mod json;
mod players;
mod reason;
mod reviewer;
#[cfg(test)]
mod tests;

pub use self::players::PlayerRecord;
pub use self::reason::Reason;
pub use self::reviewer::{ReviewError, Reviewer};
use super::decision::Assessment;
use crate::game::{Origin, Point, Side};
use crate::opening::{Action, OpeningRule, Role, StandardOpening};
use crate::record::{GameTree, NodeId};
use crate::search::{Line, Score};

/// The review of a game's main line. It serializes as the JSON of `wuzi review`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// The game, as it was given.
    pub tree: GameTree,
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
    /// 15 points of win chance, a forced win, or a game that could still be played.
    Mistake,
    /// 30 points of win chance.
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
    /// What to play instead.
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

    /// Why the move was a mistake, in English, such as "allows a four-three at i10".
    pub fn explain(&self, reviewed: &ReviewedMove, origin: Origin) -> Option<String> {
        Some(reviewed.mistake.as_ref()?.reason.describe(reviewed.side, origin, self.tree.size()))
    }

    /// The answer to "where was it lost?" in a sentence.
    pub fn conclusion(&self, origin: Origin) -> String {
        let Some((loser, reviewed)) = self.lost_after() else {
            return "The search found no forced win at the end of the game.".to_owned();
        };
        let (number, point) = (reviewed.number, self.name(reviewed, origin));
        format!("After move {number}, {point}, {loser} was lost by force.")
    }

    /// The move's point, or `pass`.
    pub fn name(&self, reviewed: &ReviewedMove, origin: Origin) -> String {
        reviewed.point.map_or("pass".to_owned(), |point| origin.name(point, self.tree.size()))
    }
}
