//! A saved match: a results file that only grows, and each game as psq and SGF.
//!
//! The results file has one JSON value a line: a header, then the games as they end.
//! A game counts once its line is complete, and its own files are written before that,
//! so a run that is killed at any moment leaves a folder that the next can carry on.

use std::fs::{self, File, TryLockError};
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::plan::{Plan, Shard};
use super::played::{Played, as_text};
use super::tally::Tally;
use crate::game::Size;
use crate::record::{self, Move, Record};
use crate::text::printable;

const RESULTS: &str = "results.jsonl";
const GAMES: &str = "games";
/// Locked by the running match. Locking the results would shut readers out on Windows.
const LOCK: &str = ".lock";
const FORMAT: &str = "wuzi-match";
const VERSION: u32 = 1;
/// The header holds the list of openings.
const MAX_LINE: u64 = 2 * record::MAX_BYTES as u64;

#[derive(Serialize, Deserialize)]
struct Signature {
    format: String,
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct Header {
    #[serde(flatten)]
    signature: Signature,
    #[serde(with = "as_text")]
    shard: Shard,
    plan: Plan,
}

/// A folder that this run alone writes to.
pub struct Folder {
    path: PathBuf,
    results: File,
    _lock: File,
}

impl Folder {
    /// The seed of the match in `path`, if there is one.
    pub fn saved_seed(path: &Path) -> anyhow::Result<Option<u64>> {
        Ok(Reader::open(path)?.map(|(header, _)| header.plan.seed))
    }

    /// Opens or creates the folder for `shard` of `tally`'s plan, and counts the games in it.
    pub fn open(path: &Path, shard: Shard, tally: &mut Tally) -> anyhow::Result<Self> {
        Self::try_open(path, shard, tally).with_context(|| format!("cannot save to {path:?}"))
    }

    fn try_open(path: &Path, shard: Shard, tally: &mut Tally) -> anyhow::Result<Self> {
        let is_foreign = path.join(GAMES).exists() && !path.join(RESULTS).exists();
        ensure!(!is_foreign, "it holds {GAMES} that are not from `wuzi match`");
        fs::create_dir_all(path)?;
        let lock = File::create(path.join(LOCK))?;
        // Other failures mean a file system without locks, as some clusters have.
        let is_taken = matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
        ensure!(!is_taken, "a running match is using it");

        if let Some((header, mut reader)) = Reader::open(path)? {
            check_same_match(&header.plan, &tally.plan)?;
            ensure!(header.shard == shard, "it holds shard {} of this match", header.shard);
            reader.count_games(tally)?;
            File::options().write(true).open(&reader.path)?.set_len(reader.complete_bytes)?;
        } else {
            let signature = Signature { format: FORMAT.into(), version: VERSION };
            let header = Header { signature, shard, plan: tally.plan.clone() };
            let draft = path.join(format!(".{RESULTS}.new"));
            append(&mut File::create(&draft)?, &header)?;
            fs::rename(draft, path.join(RESULTS))?;
        }
        fs::create_dir_all(path.join(GAMES))?;
        let results = File::options().append(true).open(path.join(RESULTS))?;
        Ok(Self { path: path.to_owned(), results, _lock: lock })
    }

