//! A player of a match: how it is started, and its limits.

use std::collections::BTreeMap;
use std::env;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use super::brain_files::BrainFiles;
use super::command_line;
use super::driver::Settings;
use crate::text::printable;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Player {
    pub name: String,
    #[serde(flatten)]
    pub launch: Launch,
    /// Its folder as the user wrote it, which is the same on every machine.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub folder: Option<String>,
    /// Where it runs on this machine, unless that is the current directory.
    #[serde(skip)]
    pub directory: Option<PathBuf>,
    pub turn_ms: u64,
    pub match_ms: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub increment_ms: Option<u64>,
    /// Further INFO keys, sent before each game.
    pub info: BTreeMap<String, String>,
    /// Folders before version 3 recorded none.
    #[serde(default)]
    pub files: BrainFiles,
}

/// How a player's process is started.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Launch {
    /// This program's own brain, at the named difficulty.
    Difficulty(String),
    /// Any brain's command line.
    Command(String),
}

impl Player {
    pub(super) fn check(&self) -> anyhow::Result<()> {
        let name = &self.name;
        ensure!(!name.is_empty() && *name == printable(name), "{name:?} is no name for a player");
        Ok(())
    }

    /// Whether the two are started and limited alike, whatever their names and files.
    pub fn plays_like(&self, other: &Self) -> bool {
        let limits = |player: &Self| (player.turn_ms, player.match_ms, player.increment_ms);
        (&self.launch, &self.folder, &self.info) == (&other.launch, &other.folder, &other.info)
            && limits(self) == limits(other)
    }

    pub fn command(&self) -> anyhow::Result<Command> {
        match &self.launch {
            Launch::Difficulty(name) => {
                let mut command = Command::new(env::current_exe()?);
                command.args(["brain", "--difficulty", name]);
                Ok(command)
            }
            Launch::Command(line) => command_line::command(line, self.directory.as_deref()),
        }
    }

    /// Its limits and INFO keys, with the match's `seed` unless the user chose one.
    pub fn settings(&self, seed: u64) -> anyhow::Result<Settings> {
        let seed = (!self.has_own_seed()).then(|| ("seed".to_owned(), seed.to_string()));
        let settings = Settings {
            turn: Duration::from_millis(self.turn_ms),
            match_time: self.match_ms.map(Duration::from_millis),
            increment: Duration::from_millis(self.increment_ms.unwrap_or(0)),
            info: seed.into_iter().chain(self.info.clone()).collect(),
            ..Settings::default()
        };
        settings.checked().with_context(|| self.name.clone())
    }

    fn has_own_seed(&self) -> bool {
        let is_flag = |word: &str| word.trim_matches(['"', '\'']) == "--seed";
        self.info.contains_key("seed")
            || matches!(&self.launch, Launch::Command(line) if line.split([' ', '=']).any(is_flag))
    }
}

impl PartialEq for Player {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.plays_like(other)
    }
}

#[cfg(test)]
impl Player {
    /// A player with no name yet, and ordinary limits.
    pub fn running(line: &str) -> Self {
        Self {
            name: String::new(),
            launch: Launch::Command(line.to_owned()),
            folder: None,
            directory: None,
            turn_ms: 100,
            match_ms: None,
            increment_ms: None,
            info: BTreeMap::new(),
            files: BrainFiles::default(),
        }
    }
}
