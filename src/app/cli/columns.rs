//! Text in columns.

use console::{Alignment, measure_text_width, pad_str};

/// The spaces between two columns.
const GAP: &str = "  ";

/// A heading and its cells.
#[derive(Clone)]
pub struct Column {
    cells: Vec<String>,
    alignment: Alignment,
    width: usize,
}

impl Column {
    pub fn words(heading: &str, cells: impl IntoIterator<Item = String>) -> Self {
        let cells: Vec<String> = [heading.to_owned()].into_iter().chain(cells).collect();
        let width = cells.iter().map(|cell| measure_text_width(cell)).max().unwrap_or(0);
        Self { cells, alignment: Alignment::Left, width }
    }

    pub fn numbers(heading: &str, cells: impl IntoIterator<Item = String>) -> Self {
        Self { alignment: Alignment::Right, ..Self::words(heading, cells) }
    }

    /// Its width, with the gap to the next column.
    pub fn width(&self) -> usize {
        self.width + GAP.len()
    }
}

/// Columns of one length side by side.
pub fn render(columns: &[Column]) -> String {
    let line = |row: usize| {
        let cell = |column: &Column| {
            pad_str(&column.cells[row], column.width, column.alignment, None).into_owned()
        };
        columns.iter().map(cell).collect::<Vec<_>>().join(GAP).trim_end().to_owned() + "\n"
    };
    (0..columns[0].cells.len()).map(line).collect()
}
