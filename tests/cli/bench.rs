//! Runs `wuzi` in a folder of its own, with the mock brain at hand.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

const WUZI: &str = env!("CARGO_BIN_EXE_wuzi");

/// `wuzi` with the words of `line`, whatever the user's own settings are.
pub fn wuzi(line: &str) -> Command {
    let mut command = Command::new(WUZI);
    command.args(line.split_whitespace()).env_remove("WUZI_ORIGIN").env_remove("CLICOLOR_FORCE");
    command
}

pub struct Bench(TempDir);

impl Bench {
    /// With three openings in the file `book`.
    pub fn new() -> Self {
        Self::holding(&[("book", "a1b2c4\nd4d5\ne2\n")])
    }

    /// With these files, each a name and a text.
    pub fn holding(files: &[(&str, &str)]) -> Self {
        let bench = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| bench.write(name, text));
        bench
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// [`wuzi`] in the folder.
    pub fn wuzi(&self, line: &str) -> Command {
        let mut command = wuzi(line);
        // The variables say where the logs of a match with no folder go.
        command.current_dir(&self.0).env("TMPDIR", self.0.path()).env("TMP", self.0.path());
        command
    }

    /// A match on 7x7, with time enough for a loaded machine, and no pauses unless `flags` has them.
    pub fn play(&self, players: &[&str], flags: &str) -> Command {
        let mut command = self.wuzi("match --json --size 7 --turn-ms 600000");
        let pauses = ["--start-pause-ms", "--move-pause-ms"].into_iter();
        command.args(pauses.filter(|flag| !flags.contains(flag)).flat_map(|flag| [flag, "0"]));
        command.args(players).args(flags.split_whitespace());
        command
    }

    /// The saved games of a match, in the order of their numbers.
    pub fn games(&self, folder: &str) -> Vec<Value> {
        let text = self.read(&format!("{folder}/results.jsonl"));
        let mut games: Vec<Value> =
            text.lines().skip(1).map(|line| line.parse().unwrap()).collect();
        games.sort_by_key(|game| game["game"].as_u64());
        games.into_iter().map(without_times).collect()
    }
}

/// The command line of the mock brain.
pub fn mock(flags: &str) -> String {
    let path = Path::new(WUZI).with_file_name("examples").join(format!("mock-brain{EXE_SUFFIX}"));
    assert!(path.exists(), "to run this file alone, first `cargo build --example mock-brain`");
    format!("{} {flags}", path.display())
}

pub trait Run {
    /// Gives the run its stdin.
    fn fed(&mut self, input: &str) -> &mut Self;
    /// The stdout and the stderr of a run that succeeds.
    fn text_and_notes(&mut self) -> (String, String);
    fn text(&mut self) -> String {
        self.text_and_notes().0
    }
    /// The same, as one JSON document.
    fn json(&mut self) -> Value {
        self.json_and_notes().0
    }
    fn json_and_notes(&mut self) -> (Value, String) {
        let (text, notes) = self.text_and_notes();
        (text.parse().unwrap(), notes)
    }
    /// What a run that fails says.
    fn error(&mut self) -> String;
    fn in_background(&mut self) -> Background;
}

impl Run for Command {
    fn fed(&mut self, input: &str) -> &mut Self {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, input).unwrap();
        self.stdin(file.reopen().unwrap())
    }

    fn text_and_notes(&mut self) -> (String, String) {
        let Output { status, stdout, stderr } = self.output().unwrap();
        let notes = String::from_utf8(stderr).unwrap();
        assert!(status.success(), "{notes}");
        (String::from_utf8(stdout).unwrap(), notes)
    }

    fn error(&mut self) -> String {
        let Output { status, stdout, stderr } = self.output().unwrap();
        assert!(matches!(status.code(), Some(1 | 2)) && stdout.is_empty(), "{status}");
        String::from_utf8(stderr).unwrap()
    }

    fn in_background(&mut self) -> Background {
        Background(self.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap())
    }
}

/// A run that is killed when dropped, with no chance to tidy up.
pub struct Background(pub Child);

impl Drop for Background {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// A game or a summary, less what varies from run to run.
pub fn without_times(mut value: Value) -> Value {
    value.as_object_mut().unwrap().remove("thinking");
    for player in value.get_mut("players").and_then(Value::as_array_mut).into_iter().flatten() {
        player.as_object_mut().unwrap().retain(|key, _| !key.ends_with("_ms"));
    }
    value
}

#[track_caller]
pub fn wait_until(mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(120), "it never happened");
        thread::sleep(Duration::from_millis(5));
    }
}
