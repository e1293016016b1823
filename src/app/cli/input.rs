//! The INPUT of a command: a game from a file, stdin or the argument itself.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, bail, ensure};

use crate::game::{Game, Rule, Size};
use crate::record::{self, Hints, Record};
use crate::text::printable;

/// The arguments that choose a game and a position in it. Use with `#[command(flatten)]`.
#[derive(clap::Args)]
pub struct Input {
    /// A file (psq, rec, SGF, pos or offsets), - for stdin, or the moves themselves, as in h8i9
    #[arg(value_name = "INPUT", allow_hyphen_values = true, value_hint = clap::ValueHint::FilePath)]
    source: Option<OsString>,
    /// The board, as 15 or 20x15, unless the input names its own [default: 15]
    #[arg(long, value_parser = record::parse_size)]
    size: Option<Size>,
    /// freestyle, standard, renju, caro or caro-exact [default: the input's, else freestyle]
    #[arg(long)]
    rule: Option<Rule>,
    /// Which game of an input that holds several [default: 1]
    #[arg(long, value_name = "N")]
    game: Option<usize>,
    /// Stop after this many moves [default: all]
    #[arg(long = "move", value_name = "N")]
    moves: Option<usize>,
}

impl Input {
    /// The chosen game, up to the chosen move. With no INPUT it comes from a piped stdin.
    pub fn load(&self) -> anyhow::Result<Record> {
        let is_missing = self.source.is_none() && io::stdin().is_terminal();
        ensure!(!is_missing, "no INPUT: give a file, moves such as h8i9, or - for stdin");
        self.load_from(self.source.as_deref().unwrap_or("-".as_ref()))
    }

    /// The chosen position, which must have a move to make.
    pub fn load_unfinished(&self) -> anyhow::Result<Game> {
        let game = self.load()?.game()?;
        match game.outcome() {
            Some(outcome) => {
                bail!("the game is over ({outcome}); --move N picks an earlier position")
            }
            None => Ok(game),
        }
    }

    /// As [`Self::load`], but with no INPUT it is the empty board, and stdin is left alone.
    pub fn load_or_empty(&self) -> anyhow::Result<Record> {
        self.load_from(self.source.as_deref().unwrap_or_default())
    }

    pub fn hints(&self) -> Hints {
        Hints { size: self.size, rule: self.rule }
    }

    fn load_from(&self, source: &OsStr) -> anyhow::Result<Record> {
        let mut records = read_source(source, self.hints())?;
        let (number, count) = (self.game.unwrap_or(1), records.len());
        ensure!((1..=count).contains(&number), "--game {number}: the input has games 1 to {count}");
        if self.game.is_none() && count > 1 {
            eprintln!("note: this is the first of {count} games; --game N picks another");
        }
        let mut record = records.swap_remove(number - 1);
        if self.size.is_some_and(|size| size != record.size) {
            eprintln!("note: --size is ignored, since the input names its board: {}", record.size);
        }
        if let Some(moves) = self.moves {
            let length = record.moves.len();
            ensure!(moves <= length, "--move {moves}: the game ends at move {length}");
            record.truncate(moves);
        }
        Ok(record)
    }
}

fn read_source(source: &OsStr, hints: Hints) -> anyhow::Result<Vec<Record>> {
    if source.is_empty() {
        let size = hints.size.unwrap_or_default();
        return Ok(vec![Record { size, rule: hints.rule, ..Record::default() }]);
    }
    if source == "-" {
        return read_stream(io::stdin(), hints).context("stdin");
    }
    let path = Path::new(source);
    if path.exists() {
        return load_file(path, hints);
    }
    let is_sgf = source.as_encoded_bytes().trim_ascii().starts_with(b"(");
    let is_path = !is_sgf && (path.extension().is_some() || path.components().count() > 1);
    match record::read(source.as_encoded_bytes(), hints) {
        Ok(records) => Ok(records),
        Err(_) if is_path => load_file(path, hints),
        Err(error) => bail!("\"{}\" is neither a file nor a game: {error}", name_of(path)),
    }
}

/// Every game or opening in a file: at least one, and all legal.
pub fn load_file(path: &Path, hints: Hints) -> anyhow::Result<Vec<Record>> {
    let read = || read_stream(File::open(path)?, hints);
    read().with_context(|| name_of(path))
}

fn read_stream(stream: impl Read, hints: Hints) -> anyhow::Result<Vec<Record>> {
    let mut bytes = Vec::new();
    stream.take(record::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(record::read(&bytes, hints)?)
}

/// A path as an error names it.
pub fn name_of(path: &Path) -> String {
    printable(&path.to_string_lossy())
}
