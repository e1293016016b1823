//! `wuzi report`: the result of a saved match.

mod page;
mod spreadsheet;
mod text;

use std::io::{self, Write};
use std::path::PathBuf;

use super::output::Overwrite;
use crate::app::arena::{self, Summary, Tally};

const EXAMPLES: &str = "\
Examples:
  wuzi report parts/*
  wuzi report cup --html cup.html
  wuzi report cup --csv > cup.csv";

/// Print the result of a saved match, merging its shards
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Folders that `wuzi match --out` wrote, all of one match
    #[arg(required = true, value_name = "DIR")]
    folders: Vec<PathBuf>,
    #[command(flatten)]
    format: Format,
    /// Merge this player's games although its program differs between the folders
    #[arg(long, value_name = "NAME")]
    keep: Vec<String>,
    /// Also write a page with the standings, the cross-table and every game
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
}

/// The flags that say how a result is printed.
#[derive(clap::Args)]
#[group(multiple = false)]
pub struct Format {
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Print the standings and the cross-table as CSV, for a spreadsheet
    #[arg(long)]
    csv: bool,
    /// Print a tournament's every pairing too, with its Elo
    #[arg(long)]
    pairings: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let Some(path) = &args.html else {
        return args.format.print(&arena::merge(&args.folders, &args.keep, drop)?);
    };
    let (file, mut games) = (args.overwrite.claim(path, &page::PAGE)?, page::Games::default());
    let tally = arena::merge(&args.folders, &args.keep, |played| games.add(played))?;
    file.write(page::render(&tally, games))?;
    args.format.print(&tally)
}

impl Format {
    pub fn print(&self, tally: &Tally) -> anyhow::Result<()> {
        let summary = Summary::new(tally);
        let bytes = match self {
            Self { json: true, .. } => {
                (serde_json::to_string_pretty(&summary)? + "\n").into_bytes()
            }
            Self { csv: true, .. } => spreadsheet::render(&summary)?,
            Self { pairings, .. } => text::render(&summary, *pairings).into_bytes(),
        };
        Ok(io::stdout().write_all(&bytes)?)
    }
}
