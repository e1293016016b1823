//! The board for a terminal. It is ASCII, and reads the same without its colours.

use console::{Style, style};

use super::{column_letters, status, title};
use crate::game::{Game, Point, Side};
use crate::record::Record;

/// `record` with its final position `game`. Black's stones are `X` and white's `O`.
pub fn text(record: &Record, game: &Game) -> String {
    // Room for a space, the stone and the longest move number.
    let width = 2 + game.moves().len().to_string().len();
    let letters: String = column_letters(record).map(|x| format!("{x:>width$}")).collect();
    let mut lines = vec![title(record), format!("  {letters}")];
    let points: Vec<Point> = record.size.points().collect();
    for (y, row) in (1..).zip(points.chunks(record.size.width())) {
        let cells: String = row.iter().map(|&point| cell(game, point, width - 1)).collect();
        lines.push(format!("{y:>2}{cells}"));
    }
    lines.push(status(record));
    lines.join("\n") + "\n"
}

fn cell(game: &Game, point: Point, width: usize) -> String {
    let Some(index) = game.moves().iter().position(|&stone| stone == point) else {
        return format!(" {:>width$}", style('.').dim());
    };
    let (symbol, mut look) = match Side::after(index) {
        Side::Black => ('X', Style::new().bold().blue()),
        Side::White => ('O', Style::new().bold().red()),
    };
    if index + 1 == game.moves().len() || game.winning_row().contains(&point) {
        look = look.reverse();
    }
    format!(" {:>width$}", look.apply_to(format!("{symbol}{}", index + 1)))
}
