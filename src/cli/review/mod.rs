//! `wuzi review`: each move's win chance, the mistakes, and where the game was lost.

mod document;
mod page;
mod table;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::value_parser;
use document::Document;
use indicatif::{ProgressBar, ProgressStyle};

use super::input::{self, Input};
use crate::analysis::review::review;
use crate::engine::Limits;
use crate::record::Hints;

const DEFAULT_TIME_MS: u64 = 500;

/// Find a game's mistakes, and the move after which it was lost
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wuzi review game.psq --rule renju --html review.html")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// Milliseconds to think about each move [default: 500, or no limit with --nodes]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=86_400_000))]
    time_ms: Option<u64>,
    /// Positions to search for each move, which gives the same review every time
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Print one JSON document instead of the table
    #[arg(long)]
    json: bool,
    /// Also write a page with a board to step through and a graph
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let record = args.input.load()?;
    let positions = record.positions()?;
    if let Some(path) = &args.html {
        check_target(path, args.input.hints()).with_context(|| cannot_write(path))?;
    }
    let style = ProgressStyle::with_template("reviewing {bar:40} {pos}/{len}, {eta} left")?;
    let progress = ProgressBar::new(positions.len() as u64).with_style(style);
    let verdicts = review(&positions, args.limits(), || progress.inc(1));
    progress.finish_and_clear();

    let document = Document::new(&record, &verdicts);
    if let Some(path) = &args.html {
        fs::write(path, page::render(&record, &document)?).with_context(|| cannot_write(path))?;
    }
    let text = if args.json {
        serde_json::to_string_pretty(&document)? + "\n"
    } else {
        table::render(&record, &document)
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

impl Args {
    fn limits(&self) -> Limits {
        let time_ms = self.time_ms.or(self.nodes.is_none().then_some(DEFAULT_TIME_MS));
        Limits { turn: time_ms.map(Duration::from_millis), nodes: self.nodes, ..Limits::default() }
    }
}

/// Fails before the long wait, and keeps a slip of the hand from overwriting the game.
fn check_target(path: &Path, hints: Hints) -> anyhow::Result<()> {
    ensure!(!path.is_file() || input::load_file(path, hints).is_err(), "it holds a game");
    File::options().create(true).append(true).open(path)?;
    Ok(())
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write the page to {}", input::name_of(path))
}
