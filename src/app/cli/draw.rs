//! A board in a terminal's colours. It reads the same without them.

use console::Style;

use crate::game::{Game, Side};
use crate::record::{Diagram, Mark, Record};

pub fn board(diagram: &Diagram) -> String {
    diagram.to_painted_text(|mark, text| style_of(mark).apply_to(text).to_string())
}

fn style_of(mark: Mark) -> Style {
    match mark {
        Mark::Stone(Side::Black) => Style::new().bold().blue(),
        Mark::Stone(Side::White) => Style::new().bold().red(),
        Mark::Highlighted(side) => style_of(Mark::Stone(side)).reverse(),
        Mark::Forbidden => Style::new().yellow(),
        Mark::Label => Style::new().green(),
        Mark::Empty | Mark::Dead => Style::new().dim(),
    }
}

// For callers that still hold a `Record`.

fn diagram(record: &Record) -> Diagram {
    let tree = record.tree();
    tree.diagram(tree.end()).expect("a record is legal")
}

#[allow(dead_code)]
pub fn text(record: &Record, _: &Game) -> String {
    board(&diagram(record))
}

#[allow(dead_code)]
pub fn svg(record: &Record, _: &Game) -> String {
    diagram(record).to_svg()
}

#[allow(dead_code)]
pub fn title(record: &Record) -> String {
    diagram(record).title()
}

#[allow(dead_code)]
pub fn status(record: &Record) -> String {
    diagram(record).status()
}
