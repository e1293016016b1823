//! The pieces that commands and replies are written with.

use std::fmt::{self, Write};

use crate::game::Point;

/// The most characters of a bad line that an error repeats.
const EXCERPT_LENGTH: usize = 40;

/// A point as the protocol writes it: `x,y`.
pub struct Coordinates(pub Point);

impl fmt::Display for Coordinates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.0.x, self.0.y)
    }
}

/// Text with its control characters escaped, so that it stays on one line.
pub struct Printable<'a>(pub &'a str);

impl fmt::Display for Printable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| {
            if c.is_control() { write!(f, "{}", c.escape_default()) } else { f.write_char(c) }
        })
    }
}

/// The start of `text`, in quotes.
pub fn excerpt(text: &str) -> String {
    let printable = Printable(text).to_string();
    match printable.char_indices().nth(EXCERPT_LENGTH) {
        Some((end, _)) => format!("\"{}...\"", &printable[..end]),
        None => format!("\"{printable}\""),
    }
}

/// The first word, and the rest without the space around it.
pub fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

/// Reads `x,y`, with any spacing.
pub fn point(text: &str) -> Option<Point> {
    let (x, y) = text.split_once(',')?;
    Some(Point::new(x.trim().parse().ok()?, y.trim().parse().ok()?))
}
