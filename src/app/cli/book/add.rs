//! `wuzi book add`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, ensure};
use indicatif::ProgressBar;

use super::{counted, failure, open_or_create};
use crate::app::cli::input::with_advice;
use crate::app::cli::output::{name_of, note};
use crate::book::{Added, AddedFile, BookError};
use crate::game::{Origin, Rule, Size};
use crate::record::{Encoding, ReadOptions};

/// Add libraries, games, renju.net's database, other books, or Rapfi's or Yixin's .db
#[derive(clap::Args)]
pub struct Args {
    /// The book's file, which is made if there is none
    #[arg(value_name = "BOOK")]
    book: PathBuf,
    /// What to add. Adding the same again changes nothing
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The rule of all the games and libraries [default: each one's own; else the book's, or freestyle]
    #[arg(long)]
    rule: Option<Rule>,
    /// The board, as 15 or 20x15, of games that name none [default: 15]
    #[arg(long)]
    size: Option<Size>,
    /// Where row 1 is in plain lists of moves: top or bottom [default: as the input counts]
    #[arg(long)]
    origin: Option<Origin>,
    /// The encoding of text that is not Unicode, such as gbk
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    for path in &args.files {
        ensure!(
            !path.metadata().with_context(|| name_of(path))?.is_dir(),
            "{} is a folder",
            name_of(path)
        );
    }
    let options = ReadOptions::default().with_rule(args.rule).with_size(args.size);
    let options = options.with_origin(args.origin).with_encoding(args.encoding);
    let (mut book, mut failed) = (open_or_create(&args.book)?, 0);
    let rule = book.main_rule()?;
    for path in &args.files {
        let name = name_of(path);
        let spinner = ProgressBar::new_spinner().with_message(format!("Adding {name}"));
        spinner.enable_steady_tick(Duration::from_millis(200));
        let result = book.add_file(path, options, rule);
        spinner.finish_and_clear();
        let cause = match result {
            Ok(file) => {
                // The other files are added even if nobody reads on.
                report(&name, file).ok();
                continue;
            }
            Err(BookError::Read(error)) => with_advice(error),
            Err(error @ BookError::Input(_)) => error.into(),
            Err(error) => {
                return Err(error)
                    .context(format!("{name} was not added: {}", failure(&args.book)));
            }
        };
        writeln!(io::stderr(), "error: {name}: {cause}").ok();
        failed += 1;
    }
    ensure!(failed == 0, "{} of {} could not be added", counted(failed, "file"), args.files.len());
    Ok(())
}

fn report(name: &str, file: AddedFile) -> io::Result<()> {
    let Added { positions, games, known_games, .. } = file.added;
    file.notes("--rule", "--encoding").iter().for_each(|text| note(format!("{name}: {text}")));
    let added = [(games, "game"), (positions, "position")].into_iter().filter(|it| it.0 > 0);
    let added = Vec::from_iter(added.map(|(count, noun)| counted(count, noun))).join(" and ");
    let added = if added.is_empty() { "nothing new".into() } else { format!("added {added}") };
    match known_games {
        0 => writeln!(io::stdout(), "{name}: {added}"),
        known => writeln!(io::stdout(), "{name}: {added} ({} known)", counted(known, "game")),
    }
}