    pub fn save(&mut self, plan: &Plan, played: &Played) -> anyhow::Result<()> {
        let record = to_record(plan, played)?;
        for (extension, text) in [("psq", record.to_psq()), ("sgf", record.to_sgf())] {
            let file = self.path.join(GAMES).join(format!("{:06}.{extension}", played.game));
            fs::write(&file, text).with_context(|| format!("cannot write {file:?}"))?;
        }
        append(&mut self.results, played)
            .with_context(|| format!("cannot write {:?}", self.path.join(RESULTS)))
    }
}

/// The games in all the `folders`, which must hold parts of one match. None counts twice.
pub fn merge(folders: &[PathBuf]) -> anyhow::Result<Tally> {
    let mut merged = None;
    for path in folders {
        let (header, mut reader) = Reader::open(path)?
            .with_context(|| format!("{path:?} is not a folder with a {RESULTS}"))?;
        let tally = merged.get_or_insert_with(|| Tally::new(header.plan.clone()));
        check_same_match(&header.plan, &tally.plan)
            .with_context(|| format!("cannot merge {path:?} with {:?}", folders[0]))?;
        reader.count_games(tally)?;
    }
    merged.context("no folder was named")
}

fn check_same_match(saved: &Plan, wanted: &Plan) -> anyhow::Result<()> {
    match saved.difference(wanted) {
        Some(setting) => bail!("it holds another match, which differs in its {setting}"),
        None => Ok(()),
    }
}

fn append(file: &mut File, value: &impl Serialize) -> anyhow::Result<()> {
    Ok(file.write_all((serde_json::to_string(value)? + "\n").as_bytes())?)
}

fn to_record(plan: &Plan, played: &Played) -> anyhow::Result<Record> {
    let timed = |(&point, &ms)| Move { point, time: Some(Duration::from_millis(ms)) };
    Ok(Record {
        size: Size::square(plan.size)?,
        rule: Some(plan.rule),
        moves: played.moves.iter().zip(&played.times_ms).map(timed).collect(),
        opening: played.opening,
        names: [played.black, played.white].map(|player| plan.players[player].name.clone()),
        ending: Some(record::Ending {
            winner: played.result.winner(),
            reason: played.reason.clone(),
        }),
    })
}

/// Reads a results file a line at a time.
struct Reader {
    path: PathBuf,
    input: BufReader<File>,
    line: Vec<u8>,
    line_number: u64,
    /// The length of the complete lines so far.
    complete_bytes: u64,
}

impl Reader {
    /// `None` if the folder has no results file.
    fn open(folder: &Path) -> anyhow::Result<Option<(Header, Self)>> {
        let path = folder.join(RESULTS);
        if !path.exists() {
            return Ok(None);
        }
        let file = File::open(&path).with_context(|| format!("cannot read {path:?}"))?;
        let input = BufReader::new(file);
        let mut reader = Self { path, input, line: Vec::new(), line_number: 0, complete_bytes: 0 };
        let header = reader.header().with_context(|| reader.position())?;
        Ok(Some((header, reader)))
    }

    fn header(&mut self) -> anyhow::Result<Header> {
        let signature = self.advance()?.then(|| self.parse::<Signature>().ok()).flatten();
        let Signature { version, .. } = signature
            .filter(|signature| signature.format == FORMAT)
            .context("this is not a results file of `wuzi match`")?;
        ensure!(version == VERSION, "it has version {version}, and this wuzi reads {VERSION}");
        let header: Header = self.parse()?;
        header.plan.check()?;
        Ok(header)
    }

    fn count_games(&mut self, tally: &mut Tally) -> anyhow::Result<()> {
        let mut count = || {
            while self.advance()? {
                let played: Played = self.parse()?;
                ensure!(played.belongs_to(&tally.plan), "the match has no such game");
                tally.add(&played);
            }
            Ok(())
        };
        count().with_context(|| self.position())
    }

    /// Whether there is another line. A last line that was cut short is none.
    fn advance(&mut self) -> anyhow::Result<bool> {
        self.line.clear();
        self.line_number += 1;
        let length = (&mut self.input).take(MAX_LINE).read_until(b'\n', &mut self.line)? as u64;
        ensure!(length < MAX_LINE, "the line is over {} MiB", MAX_LINE >> 20);
        let is_complete = self.line.ends_with(b"\n");
        if is_complete {
            self.complete_bytes += length;
        }
        Ok(is_complete)
    }

    fn parse<T: DeserializeOwned>(&self) -> anyhow::Result<T> {
        // The message may quote the file.
        serde_json::from_slice(&self.line)
            .map_err(|error| anyhow::anyhow!(printable(&error.to_string())))
    }

    fn position(&self) -> String {
        format!("{:?}, line {}", self.path, self.line_number)
    }
}
