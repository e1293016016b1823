//! `wuzi review`: each move's win chance, the mistakes, and where the game was lost.

mod document;
mod page;
mod table;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use document::Document;
use indicatif::{ProgressBar, ProgressStyle};

use super::effort::Effort;
use super::input::{self, Input};
use crate::analysis::review::review;
use crate::record::Hints;

/// Find a game's mistakes, and the move after which it was lost
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wuzi review game.psq --rule renju --html review.html")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    effort: Effort<500>,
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
    let verdicts = review(&positions, args.effort.limits(), || progress.inc(1));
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

/// Fails before the long wait, and keeps a slip of the hand from overwriting the game.
fn check_target(path: &Path, hints: Hints) -> anyhow::Result<()> {
    ensure!(!path.is_file() || input::load_file(path, hints).is_err(), "it holds a game");
    File::options().create(true).append(true).open(path)?;
    Ok(())
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write the page to {}", input::name_of(path))
}
