//! The rules, written to be obviously right rather than fast: they referee
//! every match, and tests check the search's faster position against them.

mod board;
mod geometry;
mod origin;
mod referee;
mod renju;
mod rows;
mod rule;
mod side;
mod symmetry;
#[cfg(test)]
pub(crate) mod testing;

pub(crate) use board::Board;
pub use board::Cell;
pub(crate) use geometry::{DIRECTIONS, Direction};
pub use geometry::{Point, Size};
pub use origin::Origin;
pub use referee::{Game, Outcome, Turn};
pub use renju::Foul;
pub use rows::VoidRow;
pub use rule::Rule;
pub use side::Side;
pub use symmetry::Symmetry;

use crate::text::quote;

/// Why a game could not be set up or a move could not be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GameError {
    /// A side of the board is too short or too long.
    #[error("a board's sides are {min} to {max} points, not {0}x{1}", min = Size::MIN, max = Size::MAX)]
    BadSize(usize, usize),
    /// The text is not a point.
    #[error("{} is not a point such as h8", quote(.0))]
    BadPoint(String),
    /// The text names no rule.
    #[error(
        "unknown rule {}: use freestyle (0), standard (1), renju (4), caro (8) or caro-exact (9)", quote(.0)
    )]
    UnknownRule(String),
    /// The point lies outside the board.
    #[error("{0} is off the board")]
    OffBoard(Point),
    /// The point already holds a stone.
    #[error("{0} is occupied")]
    Occupied(Point),
    /// The game has already been won or drawn.
    #[error("the game is over")]
    Over,
    /// The text is not a board's size.
    #[error("{} is not a size such as 15 or 20x15", quote(.0))]
    NotASize(String),
    /// The text names no side.
    #[error("unknown side {}: use black or white", quote(.0))]
    UnknownSide(String),
    /// The text names no [`Origin`].
    #[error("unknown origin {}: use top or bottom", quote(.0))]
    UnknownOrigin(String),
}
