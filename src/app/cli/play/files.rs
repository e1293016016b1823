//! Saving and loading. A failure never damages a file.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use crate::app::cli::input::{read_file, with_advice};
use crate::app::files::write_whole;
use crate::game::{Game, Rule};
use crate::record::{Entry, Format, GameTree, ReadOptions, Written};

pub const OTHER_GAMES: &str = "`wuzi play FILE --game N` opens another";

/// The files that one game was loaded from and saved to.
#[derive(Default)]
pub struct Files {
    /// What the flags say about reading.
    options: ReadOptions,
    /// The file that the game came from, and its index among that file's games.
    source: Option<(PathBuf, usize)>,
    /// The path and the bytes of the latest save.
    saved: Option<(PathBuf, Vec<u8>)>,
}

impl Files {
    pub fn new(options: ReadOptions, source: Option<(&Path, usize)>) -> Self {
        let source = source.and_then(|(path, index)| Some((path.canonicalize().ok()?, index)));
        Self { options, source, saved: None }
    }

    pub fn options(&self) -> ReadOptions {
        self.options
    }

    /// The file of the latest save, or else the first numbered name that is free.
    pub fn default_path(&self) -> PathBuf {
        if let Some((path, _)) = self.saved.as_ref().filter(|(path, _)| !self.is_taken(path)) {
            return path.clone();
        }
        let mut names = (1..u32::MAX).map(|number| PathBuf::from(format!("game-{number}.sgf")));
        names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default()
    }

    /// What to ask before saving `tree` to `path`. `None` if that would replace nothing, or only
    /// this game's latest save.
    pub fn question(&self, path: &Path, tree: &GameTree) -> Option<String> {
        if !self.is_taken(path) {
            return None;
        }
        let (name, count) = (path.display(), self.games_in(path).len());
        let warning = self.contents(path, tree).ok().and_then(|written| written.warning);
        let loss = warning.map_or(String::new(), |warning| format!(" ({warning})"));
        Some(match self.index_in(path) {
            Some(index) if count > 1 => {
                format!("{name} holds {count} games{loss}. Replace game {}?", index + 1)
            }
            _ if count > 1 => format!("{name} holds {count} games{loss}. Replace them all?"),
            _ => format!("{name} exists{loss}. Replace it?"),
        })
    }

    /// Writes the format that the extension names, and SGF for any other. Returns a warning if
    /// the format cannot hold all of `tree`.
    pub fn save(&mut self, path: &Path, tree: &GameTree) -> anyhow::Result<Option<String>> {
        let write = || {
            // Writing to a pipe or a device could freeze the screen.
            ensure!(path.is_file() || !path.exists(), "it is not a file");
            let written = self.contents(path, tree)?;
            write_whole(path, &written.bytes)?;
            Ok(written)
        };
        let written = write().with_context(|| format!("cannot save to {}", path.display()))?;
        self.saved = Some((path.into(), written.bytes));
        Ok(written.warning)
    }

    /// The first game in a file, under `rule` if that is given, and the number of its games. A file
    /// that names no size is on the board of `current`.
    pub fn load(
        &self,
        path: &Path,
        current: &Game,
        rule: Option<Rule>,
    ) -> anyhow::Result<(GameTree, usize)> {
        ensure!(path.is_file(), "{} is not a file", path.display());
        let options = self.options.with_size(current.size()).with_rule(rule);
        let mut entries = read_file(path, options)?;
        let count = entries.len();
        let first = entries.swap_remove(0).game.map_err(with_advice);
        let advice = || format!("the first of {count} games; {OTHER_GAMES}");
        Ok((if count > 1 { first.with_context(advice)? } else { first? }, count))
    }

    fn is_taken(&self, path: &Path) -> bool {
        let is_own_save = |(saved, bytes): &(PathBuf, Vec<u8>)| {
            saved == path && fs::read(path).is_ok_and(|now| now == *bytes)
        };
        path.is_file() && !self.saved.as_ref().is_some_and(is_own_save)
    }

    /// What to write to `path`: `tree`, among the other games if it came from that file.
    fn contents(&self, path: &Path, tree: &GameTree) -> anyhow::Result<Written> {
        let format = Format::of_path(path).unwrap_or(Format::Sgf);
        let source = self.index_in(path).map(|index| (index, self.games_in(path)));
        let Some((index, entries)) = source.filter(|(_, entries)| entries.len() > 1) else {
            return Ok(format.write(tree)?);
        };
        let is_certain = |game: &GameTree| game.guessed_encoding().is_none();
        let games = entries.into_iter().map(|entry| entry.game.ok().filter(is_certain));
        let games = Option::<Vec<_>>::from_iter(games).filter(|games| index < games.len());
        let mut games =
            games.context("its other games cannot all be kept as they are; choose another name")?;
        games[index] = tree.clone();
        Ok(format.write_all(&games)?)
    }

    /// The game's index in `path`, if it came from there.
    fn index_in(&self, path: &Path) -> Option<usize> {
        let (source, index) = self.source.as_ref()?;
        (path.canonicalize().ok()? == *source).then_some(*index)
    }

    /// The games in `path`, without a rule or an origin that a flag gave to this one.
    fn games_in(&self, path: &Path) -> Vec<Entry> {
        read_file(path, self.options.with_rule(None).with_origin(None)).unwrap_or_default()
    }
}
