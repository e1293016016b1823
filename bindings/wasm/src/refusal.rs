//! The library's errors, with their parts apart so that the page can word them in its own language.

use std::fmt::Display;

use serde::Serialize;
use serde_json::{Value, json};
use wuzi::analysis::decision::DecisionError;
use wuzi::analysis::review::ReviewError;
use wuzi::opening::{self, OpeningError};
use wuzi::record::{
    Fault, IllegalMove, Illegality, MAX_BYTES, Place, ReadError, Remedy, WriteError,
};
use wuzi::solver::SolveError;
use wuzi::{Foul, GameError, Point, SearchError};

use crate::text::Text;

#[derive(Debug, Serialize)]
pub struct Refusal {
    /// In the library's English.
    message: String,
    /// Null if the message is all that there is.
    detail: Value,
}

impl Refusal {
    pub fn plain(message: impl Display) -> Self {
        Self::new(message, Value::Null)
    }

    pub fn forbidden(point: Point, foul: Foul) -> Self {
        let detail = json!({ "kind": "forbidden", "point": Text(point), "foul": Text(foul) });
        Self::new(SolveError::Forbidden(point, foul), detail)
    }

    fn new(message: impl Display, detail: Value) -> Self {
        Self { message: message.to_string(), detail }
    }
}

impl From<GameError> for Refusal {
    fn from(error: GameError) -> Self {
        let detail = match error {
            GameError::Occupied(point) => json!({ "kind": "occupied", "point": Text(point) }),
            GameError::Over => json!({ "kind": "over" }),
            _ => Value::Null,
        };
        Self::new(error, detail)
    }
}

impl From<opening::Refusal> for Refusal {
    fn from(refusal: opening::Refusal) -> Self {
        use opening::Refusal::*;
        let detail = match refusal {
            Occupied(point) => json!({ "kind": "occupied", "point": Text(point) }),
            NotDue(step) => json!({ "kind": "not-due", "step": step }),
            OutsideArea { point, area } => {
                json!({ "kind": "outside-area", "point": Text(point), "area": area })
            }
            AlreadyOffered(point) => json!({ "kind": "already-offered", "point": Text(point) }),
            NotOffered(point) => json!({ "kind": "not-offered", "point": Text(point) }),
            Symmetric { point, offered } => {
                json!({ "kind": "symmetric", "point": Text(point), "offered": Text(offered) })
            }
            _ => Value::Null,
        };
        Self::new(refusal, detail)
    }
}

impl From<OpeningError> for Refusal {
    fn from(error: OpeningError) -> Self {
        let detail = match error {
            OpeningError::BadBoard(rule, _) => {
                json!({ "kind": "bad-board", "title": rule.title() })
            }
            _ => Value::Null,
        };
        Self::new(error, detail)
    }
}

impl From<IllegalMove> for Refusal {
    fn from(illegal: IllegalMove) -> Self {
        Self::new(illegal, illegal_move(illegal))
    }
}

fn illegal_move(illegal: IllegalMove) -> Value {
    let cause = match illegal.cause {
        Illegality::Occupied(_) => "occupied",
        Illegality::OffBoard(_) => "off-board",
        Illegality::OutOfTurn(_) => "out-of-turn",
        Illegality::AfterTheEnd(..) => "after-the-end",
        _ => return Value::Null,
    };
    json!({ "kind": "illegal", "number": illegal.number, "cause": cause })
}

impl From<ReadError> for Refusal {
    fn from(error: ReadError) -> Self {
        let detail = match &error {
            ReadError::Empty => json!({ "kind": "empty" }),
            ReadError::TooLong => json!({ "kind": "too-long", "mebibytes": MAX_BYTES >> 20 }),
            ReadError::Compressed => json!({ "kind": "compressed" }),
            ReadError::Broken { place, fault, remedy, .. } => json!({
                "kind": "broken",
                "line": if let Place::Line(line) = place { Some(line) } else { None },
                "fault": Self::from(fault),
                "remedy": remedy.map(|it| if it == Remedy::Size { "size" } else { "rule" }),
            }),
            _ => Value::Null,
        };
        Self::new(error, detail)
    }
}

impl From<&Fault> for Refusal {
    fn from(fault: &Fault) -> Self {
        let detail = match fault {
            Fault::Illegal(illegal) => illegal_move(*illegal),
            Fault::CutShort(_) => json!({ "kind": "cut-short" }),
            Fault::OffBoard(written, size) => {
                json!({ "kind": "off-board", "written": written, "size": Text(size) })
            }
            _ => Value::Null,
        };
        Self::new(fault, detail)
    }
}

impl From<WriteError> for Refusal {
    fn from(error: WriteError) -> Self {
        let detail = match error {
            WriteError::Setup | WriteError::Pass => json!({ "kind": "only-moves" }),
            WriteError::Illegal(illegal) => illegal_move(illegal),
            _ => Value::Null,
        };
        Self::new(error, detail)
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

plain_refusals!(serde_json::Error, SearchError, SolveError, DecisionError, ReviewError);
