//! A review as text.

use super::document::{Choice, Correction, Document};
use crate::app::cli::draw;
use crate::record::Record;

/// How much of a better line is printed, so that a row fits 80 columns.
const LINE_MOVES: usize = 6;

pub fn render(record: &Record, document: &Document) -> String {
    let mut lines = vec![draw::title(record), String::new(), "move           win chance".into()];
    for entry in &document.moves {
        let (number, side, point) = (entry.number, &entry.side, &entry.played.point);
        let remark = entry.mistake.as_ref().map(remark).unwrap_or_default();
        lines.push(format!("{number:>4} {side} {point:<3} {:>5}{remark}", chance(&entry.played)));
    }
    lines.extend([String::new(), draw::status(record), document.conclusion()]);
    lines.join("\n") + "\n"
}

fn remark(Correction { kind, better, line }: &Correction) -> String {
    let line = line[..line.len().min(LINE_MOVES)].join(" ");
    format!("  {kind}; better {} ({}): {line}", better.point, chance(better))
}

fn chance(choice: &Choice) -> String {
    match choice.win_chance {
        1.0 => "won".to_owned(),
        0.0 => "lost".to_owned(),
        estimate => format!("{:.0}%", (estimate * 100.0).clamp(1.0, 99.0)),
    }
}
