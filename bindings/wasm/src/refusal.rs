//! The library's errors, with their parts apart so that the page can word them in its own language.

use std::fmt::Display;

use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::JsValue;
use wuzi::analysis::decision::DecisionError;
use wuzi::analysis::review::ReviewError;
use wuzi::opening::{self, Area, OpeningError, Step};
use wuzi::record::{
    Fault, IllegalMove, Illegality, MAX_BYTES, Place, ReadError, Remedy, WriteError,
};
use wuzi::session::document::EditError;
use wuzi::solver::SolveError;
use wuzi::{Foul, Game, GameError, Point, SearchError};

pub type Result<T> = std::result::Result<T, Refusal>;

/// Thrown for bad input, after which nothing has changed.
#[derive(Debug, Serialize, Tsify)]
pub struct Refusal {
    /// In the library's English.
    message: String,
    /// Null if the message is all that there is.
    detail: Option<Detail>,
}

#[derive(Debug, Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "kebab-case")]
enum Detail {
    Forbidden { point: Point, foul: Foul, rows: Vec<Vec<Point>> },
    Occupied { point: Point },
    AlreadyOffered { point: Point },
    NotOffered { point: Point },
    OutsideArea { point: Point, area: Area },
    Symmetric { point: Point, offered: Point },
    NotDue { step: Step },
    BadBoard { title: &'static str },
    Illegal { number: usize, cause: IllegalCause },
    Broken { line: Option<usize>, fault: Box<Refusal>, remedy: Option<Remedy> },
    OffBoard { written: String, size: String },
    TooLong { mebibytes: usize },
    Over,
    Empty,
    Compressed,
    Picture,
    Binary,
    CutShort,
    OnlyMoves,
}

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
enum IllegalCause {
    Occupied,
    OffBoard,
    OutOfTurn,
    AfterTheEnd,
}

impl Refusal {
    pub fn plain(message: impl Display) -> Self {
        Self { message: message.to_string(), detail: None }
    }

    /// An edit that was refused in `game`. The message names points from the game's origin.
    pub fn of_edit(error: EditError, game: &Game) -> Self {
        let message = error.describe(game.origin(), game.size());
        let detail = match error {
            EditError::Forbidden(point, foul) => {
                Some(Detail::Forbidden { point, foul, rows: game.foul_rows(point) })
            }
            EditError::Game(error) => Self::from(error).detail,
            EditError::Refused(error) => Self::from(error).detail,
            EditError::Opening(error) => Self::from(error).detail,
            EditError::Illegal(error) => Self::from(error).detail,
            _ => None,
        };
        Self { message, detail }
    }

    fn new(message: impl Display, detail: Detail) -> Self {
        Self { message: message.to_string(), detail: Some(detail) }
    }
}

impl From<Refusal> for JsValue {
    fn from(refusal: Refusal) -> Self {
        refusal.into_ts().map_or_else(|_| refusal.message.as_str().into(), Self::from)
    }
}

impl From<GameError> for Refusal {
    fn from(error: GameError) -> Self {
        match error {
            GameError::Occupied(point) => Self::new(error, Detail::Occupied { point }),
            GameError::Over => Self::new(error, Detail::Over),
            _ => Self::plain(error),
        }
    }
}

impl From<opening::Refusal> for Refusal {
    fn from(refusal: opening::Refusal) -> Self {
        use opening::Refusal::*;
        let detail = match refusal {
            Occupied(point) => Detail::Occupied { point },
            NotDue(step) => Detail::NotDue { step },
            OutsideArea { point, area } => Detail::OutsideArea { point, area },
            AlreadyOffered(point) => Detail::AlreadyOffered { point },
            NotOffered(point) => Detail::NotOffered { point },
            Symmetric { point, offered } => Detail::Symmetric { point, offered },
            _ => return Self::plain(refusal),
        };
        Self::new(refusal, detail)
    }
}

impl From<OpeningError> for Refusal {
    fn from(error: OpeningError) -> Self {
        let OpeningError::BadBoard(rule, _) = error else { return Self::plain(error) };
        Self::new(error, Detail::BadBoard { title: rule.title() })
    }
}

impl From<IllegalMove> for Refusal {
    fn from(illegal: IllegalMove) -> Self {
        let cause = match illegal.cause {
            Illegality::Occupied(_) => IllegalCause::Occupied,
            Illegality::OffBoard(_) => IllegalCause::OffBoard,
            Illegality::OutOfTurn(_) => IllegalCause::OutOfTurn,
            Illegality::AfterTheEnd(..) => IllegalCause::AfterTheEnd,
            _ => return Self::plain(illegal),
        };
        Self::new(illegal, Detail::Illegal { number: illegal.number, cause })
    }
}

impl From<ReadError> for Refusal {
    fn from(error: ReadError) -> Self {
        let detail = match &error {
            ReadError::Empty => Detail::Empty,
            ReadError::TooLong => Detail::TooLong { mebibytes: MAX_BYTES >> 20 },
            ReadError::Compressed => Detail::Compressed,
            ReadError::Picture => Detail::Picture,
            ReadError::Binary => Detail::Binary,
            ReadError::Broken { place, fault, remedy, .. } => Detail::Broken {
                line: if let Place::Line(line) = place { Some(*line) } else { None },
                fault: Box::new(fault.into()),
                remedy: *remedy,
            },
            _ => return Self::plain(error),
        };
        Self::new(error, detail)
    }
}

impl From<&Fault> for Refusal {
    fn from(fault: &Fault) -> Self {
        match fault {
            Fault::Illegal(illegal) => (*illegal).into(),
            Fault::CutShort(_) => Self::new(fault, Detail::CutShort),
            Fault::OffBoard(written, size) => Self::new(
                fault,
                Detail::OffBoard { written: written.clone(), size: size.to_string() },
            ),
            _ => Self::plain(fault),
        }
    }
}

impl From<WriteError> for Refusal {
    fn from(error: WriteError) -> Self {
        match error {
            WriteError::Setup | WriteError::Pass => Self::new(error, Detail::OnlyMoves),
            WriteError::Illegal(illegal) => illegal.into(),
            _ => Self::plain(error),
        }
    }
}

macro_rules! plain_refusals {
    ($($error:ty),*) => {$(
        impl From<$error> for Refusal {
            fn from(error: $error) -> Self {
                Self::plain(error)
            }
        }
    )*};
}

plain_refusals!(tsify::Error, SearchError, SolveError, DecisionError, ReviewError);
