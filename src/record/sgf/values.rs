//! The values that the reader and the writer must agree on.

use std::time::Duration;

use crate::game::{Point, Side};
use crate::record::node::{Ending, Notes};

/// What follows the `(` of a game that wuzi wrote.
pub const HEADER: &str = ";FF[4]GM[4]CA[UTF-8]";
/// On the root: `top` or `bottom`, the edge that has row 1 in the names of the game's points.
pub const ORIGIN: &str = "ORIGIN";
/// Marks a move whose comment is ordinary text, but looks like a time or [`OPENING_COMMENT`].
pub const LITERAL: &str = "LITERAL";
const OPENING_COMMENT: &str = "opening move";

pub fn letter(side: Side) -> &'static str {
    ["B", "W"][side as usize]
}

pub fn point_text(point: Point) -> String {
    [point.x, point.y].map(|place| ('a'..='z').nth(place.into()).unwrap_or('?')).iter().collect()
}

pub fn parse_point(value: &str) -> Option<Point> {
    let [x, y] = value.trim().as_bytes() else { return None };
    match [x, y].map(u8::to_ascii_lowercase) {
        [x @ b'a'..=b'z', y @ b'a'..=b'z'] => Some(Point::new(x - b'a', y - b'a')),
        _ => None,
    }
}

pub fn result_text(ending: &Ending) -> String {
    ending.winner.map_or("0".to_owned(), |side| format!("{}+1", letter(side)))
}

pub fn parse_result(value: &str) -> Option<Ending> {
    let value = value.trim().to_lowercase();
    let (side, how) = value.split_once('+').unwrap_or((&value, ""));
    let winner = match (side.trim(), how.trim()) {
        ("0" | "draw" | "jigo" | "1/2-1/2", _) | (_, "draw") => None,
        ("1-0", _) => Some(Side::Black),
        ("0-1", _) => Some(Side::White),
        (side, _) => Some(side.parse().ok()?),
    };
    let reason = match how.trim() {
        "r" | "resign" => "resignation",
        "t" | "time" => "timeout",
        "f" | "forfeit" => "forfeit",
        _ => "",
    };
    Some(Ending::new(winner, reason))
}

/// A move's `C`: a first line for its time, or to say that it was prescribed, and then its comment.
pub fn move_comment(notes: &Notes) -> String {
    let first_line = match notes.time {
        _ if notes.is_opening => OPENING_COMMENT.to_owned(),
        Some(time) => format!("{}ms", time.as_millis()),
        None => return notes.comment.clone(),
    };
    if notes.comment.is_empty() { first_line } else { format!("{first_line}\n{}", notes.comment) }
}

/// Whether the move needs [`LITERAL`].
pub fn is_misleading(notes: &Notes) -> bool {
    notes.time.is_none() && !notes.is_opening && stated_by(&notes.comment).is_some()
}

/// Undoes [`move_comment`].
pub fn parse_move_comment(notes: &mut Notes) {
    if notes.property(LITERAL).is_some() {
        return notes.remove_property(LITERAL);
    }
    if let Some((time, rest)) = stated_by(&notes.comment) {
        (notes.time, notes.is_opening, notes.comment) = (time, time.is_none(), rest.to_owned());
    }
}

/// The time on a comment's first line, or `None` for a prescribed move, and the other lines.
fn stated_by(comment: &str) -> Option<(Option<Duration>, &str)> {
    let (first_line, rest) = comment.split_once('\n').unwrap_or((comment, ""));
    let time = match first_line.trim().to_lowercase().as_str() {
        OPENING_COMMENT => None,
        line => Some(Duration::from_millis(line.strip_suffix("ms")?.parse().ok()?)),
    };
    Some((time, rest))
}
