//! The values that the reader and the writer must agree on.

use std::time::Duration;

use crate::game::{Point, Side};
use crate::record::node::{Ending, Notes};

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

pub fn parse_move_comment(notes: &mut Notes, value: &str) {
    let (first_line, rest) = value.split_once('\n').unwrap_or((value, ""));
    let first_line = first_line.trim().to_lowercase();
    if first_line == OPENING_COMMENT {
        notes.is_opening = true;
    } else if let Some(Ok(millis)) = first_line.strip_suffix("ms").map(str::parse) {
        notes.time = Some(Duration::from_millis(millis));
    } else {
        return notes.add_comment(value);
    }
    notes.add_comment(rest);
}
