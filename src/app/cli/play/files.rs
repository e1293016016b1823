//! Saving and loading, such that no failure damages a file.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use crate::app::cli::input::{read_file, with_advice};
use crate::app::files::write_whole;
use crate::game::{Game, Origin};
use crate::record::{GameTree, ReadOptions};

/// Where a game was last saved, and what was written there.
pub struct SavedGame {
    path: PathBuf,
    bytes: Vec<u8>,
}

impl SavedGame {
    fn is_at(&self, path: &Path) -> bool {
        self.path == path && fs::read(path).is_ok_and(|bytes| bytes == self.bytes)
    }
}

/// Whether saving to `path` would destroy anything but this game's own last save.
pub fn is_taken(path: &Path, saved: Option<&SavedGame>) -> bool {
    path.is_file() && !saved.is_some_and(|saved| saved.is_at(path))
}

/// The game's own file, or else the first numbered name that nothing has.
pub fn default_path(saved: Option<&SavedGame>) -> PathBuf {
    if let Some(saved) = saved.filter(|saved| !is_taken(&saved.path, Some(saved))) {
        return saved.path.clone();
    }
    let mut names = (1..u32::MAX).map(|number| PathBuf::from(format!("game-{number}.sgf")));
    names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default()
}

/// Writes the format that the extension names, and SGF for any other.
pub fn save(path: &Path, tree: &GameTree, origin: Origin) -> anyhow::Result<SavedGame> {
    let write = || {
        // Writing to a pipe or a device could freeze the screen.
        ensure!(path.is_file() || !path.exists(), "it is not a file");
        let extension = path.extension().and_then(OsStr::to_str).map(str::to_lowercase);
        let bytes = match extension.as_deref() {
            Some("psq") => tree.to_psq()?.into_bytes(),
            Some("pos" | "txt") => (tree.to_pos(origin)? + "\n").into_bytes(),
            Some("lib") => tree.to_lib()?,
            _ => tree.to_sgf().into_bytes(),
        };
        write_whole(path, &bytes)?;
        Ok(SavedGame { path: path.into(), bytes })
    };
    write().with_context(|| format!("cannot save to {}", path.display()))
}

/// The first game in a file. A size or rule that the file does not name is `current`'s.
pub fn load(path: &Path, current: &Game, origin: Origin) -> anyhow::Result<GameTree> {
    ensure!(path.is_file(), "{} is not a file", path.display());
    let options = ReadOptions::default().with_size(current.size()).with_origin(origin);
    let first =
        |rule| read_file(path, options.with_rule(rule))?.swap_remove(0).game.map_err(with_advice);
    let with_own_rule = first(None).ok().filter(|tree| tree.rule.is_some());
    with_own_rule.map_or_else(|| first(Some(current.rule())), Ok)
}
