//! The board as a picture.

use super::{Diagram, Mark};
use crate::game::{Point, Side};

/// The distance between two lines of the grid.
const STEP: usize = 40;
/// The distance from the picture's edge to the grid.
const MARGIN: usize = 50;
const WOOD: &str = "#e6c07b";
const INK: &str = "#4a3618";
const RED: &str = "#e03a2f";
/// The most characters of a label that fit on a point.
const LABEL_CHARS: usize = 4;

impl Diagram {
    /// The board as an SVG document. The last move and the winning row are ringed, and a
    /// forbidden point has a cross.
    ///
    /// For scripts, the lines have the id `grid`, and the rest have classes: `stone` for each
    /// numbered move in order, `setup`, `forbidden` and `label`.
    pub fn to_svg(&self) -> String {
        let size = self.game.size();
        let (right, bottom) = (place(size.width() - 1), place(size.height() - 1));
        let (width, height) = (right + MARGIN, bottom + MARGIN);
        let caption = escape(&format!("{}; {}", self.heading(), self.status()));
        let mut parts = vec![
            format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" font-size="15" text-anchor="middle">"#
            ),
            format!("<title>{caption}</title>"),
            format!(r#"<rect width="{width}" height="{height}" rx="10" fill="{WOOD}"/>"#),
            self.grid(right, bottom),
            self.coordinates(),
        ];
        parts.extend(self.game.stones().map(|(point, side)| self.stone(point, side)));
        parts.extend(size.points().filter_map(|point| self.sign(point)));
        parts.join("\n") + "\n</svg>\n"
    }

    fn grid(&self, right: usize, bottom: usize) -> String {
        let size = self.game.size();
        let columns = (0..size.width()).map(|x| format!("M{} {MARGIN}V{bottom}", place(x)));
        let rows = (0..size.height()).map(|y| format!("M{MARGIN} {}H{right}", place(y)));
        let path: String = columns.chain(rows).collect();
        format!(r#"<path id="grid" d="{path}" stroke="{INK}" stroke-linecap="square"/>"#)
    }

    fn coordinates(&self) -> String {
        let label =
            |x, y, text: String| format!(r#"<text x="{x}" y="{y}" dy=".35em">{text}</text>"#);
        let (size, edge) = (self.game.size(), MARGIN * 2 / 5);
        let columns = self.column_letters().zip(0..).map(|(c, x)| label(place(x), edge, c.into()));
        let number = |y: usize| self.origin.row_number(y as u8, size).to_string();
        let rows = (0..size.height()).map(|y| label(edge, place(y), number(y)));
        format!(r#"<g fill="{INK}">{}</g>"#, columns.chain(rows).collect::<String>())
    }

    fn stone(&self, point: Point, side: Side) -> String {
        let (fill, ink) = match side {
            Side::Black => ("#1c1c1c", "#fff"),
            Side::White => ("#fafafa", "#111"),
        };
        let is_ringed = self.mark(point) == Mark::Highlighted(side);
        let (rim, rim_width) = if is_ringed { (RED, 3) } else { ("#333", 1) };
        let (class, text) = match self.number(point) {
            Some(number) => ("stone", number.to_string()),
            None => ("setup", self.short_label(point)),
        };
        let shapes = format!(
            r#"<circle r="18" fill="{fill}" stroke="{rim}" stroke-width="{rim_width}"/><text dy=".35em" fill="{ink}">{text}</text>"#
        );
        group(class, point, &shapes)
    }

    /// What a point with no live stone shows.
    fn sign(&self, point: Point) -> Option<String> {
        let (class, shapes) = match self.mark(point) {
            Mark::Forbidden => (
                "forbidden",
                format!(r#"<path d="M-8-8 8 8M8-8-8 8" stroke="{RED}" stroke-width="3"/>"#),
            ),
            Mark::Label => {
                let text = self.short_label(point);
                let ground =
                    format!(r#"<rect x="-14" y="-11" width="28" height="22" fill="{WOOD}"/>"#);
                (
                    "label",
                    format!(
                        r#"{ground}<text dy=".35em" fill="{INK}" font-weight="bold">{text}</text>"#
                    ),
                )
            }
            Mark::Dead => ("dead", r##"<circle r="18" fill="#888"/>"##.to_owned()),
            _ => return None,
        };
        Some(group(class, point, &shapes))
    }

    fn short_label(&self, point: Point) -> String {
        escape(&String::from_iter(self.label(point).unwrap_or_default().chars().take(LABEL_CHARS)))
    }
}

fn place(line: usize) -> usize {
    MARGIN + line * STEP
}

fn group(class: &str, point: Point, shapes: &str) -> String {
    let (x, y) = (place(point.x.into()), place(point.y.into()));
    format!(r#"<g class="{class}" transform="translate({x} {y})">{shapes}</g>"#)
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
