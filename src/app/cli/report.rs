//! `wuzi report`: the result of a saved match.

use std::io::{self, Write};
use std::path::PathBuf;

use crate::app::arena::{self, Summary, Tally};

/// Print the result of a saved match, merging its shards
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wuzi report parts/*")]
pub struct Args {
    /// Folders that `wuzi match --out` wrote, all of one match
    #[arg(required = true, value_name = "DIR")]
    folders: Vec<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    print(&arena::merge(&args.folders)?, args.json)
}

pub(super) fn print(tally: &Tally, json: bool) -> anyhow::Result<()> {
    let summary = Summary::new(tally);
    let text =
        if json { serde_json::to_string_pretty(&summary)? + "\n" } else { summary.to_string() };
    Ok(io::stdout().write_all(text.as_bytes())?)
}
