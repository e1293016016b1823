//! The board as text. Its grid is ASCII, so that it lines up in any font.

use super::{Diagram, Mark};
use crate::game::{Point, Side};

const FORBIDDEN: &str = "#";
/// Stands for a label that does not fit the grid.
const LABEL: &str = "?";

impl Diagram {
    /// The board in lines of text. `X7` is black's move 7, `O8` is white's move 8, a bare `X` or
    /// `O` was set up, and `#` is forbidden.
    pub fn to_text(&self) -> String {
        self.to_painted_text(|_, text| text.to_owned())
    }

    /// As [`to_text`](Self::to_text), with each point's text passed through `paint` to colour it.
    pub fn to_painted_text(&self, paint: impl Fn(Mark, &str) -> String) -> String {
        let size = self.game.size();
        // Room for a space, the stone and the longest move number.
        let width = 2 + self.moves.len().to_string().len();
        let letters: String = self.column_letters().map(|x| format!("{x:>width$}")).collect();
        let mut lines = vec![self.heading(), format!("  {letters}")];
        for row in Vec::from_iter(size.points()).chunks(size.width()) {
            let mut line = format!("{:>2}", self.origin.row_number(row[0].y, size));
            for &point in row {
                let text = self.cell(point, width - 1);
                line += &(" ".repeat(width - text.len()) + &paint(self.mark(point), &text));
            }
            lines.push(line);
        }
        let labels =
            self.labels.iter().map(|(point, text)| format!("{} {text}", self.name(*point)));
        let fouls =
            self.forbidden.iter().map(|(point, foul)| format!("{} ({foul})", self.name(*point)));
        for (title, items) in [("labels", Vec::from_iter(labels)), ("forbidden", fouls.collect())] {
            lines.extend((!items.is_empty()).then(|| format!("{title}: {}", items.join(", "))));
        }
        lines.push(self.status());
        lines.join("\n") + "\n"
    }

    fn cell(&self, point: Point, room: usize) -> String {
        match self.mark(point) {
            Mark::Stone(side) | Mark::Highlighted(side) => {
                let symbol = if side == Side::Black { 'X' } else { 'O' };
                self.number(point).map_or(symbol.into(), |number| format!("{symbol}{number}"))
            }
            Mark::Label => {
                let fits = |text: &&str| text.is_ascii() && text.len() <= room;
                let looks_like_stone = |text: &&str| text.starts_with(['X', 'O', '#', '.']);
                self.label(point)
                    .filter(|text| fits(text) && !looks_like_stone(text))
                    .unwrap_or(LABEL)
                    .into()
            }
            Mark::Forbidden => FORBIDDEN.into(),
            Mark::Dead => "=".into(),
            Mark::Empty => ".".into(),
        }
    }
}
