//! The board as a picture. The review page steps through it by its classes and ids.

use super::{column_letters, status, title};
use crate::game::{Game, Point, Side};
use crate::record::Record;

/// The distance between two lines of the grid.
const STEP: usize = 40;
/// The distance from the picture's edge to the grid.
const MARGIN: usize = 50;
const INK: &str = "#4a3618";
const MARK: &str = "#e03a2f";

/// `record` with its final position `game`.
pub fn svg(record: &Record, game: &Game) -> String {
    let (right, bottom) = (place(record.size.width() - 1), place(record.size.height() - 1));
    let (width, height) = (right + MARGIN, bottom + MARGIN);
    let caption = escape(&format!("{}; {}", title(record), status(record)));
    let mut parts = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" font-size="15" text-anchor="middle">"#
        ),
        format!("<title>{caption}</title>"),
        format!(r##"<rect width="{width}" height="{height}" rx="10" fill="#e6c07b"/>"##),
        grid(record, right, bottom),
        coordinates(record),
    ];
    let winning_row = game.winning_row();
    parts.extend(game.moves().iter().enumerate().map(|(index, point)| {
        stone(index, *point, index + 1 == game.moves().len() || winning_row.contains(point))
    }));
    parts.join("\n") + "\n</svg>\n"
}

fn place(line: usize) -> usize {
    MARGIN + line * STEP
}

fn grid(record: &Record, right: usize, bottom: usize) -> String {
    let columns = (0..record.size.width()).map(|x| format!("M{} {MARGIN}V{bottom}", place(x)));
    let rows = (0..record.size.height()).map(|y| format!("M{MARGIN} {}H{right}", place(y)));
    let path: String = columns.chain(rows).collect();
    format!(r#"<path id="grid" d="{path}" stroke="{INK}" stroke-linecap="square"/>"#)
}

fn coordinates(record: &Record) -> String {
    let label = |x, y, text: String| format!(r#"<text x="{x}" y="{y}" dy=".35em">{text}</text>"#);
    let edge = MARGIN * 2 / 5;
    let columns = column_letters(record).zip(0..).map(|(c, x)| label(place(x), edge, c.into()));
    let rows = (0..record.size.height()).map(|y| label(edge, place(y), (y + 1).to_string()));
    format!(r#"<g fill="{INK}">{}</g>"#, columns.chain(rows).collect::<String>())
}

fn stone(index: usize, point: Point, is_marked: bool) -> String {
    let (fill, ink) = match Side::after(index) {
        Side::Black => ("#1c1c1c", "#fff"),
        Side::White => ("#fafafa", "#111"),
    };
    let (rim, rim_width) = if is_marked { (MARK, 3) } else { ("#333", 1) };
    let (x, y) = (place(point.x.into()), place(point.y.into()));
    format!(
        r#"<g class="stone" transform="translate({x} {y})"><circle r="18" fill="{fill}" stroke="{rim}" stroke-width="{rim_width}"/><text dy=".35em" fill="{ink}">{}</text></g>"#,
        index + 1
    )
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
