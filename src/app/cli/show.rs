//! `wuzi show`: draws a game, or converts it.

use std::io::{self, IsTerminal, Write};

use anyhow::ensure;

use super::draw;
use super::input::{Input, advice};
use super::output::note;
use crate::record::{Format, GameTree, NodeId, WriteError};
use crate::text::printable_lines;

/// Draw a game, or convert it to another format
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wuzi show h8i9h9
  wuzi show '1. h8 i9 2. j10'
  wuzi show openings.lib --variation h8h9 --move 6
  wuzi show game.sgf --format lib --encoding gbk > game.lib
  wuzi show game.psq --move 20 --format svg > board.svg")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// What to print
    #[arg(long, value_enum, ignore_case = true, default_value_t = Format::Board)]
    format: Format,
}

pub fn run(Args { input, format }: Args) -> anyhow::Result<()> {
    let tree = input.unjudged_tree()?;
    let mut out = io::stdout();
    ensure!(format != Format::Lib || !out.is_terminal(), "a library is binary: add > FILE.lib");
    if format == Format::Board {
        let diagram = tree.diagram(tree.end()).map_err(|illegal| input.refusal(illegal))?;
        return Ok(write!(out, "{}{}", draw::board(&diagram), remarks(&tree))?);
    }
    let written = format.write(&tree).map_err(|error| match error {
        WriteError::Illegal(illegal) => input.refusal(illegal),
        other => other.into(),
    })?;
    if let Some(warning) = written.warning {
        note(warning + advice(written.remedy));
    }
    Ok(out.write_all(&written.bytes).and_then(|()| out.flush())?)
}

/// The position's comment, and where other lines branch off the one shown.
fn remarks(tree: &GameTree) -> String {
    let comment = printable_lines(tree.notes(tree.end()).comment.trim());
    let mut lines = Vec::from_iter(comment.lines().map(|line| format!("  {line}\n")));
    let mut forks = Vec::new();
    let mut number = 1;
    for node in tree.main_line() {
        number += usize::from(tree.turn(node).is_some());
        let name = |other: NodeId| match tree.turn(other).map(|turn| turn.point) {
            Some(Some(point)) => tree.origin.name(point, tree.size()),
            Some(None) => "pass".to_owned(),
            None if tree.setup(other).is_some() => "setup".to_owned(),
            None => "end".to_owned(),
        };
        let others = Vec::from_iter(tree.children(node).skip(1).map(name));
        forks.extend((!others.is_empty()).then(|| format!("{number}. {}", others.join(" "))));
    }
    if !forks.is_empty() {
        let count = tree.leaves().count();
        lines.push(format!(
            "{count} lines; --variation picks one. Other moves: {}\n",
            forks.join(", ")
        ));
    }
    lines.concat()
}
