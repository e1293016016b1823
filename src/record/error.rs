//! Why a game could not be read, played through or written.

use std::fmt;

use derive_more::Display;

use super::{Format, MAX_BYTES, MAX_GAMES, MAX_ITEMS};
use crate::game::{Origin, Outcome, Point, Rule, Side, Size};
use crate::text::{Printable, quote};

/// Why an input was refused.
///
/// ```
/// use wuzi::record::{GameTree, Remedy};
///
/// let error = "h8 t19".parse::<GameTree>().unwrap_err();
/// assert_eq!(error.to_string(), "line 1: move 2: t19 is off the 15x15 board");
/// assert_eq!(error.remedy(), Some(Remedy::Size));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// There is nothing in it.
    #[error("it holds no game")]
    Empty,
    /// It exceeds [`MAX_BYTES`].
    #[error("it is longer than the limit of {} MiB", MAX_BYTES >> 20)]
    TooLong,
    /// It exceeds [`MAX_GAMES`].
    #[error("it holds more than the limit of {MAX_GAMES} games")]
    TooManyGames,
    /// It exceeds [`MAX_ITEMS`].
    #[error("it holds more than the limit of {MAX_ITEMS} nodes, stones and properties")]
    TooManyItems,
    /// It is an archive.
    #[error("it is compressed: unpack it first")]
    Compressed,
    /// It is a picture.
    #[error("it is a picture, and a board cannot be read from one: give the moves, or a game file")]
    Picture,
    /// It is neither text nor a RenLib library.
    #[error("it is a binary file of another program, and no game file that wuzi knows")]
    Binary,
    /// Something in it is wrong.
    #[error("{place}: {fault}")]
    #[non_exhaustive]
    Broken {
        /// Where.
        place: Place,
        /// What.
        fault: Fault,
        /// The option that may let it be read.
        remedy: Option<Remedy>,
    },
}

impl ReadError {
    /// The [option](super::ReadOptions) that might make the input readable if it had another value.
    pub fn remedy(&self) -> Option<Remedy> {
        match self {
            Self::Broken { remedy, .. } => *remedy,
            _ => None,
        }
    }
}

/// A place in an input.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// A line of text, counted from 1.
    #[display("line {_0}")]
    Line(usize),
    /// A byte of a binary file, counted from 0.
    #[display("byte {_0}")]
    Byte(usize),
}

impl Place {
    pub(super) fn fault(self, fault: Fault) -> ReadError {
        let remedy = match &fault {
            Fault::Illegal(illegal) => illegal.remedy(),
            Fault::UnknownRule(_) => Some(Remedy::Rule),
            Fault::Swallowed(_) => Some(Remedy::Encoding),
            _ => None,
        };
        ReadError::Broken { place: self, fault, remedy }
    }

    pub(super) fn syntax(self, cause: impl ToString) -> ReadError {
        self.fault(Fault::Syntax(Printable(&cause.to_string()).to_string()))
    }
}

/// What is wrong at some place in an input.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// It does not fit the format, as the text explains.
    #[error("{0}")]
    Syntax(String),
    /// The input ends in the middle of this part, such as "the moves".
    #[error("the input is cut short in {0}")]
    CutShort(String),
    /// A point, as the input spells it, is not on the board.
    #[error("{0} is off the {1} board")]
    OffBoard(String, Size),
    /// A move of the main line breaks the rule.
    #[error(transparent)]
    Illegal(IllegalMove),
    /// The input names this rule.
    #[error("the rule {} is unknown", quote(.0))]
    UnknownRule(String),
    /// An SGF value swallows the property after it, however its bytes are decoded.
    #[error(
        "a text runs on into the {} after it: its last character is damaged, or its encoding is wrong",
        quote(.0)
    )]
    Swallowed(String),
}

/// One of the [`ReadOptions`](super::ReadOptions).
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Remedy {
    /// The board's size.
    Size,
    /// The rule.
    Rule,
    /// The text's encoding.
    Encoding,
}

/// A move that its line does not allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub struct IllegalMove {
    /// The move's number in its line, from 1.
    pub number: usize,
    /// What is wrong with it.
    pub cause: Illegality,
    size: Size,
    origin: Origin,
}

/// What is wrong with a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Illegality {
    /// The point holds a stone.
    Occupied(Point),
    /// The point is not on the board.
    OffBoard(Point),
    /// This side moves, but it is the other's turn.
    OutOfTurn(Side),
    /// Under this rule the game had already ended, with this outcome.
    AfterTheEnd(Rule, Outcome),
}

impl IllegalMove {
    pub(super) fn new(number: usize, cause: Illegality, size: Size) -> Self {
        Self { number, cause, size, origin: Origin::Top }
    }

    /// The same error, with a message that names its point from `origin`.
    pub fn with_origin(self, origin: Origin) -> Self {
        Self { origin, ..self }
    }

    /// The option that may make the move legal.
    pub fn remedy(&self) -> Option<Remedy> {
        matches!(self.cause, Illegality::AfterTheEnd(..)).then_some(Remedy::Rule)
    }
}

impl fmt::Display for IllegalMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { number, size, origin, .. } = *self;
        match self.cause {
            Illegality::Occupied(point) => {
                write!(f, "move {number}: {} is occupied", origin.name(point, size))
            }
            Illegality::OffBoard(point) => {
                write!(f, "move {number}: {point} is off the {size} board")
            }
            Illegality::OutOfTurn(side) => {
                write!(f, "move {number} is {side}'s, but it is {}'s turn", !side)
            }
            Illegality::AfterTheEnd(rule, outcome) => {
                write!(f, "move {number}: the game is over under {rule} ({outcome})")
            }
        }
    }
}

/// Why a format cannot hold a tree. SGF holds any.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The format has only moves, and these stones cannot be played in turn to the same position.
    #[error("the stones that are set up cannot be written as moves; SGF holds them")]
    Setup,
    /// The format has no passes, and the line has one, or stones set up that need one.
    #[error("psq holds only alternating moves, with no pass; SGF holds this game")]
    Pass,
    /// The format does not know a board of this size.
    #[error("RenLib's board is 15x15, not {0}; SGF holds any")]
    Size(Size),
    /// The format holds one game, and this many were given.
    #[error("{0} holds one game, not {1}")]
    OneGame(Format, usize),
    /// No game was given.
    #[error("there is no game to write")]
    NoGame,
    /// The format has one game a line, and an empty line is no game.
    #[error("pos cannot hold an empty board; SGF holds it")]
    EmptyBoard,
    /// The line breaks the rule.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
}
