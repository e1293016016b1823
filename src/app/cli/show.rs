//! `wuzi show`: draws a game, or converts it.

use std::io::{self, Write};

use super::draw;
use super::input::Input;

/// Draw a game, or convert it to another format
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wuzi show h8i9h9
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
    /// Piskvork's format
    Psq,
    /// Smart Game Format
    Sgf,
    /// A picture of the numbered board
    Svg,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let record = args.input.load()?;
    let text = match args.format {
        Format::Board => draw::text(&record, &record.game()?),
        Format::Svg => draw::svg(&record, &record.game()?),
        Format::Pos => record.to_pos() + "\n",
        Format::Psq => record.to_psq(),
        Format::Sgf => record.to_sgf(),
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}
