//! `wuzi book export`.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use super::{Place, claim_beside, failure};
use crate::app::cli::input::advice;
use crate::app::cli::output::{Output, Overwrite, note};
use crate::book::{BookError, ExportOptions};
use crate::record::{Format, GameTree};

/// Write the tree after a position for RenLib or as SGF, with scores and labels
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    place: Place,
    /// The most moves after the position [default: no limit]
    #[arg(long, value_name = "N")]
    depth: Option<usize>,
    /// How many games a move needs if it is in no library and has no score
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_games: usize,
    #[command(flatten)]
    destination: Destination,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let (book, game) = args.place.open()?;
    let writer = args.destination.claim(&args.place.book)?;
    let options = ExportOptions { depth: args.depth, min_games: args.min_games };
    let mut tree = match book.export(&game, options) {
        Err(error @ BookError::TooLarge) => {
            bail!("{error}; --min-games and --depth make it smaller")
        }
        tree => tree.with_context(|| failure(&args.place.book))?,
    };
    tree.encoding = args.place.input.options().encoding.unwrap_or_default();
    writer.write(&[tree])
}

/// Where games are written. Use with `#[command(flatten)]`.
#[derive(clap::Args)]
pub struct Destination {
    /// Write to this file, in the format of its extension, such as .lib or .sgf
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write in this format, to stdout if there is no --output [default: sgf]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,
    #[command(flatten)]
    overwrite: Overwrite,
}

pub struct Writer {
    file: Option<Output>,
    format: Format,
}

impl Destination {
    pub fn is_given(&self) -> bool {
        self.output.is_some() || self.format.is_some()
    }

    pub fn claim(&self, book: &Path) -> anyhow::Result<Writer> {
        let by_name = self.output.as_deref().and_then(Format::of_path);
        let format = self.format.or(by_name).unwrap_or(Format::Sgf);
        let is_shown = self.output.is_none() && io::stdout().is_terminal();
        ensure!(format != Format::Lib || !is_shown, "a library is binary: add --output FILE.lib");
        let claim = |path| claim_beside(Some(book), &self.overwrite, path, "the export");
        Ok(Writer { file: self.output.as_deref().map(claim).transpose()?, format })
    }
}

impl Writer {
    pub fn write(&self, trees: &[GameTree]) -> anyhow::Result<()> {
        let written = self.format.write_all(trees)?;
        if let Some(warning) = written.warning {
            note(warning + advice(written.remedy));
        }
        match &self.file {
            Some(file) => file.write(written.bytes),
            None => {
                Ok(io::stdout().write_all(&written.bytes).and_then(|()| io::stdout().flush())?)
            }
        }
    }
}
