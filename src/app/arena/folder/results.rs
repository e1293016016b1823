//! The results file: one JSON value a line, a header and then the games as they end.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use serde::{Deserialize, Serialize};
use serde_with::{As, DisplayFromStr};

use crate::app::arena::plan::Plan;
use crate::app::arena::played::Played;
use crate::app::arena::schedule::{Schedule, Shard};
use crate::app::files::fill_whole;
use crate::record;
use crate::text::printable;

pub const RESULTS: &str = "results.jsonl";
const FORMAT: &str = "wuzi-match";
const LATEST_VERSION: u32 = 3;
/// The header holds the list of openings.
const MAX_LINE: u64 = 2 * record::MAX_BYTES as u64;

#[derive(Serialize, Deserialize)]
struct Signature {
    format: String,
    version: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Header {
    #[serde(flatten)]
    signature: Signature,
    #[serde(with = "As::<DisplayFromStr>")]
    pub shard: Shard,
    pub plan: Plan,
    schedule: Option<Schedule>,
}

impl Header {
    pub fn new(shard: Shard, plan: &Plan) -> Self {
        let signature = Signature { format: FORMAT.into(), version: LATEST_VERSION };
        Self { signature, shard, plan: plan.clone(), schedule: Some(plan.schedule.clone()) }
    }

    /// Writes this header followed by the games of `old`, if any, and replaces the file atomically.
    pub fn write(&self, folder: &Path, old: Option<&Reader>) -> anyhow::Result<()> {
        let path = folder.join(RESULTS);
        let written = fill_whole(&path, |file| {
            append(file, self)?;
            if let Some(old) = old {
                let mut games = File::open(&old.path)?;
                games.seek(SeekFrom::Start(old.header_bytes))?;
                io::copy(&mut games, file)?;
            }
            Ok(())
        });
        written.with_context(|| format!("cannot write {path:?}"))
    }
}

pub fn append(file: &mut File, value: &impl Serialize) -> io::Result<()> {
    file.write_all((serde_json::to_string(value)? + "\n").as_bytes())
}

/// Reads a results file a line at a time, as a run or an editor left it.
pub struct Reader {
    path: PathBuf,
    input: BufReader<File>,
    line: Vec<u8>,
    line_number: u64,
    header_bytes: u64,
    /// The length of the lines so far.
    bytes: u64,
    /// The length of a last line that a kill cut short.
    torn_bytes: u64,
    lacks_newline: bool,
}

impl Reader {
    /// `None` if the folder has no results file.
    pub fn open(folder: &Path) -> anyhow::Result<Option<(Header, Self)>> {
        let path = folder.join(RESULTS);
        if !path.exists() {
            return Ok(None);
        }
        let file = File::open(&path).with_context(|| format!("cannot read {path:?}"))?;
        let mut reader = Self {
            path,
            input: BufReader::new(file),
            line: Vec::new(),
            line_number: 0,
            header_bytes: 0,
            bytes: 0,
            torn_bytes: 0,
            lacks_newline: false,
        };
        let header = reader.header().with_context(|| reader.position())?;
        reader.header_bytes = reader.bytes;
        Ok(Some((header, reader)))
    }

    /// Hands over each game. An error, from the file or from `take`, gets the line's position.
    pub fn read_games(
        &mut self,
        mut take: impl FnMut(Played) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let mut read = || {
            while self.advance()? {
                match serde_json::from_slice(self.text()) {
                    Err(error) if error.is_eof() && self.lacks_newline => {
                        self.torn_bytes = self.line.len() as u64;
                        break;
                    }
                    played => take(played.map_err(json_error)?)?,
                }
            }
            anyhow::Ok(())
        };
        read().with_context(|| self.position())
    }

    /// After the last game: makes the file end with a whole line, so that more can follow.
    pub fn repair_last_line(&self) -> io::Result<()> {
        if self.torn_bytes > 0 {
            File::options().write(true).open(&self.path)?.set_len(self.bytes - self.torn_bytes)
        } else if self.lacks_newline {
            File::options().append(true).open(&self.path)?.write_all(b"\n")
        } else {
            Ok(())
        }
    }

    fn header(&mut self) -> anyhow::Result<Header> {
        self.advance()?;
        let Signature { version, .. } = serde_json::from_slice::<Signature>(self.text())
            .ok()
            .filter(|signature| signature.format == FORMAT)
            .context("this is not a results file of `wuzi match`")?;
        ensure!(
            (1..=LATEST_VERSION).contains(&version),
            "it has version {version}, and this wuzi reads up to {LATEST_VERSION}"
        );
        let mut header: Header = serde_json::from_slice(self.text()).map_err(json_error)?;
        header.plan.schedule =
            header.schedule.clone().map_or_else(|| header.plan.round_robin(), Ok)?;
        header.plan.check()?;
        Ok(header)
    }

    /// Whether there is another line that is not blank.
    fn advance(&mut self) -> anyhow::Result<bool> {
        loop {
            self.line.clear();
            self.line_number += 1;
            let length = (&mut self.input).take(MAX_LINE).read_until(b'\n', &mut self.line)? as u64;
            ensure!(length < MAX_LINE, "the line is over {} MiB", MAX_LINE >> 20);
            if length == 0 {
                return Ok(false);
            }
            self.bytes += length;
            self.lacks_newline = !self.line.ends_with(b"\n");
            if !self.text().is_empty() {
                return Ok(true);
            }
        }
    }

    /// The line without an editor's byte-order mark, or the zeros that a power cut leaves.
    fn text(&self) -> &[u8] {
        let line = self.line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&self.line);
        let end = line.iter().rposition(|&byte| byte != 0 && !byte.is_ascii_whitespace());
        &line[..end.map_or(0, |last| last + 1)]
    }

    fn position(&self) -> String {
        format!("{:?}, line {}", self.path, self.line_number)
    }
}

/// The message may quote the file.
fn json_error(error: serde_json::Error) -> anyhow::Error {
    anyhow!(printable(&error.to_string()))
}
