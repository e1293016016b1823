//! A board in a terminal's colours. It reads the same without them.

use console::Style;

use crate::game::Side;
use crate::record::{Diagram, Mark};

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
