//! A game as a numbered board, with a1 at the top left as in the protocol.

mod svg;
mod text;

pub use svg::svg;
pub use text::text;

use crate::game::Side;
use crate::record::Record;
use crate::text::printable;

/// The rule, the board and the players, as in `renju 15x15: Ann (black) vs Bo (white)`.
pub fn title(record: &Record) -> String {
    let setting = format!("{} {}", record.rule.unwrap_or_default(), record.size);
    if record.names.iter().all(String::is_empty) {
        return setting;
    }
    let [black, white] = Side::BOTH.map(|side| match printable(&record.names[side as usize]) {
        name if name.is_empty() => side.to_string(),
        name => format!("{name} ({side})"),
    });
    format!("{setting}: {black} vs {white}")
}

/// The last move, and the result or whose turn it is.
pub fn status(record: &Record) -> String {
    let count = record.moves.len();
    let state = match &record.ending {
        Some(ending) => ending.to_string(),
        None => format!("{} to move", Side::after(count)),
    };
    match record.moves.last() {
        Some(last) => format!("after move {count}, {}: {state}", last.point),
        None => format!("empty board: {state}"),
    }
}

fn column_letters(record: &Record) -> impl Iterator<Item = char> {
    ('a'..='z').take(record.size.width())
}
