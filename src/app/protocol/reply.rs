//! What a brain says to a manager.

use derive_more::Display;

use super::syntax::{Coordinates, point, split_word};
use crate::game::Point;
use crate::opening::Action;
use crate::text::Printable;

/// One line from a brain. As text it has no line ending and no control character.
#[derive(Clone, Debug, Display, PartialEq, Eq)]
pub enum Reply {
    #[display("OK")]
    Ok,
    #[display("{}", Coordinates(*_0))]
    Move(Point),
    /// The two or three stones that Swap2 lets a brain place at once.
    #[display("{}", stones_text(_0))]
    Stones(Vec<Point>),
    /// Takes black in Swap2.
    #[display("SWAP")]
    Swap,
    /// A turn under an opening rule, in answer to `OPENING`.
    #[display("ACTIONS {}", Action::format_list(_0.iter().copied()))]
    Actions(Vec<Action>),
    /// Black's forbidden points, for Yixin-Board.
    #[display("FORBID {}.", forbidden_text(_0))]
    Forbid(Vec<Point>),
    #[display("name=\"{}\", version=\"{}\"", Printable(name), Printable(version))]
    About { name: String, version: String },
    #[display("MESSAGE {}", Printable(_0))]
    Message(String),
    #[display("DEBUG {}", Printable(_0))]
    Debug(String),
    #[display("ERROR {}", Printable(_0))]
    Error(String),
    #[display("UNKNOWN {}", Printable(_0))]
    Unknown(String),
    /// A line that is none of the above.
    #[display("{}", Printable(_0))]
    Other(String),
}

impl Reply {
    /// The reply to a bad `INFO`, where an `ERROR` would lose the game.
    pub fn info_ignored(cause: &str) -> Self {
        Self::Message(format!("ignored INFO: {cause}"))
    }

    /// Reads a line as leniently as the most forgiving manager: in any case and spacing.
    pub fn parse(line: &str) -> Self {
        let (word, rest) = split_word(line);
        let known = match word.to_ascii_uppercase().as_str() {
            "OK" if rest.is_empty() => Some(Self::Ok),
            "SWAP" if rest.is_empty() => Some(Self::Swap),
            "ACTIONS" if !rest.is_empty() => Action::parse_list(rest).ok().map(Self::Actions),
            "FORBID" => forbidden_points(rest).map(Self::Forbid),
            "MESSAGE" => Some(Self::Message(rest.to_owned())),
            "DEBUG" => Some(Self::Debug(rest.to_owned())),
            "ERROR" => Some(Self::Error(rest.to_owned())),
            "UNKNOWN" => Some(Self::Unknown(rest.to_owned())),
            _ => point(line).map(Self::Move).or_else(|| stones(line)).or_else(|| about(line)),
        };
        known.unwrap_or_else(|| Self::Other(line.trim().to_owned()))
    }
}

fn stones(line: &str) -> Option<Reply> {
    let points: Vec<Point> = line.split_whitespace().map(point).collect::<Option<_>>()?;
    (points.len() > 1).then_some(Reply::Stones(points))
}

fn stones_text(points: &[Point]) -> String {
    Vec::from_iter(points.iter().map(|&point| Coordinates(point).to_string())).join(" ")
}

fn about(line: &str) -> Option<Reply> {
    let field = |key: &str| {
        let value = line.split_once(key)?.1.trim_start().strip_prefix('=')?;
        Some(value.trim_start().strip_prefix('"')?.split_once('"')?.0.to_owned())
    };
    Some(Reply::About { name: field("name")?, version: field("version").unwrap_or_default() })
}

fn forbidden_points(text: &str) -> Option<Vec<Point>> {
    let digits = text.strip_suffix('.')?;
    let number = |start: usize| digits.get(start..start + 2)?.parse().ok();
    (0..digits.len()).step_by(4).map(|at| Some(Point::new(number(at)?, number(at + 2)?))).collect()
}

fn forbidden_text(points: &[Point]) -> String {
    points.iter().map(|point| format!("{:02}{:02}", point.x, point.y)).collect()
}
