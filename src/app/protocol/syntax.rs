//! The pieces that commands and replies are written with.

use derive_more::Display;

use crate::game::Point;

/// A point as the protocol writes it: `x,y`.
#[derive(Display)]
#[display("{},{}", _0.x, _0.y)]
pub struct Coordinates(pub Point);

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
