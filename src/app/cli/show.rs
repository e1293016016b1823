//! `wuzi show`: draws a game, or converts it.

use std::io::{self, BufWriter, IsTerminal, Write};

use anyhow::ensure;

use super::draw;
use super::input::Input;
use crate::game::Origin;
use crate::record::{GameTree, NodeId};
use crate::text::printable_lines;

/// Draw a game, or convert it to another format
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wuzi show h8i9h9
  wuzi show '1. h8 i9 2. j10' --origin bottom
  wuzi show openings.lib --variation h8h9 --move 6
  wuzi show game.psq --move 20 --format svg > board.svg")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// What to print
    #[arg(long, value_enum, ignore_case = true, default_value_t = Format::Board)]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// A numbered board for the terminal
    Board,
    /// The moves on one line, as in h8i9
    Pos,
    /// Every variation in pos notation, one a line
    Lines,
    /// Piskvork's format
    Psq,
    /// Smart Game Format, with the variations and comments
    Sgf,
    /// RenLib's format, with the variations and comments
    Lib,
    /// A picture of the numbered board
    Svg,
}

pub fn run(Args { input, format }: Args) -> anyhow::Result<()> {
    let (tree, origin) = (input.unjudged_tree()?, input.origin());
    let diagram = || match tree.diagram(tree.end()) {
        Ok(diagram) => Ok(diagram.with_origin(origin)),
        Err(illegal) => Err(input.refusal(illegal)),
    };
    let mut out = BufWriter::new(io::stdout());
    match format {
        Format::Board => write!(out, "{}{}", draw::board(&diagram()?), remarks(&tree, origin))?,
        Format::Svg => write!(out, "{}", diagram()?.to_svg())?,
        Format::Pos => writeln!(out, "{}", tree.to_pos(origin)?)?,
        Format::Lines => {
            for leaf in tree.leaves() {
                writeln!(out, "{}", tree.pos_at(leaf, origin)?)?;
            }
        }
        Format::Psq => write!(out, "{}", tree.to_psq()?)?,
        Format::Sgf => write!(out, "{}", tree.to_sgf())?,
        Format::Lib => {
            ensure!(!io::stdout().is_terminal(), "a library is binary: add > FILE.lib");
            out.write_all(&tree.to_lib()?)?;
        }
    }
    Ok(out.flush()?)
}

/// The position's comment, and where other lines branch off the one shown.
fn remarks(tree: &GameTree, origin: Origin) -> String {
    let comment = printable_lines(tree.notes(tree.end()).comment.trim());
    let mut lines = Vec::from_iter(comment.lines().map(|line| format!("  {line}\n")));
    let mut forks = Vec::new();
    let mut number = 1;
    for node in tree.main_line() {
        number += usize::from(tree.turn(node).is_some());
        let name = |other: NodeId| match tree.turn(other).map(|turn| turn.point) {
            Some(Some(point)) => origin.name(point, tree.size()),
            Some(None) => "pass".to_owned(),
            None => "setup".to_owned(),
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
