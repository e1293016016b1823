//! Reads a brain's lines as leniently as the most forgiving manager does.

use crate::app::protocol::Reply;
use crate::game::{Cell, Game, Point};

/// A line that names a point to play, legal or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveLine {
    pub x: i64,
    pub y: i64,
    /// It came after `SUGGEST`, so the brain waits for `PLAY`.
    pub is_suggestion: bool,
    /// Something follows the numbers.
    pub has_more: bool,
}

impl MoveLine {
    pub fn parse(line: &str) -> Option<Self> {
        let line = line.trim().to_ascii_uppercase();
        let suggested = line.strip_prefix("SUGGEST ");
        let (x, rest) = suggested.unwrap_or(&line).split_once(',')?;
        let rest = rest.trim_start();
        let more =
            rest.trim_start_matches(['-', '+']).trim_start_matches(|c: char| c.is_ascii_digit());
        Some(Self {
            x: x.trim().parse().ok()?,
            y: rest[..rest.len() - more.len()].parse().ok()?,
            is_suggestion: suggested.is_some(),
            has_more: !more.is_empty(),
        })
    }

    /// The point if it is free. Otherwise what the brain did, as a phrase that completes "it ...".
    pub fn point_in(self, game: &Game) -> Result<Point, String> {
        let Self { x, y, .. } = self;
        let point = x.try_into().ok().zip(y.try_into().ok()).map(|(x, y)| Point::new(x, y));
        match point.filter(|&point| game.size().contains(point)) {
            None => Err(format!("played {x},{y}, which is off the board")),
            Some(point) if game.at(point) == Cell::Empty => Ok(point),
            Some(point) => Err(format!("played {x},{y}, but {point} is occupied")),
        }
    }
}

/// Whether a line that follows INFO keys objects to one of them.
pub fn is_objection(reply: &Reply) -> bool {
    const SIGNS: [&str; 6] =
        ["ignor", "unknown", "invalid", "unsupported", "not supported", "bad "];
    match reply {
        Reply::Error(_) | Reply::Unknown(_) => true,
        Reply::Message(text) | Reply::Debug(text) => {
            let text = text.to_lowercase();
            text.contains("info") && SIGNS.iter().any(|sign| text.contains(sign))
        }
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_may_be_suggested_or_followed_by_words() {
        let plain = MoveLine { x: 7, y: 12, is_suggestion: false, has_more: false };
        assert_eq!(MoveLine::parse(" 7 , 12 "), Some(plain));
        assert_eq!(MoveLine::parse("7,12 (forced)"), Some(MoveLine { has_more: true, ..plain }));
        assert_eq!(
            MoveLine::parse("suggest 7,12"),
            Some(MoveLine { is_suggestion: true, ..plain })
        );
        assert_eq!(MoveLine::parse("-1,-1"), Some(MoveLine { x: -1, y: -1, ..plain }));
        for line in ["7", "7,", "7,x", "h8", "move 7,7", "7,--1", "五,七"] {
            assert_eq!(MoveLine::parse(line), None, "{line}");
        }
    }
}
