//! The flags, and the settings that come from the environment and the program's name.

use std::env;
use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::Context;

use super::EngineFlags;
use crate::engine::Engine;
use crate::session::Player;
use crate::strategy::Difficulty;
use crate::text::quote;

/// The sizes that a hash table may be given, in MiB: up to 64 GiB.
const HASH_MIB: RangeInclusive<u64> = 1..=65_536;

/// Plays five in a row over the Gomocup protocol, on stdin and stdout.
#[derive(clap::Parser)]
#[command(
    name = "pbrain-wuzi",
    version,
    after_help = "WUZI_THREADS stands in for --threads.\n\nExample:\n  printf 'START 15\\nTURN 7,7\\nEND\\n' | pbrain-wuzi --difficulty easy"
)]
pub(crate) struct Options {
    /// random, beginner, easy, normal, hard or hell [default: WUZI_DIFFICULTY, else a word of the file's name, else hell]
    #[arg(long, value_name = "NAME")]
    difficulty: Option<Difficulty>,
    /// A finer dial than --difficulty; 100 is hell
    #[arg(long, value_name = "0..100", conflicts_with = "difficulty")]
    #[arg(value_parser = clap::value_parser!(u8).range(0..=100))]
    strength: Option<u8>,
    /// Make every random choice repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    engine: EngineFlags,
    /// The hash table's size in MiB, within any memory limit [default: WUZI_HASH_MIB, else to suit the search, up to 512]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(HASH_MIB))]
    hash_mib: Option<u64>,
    /// Think on the opponent's time too [default: if WUZI_PONDER is 1]
    #[arg(long)]
    ponder: bool,
    /// Play from this book, which is also Yixin-Board's database [default: WUZI_BOOK]
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    /// Print no search line before a move
    #[arg(long)]
    pub(super) quiet: bool,
    /// Append the whole conversation to this file [default: WUZI_LOG_FILE]
    #[arg(long, value_name = "FILE")]
    log_file: Option<PathBuf>,
}

impl Options {
    pub(super) fn player(&self) -> anyhow::Result<Player> {
        let mut engine = self.engine.engine(self.difficulty()?)?;
        if self.engine.threads.is_none()
            && let Some(threads) = number_in("WUZI_THREADS", 1..=Engine::MAX_THREADS as u64)?
        {
            engine.set_threads(threads as usize);
        }
        let hash_mib = self.hash_mib.or(number_in("WUZI_HASH_MIB", HASH_MIB)?);
        engine.set_hash_size(hash_mib.map(|mib| mib << 20));
        let mut player = Player::from(engine);
        self.seed.inspect(|&seed| player.set_seed(seed));
        Ok(player)
    }

    /// From the flags, else the environment, else the program's name.
    fn difficulty(&self) -> anyhow::Result<Difficulty> {
        if let Some(chosen) = self.difficulty.or(self.strength.and_then(Difficulty::strength)) {
            return Ok(chosen);
        }
        match variable("WUZI_DIFFICULTY") {
            Some(name) => name.to_string_lossy().parse().context("WUZI_DIFFICULTY"),
            None => Ok(program().as_deref().and_then(difficulty_in_name).unwrap_or_default()),
        }
    }

    pub(super) fn ponders(&self) -> anyhow::Result<bool> {
        Ok(self.ponder || number_in("WUZI_PONDER", 0..=1)? == Some(1))
    }

    pub(super) fn book(&self) -> Option<PathBuf> {
        self.book.clone().or_else(|| variable("WUZI_BOOK").map(PathBuf::from))
    }

    pub(super) fn log_file(&self) -> Option<PathBuf> {
        self.log_file.clone().or_else(|| variable("WUZI_LOG_FILE").map(PathBuf::from))
    }
}

fn variable(name: &str) -> Option<OsString> {
    env::var_os(name).filter(|value| !value.is_empty())
}

/// The number in the variable `name`, if that is set.
fn number_in(name: &str, range: RangeInclusive<u64>) -> anyhow::Result<Option<u64>> {
    let parse = |value: OsString| {
        let (text, least, most) = (value.to_string_lossy(), range.start(), range.end());
        let number = text.trim().parse().ok().filter(|number| range.contains(number));
        number.with_context(|| format!("{name} needs {least} to {most}, not {}", quote(&text)))
    };
    variable(name).map(parse).transpose()
}

/// The program's path. On Unix it is the first argument, so that a link's own name counts. On
/// Windows that argument may be cut at a space.
fn program() -> Option<PathBuf> {
    if cfg!(windows) { env::current_exe().ok() } else { env::args_os().next().map(PathBuf::from) }
}

/// The last whole word of the file's own name that is a difficulty.
fn difficulty_in_name(path: &Path) -> Option<Difficulty> {
    let name = path.file_name()?.to_string_lossy();
    let letters: Vec<char> = name.chars().collect();
    // Chinese is written without spaces, so a change of script ends a word too.
    let same_word = |a: &char, b: &char| {
        a.is_alphanumeric() && b.is_alphanumeric() && a.is_ascii() == b.is_ascii()
    };
    letters.chunk_by(same_word).rev().find_map(|word| String::from_iter(word).parse().ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_word_of_the_file_name_chooses() {
        let names = [
            ("pbrain-wuzi-easy.exe", Some("easy")),
            ("pbrain-wuzi-Easy (1).exe", Some("easy")),
            ("pbrain-wuzi_hard_64", Some("hard")),
            ("pbrain-wuzi-strength35.exe", Some("strength35")),
            ("pbrain-wuzi困难.exe", Some("hard")),
            ("pbrain-wuzi64.exe", None),
            ("pbrain-wuzi-35.exe", None),
            ("pbrain-wuzi-strength101.exe", None),
            ("pbrain-wuzi-uneasy.exe", None),
            ("easy/pbrain-wuzi", None),
        ];
        for (name, expected) in names {
            let found = difficulty_in_name(Path::new(name)).map(|found| found.to_string());
            assert_eq!(found.as_deref(), expected, "{name}");
        }
    }
}
