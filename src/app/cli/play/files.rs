//! Saving and loading, such that no failure damages a file.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use crate::app::cli::input::load_file;
use crate::game::Game;
use crate::record::{Hints, Record};

/// Where a game was last saved, and what was written there.
pub struct SavedGame {
    path: PathBuf,
    text: String,
}

impl SavedGame {
    fn is_at(&self, path: &Path) -> bool {
        self.path == path && fs::read_to_string(path).is_ok_and(|text| text == self.text)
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
pub fn save(path: &Path, record: &Record) -> anyhow::Result<SavedGame> {
    let text = match path.extension().and_then(OsStr::to_str).map(str::to_lowercase).as_deref() {
        Some("psq") => record.to_psq(),
        Some("pos" | "txt") => record.to_pos() + "\n",
        _ => record.to_sgf(),
    };
    let written =
        if path.exists() { replace(path, &text) } else { create(path, &text).map_err(Into::into) };
    written.with_context(|| format!("cannot save to {}", path.display()))?;
    Ok(SavedGame { path: path.into(), text })
}

/// Leaves a whole new file, or none.
fn create(path: &Path, text: &str) -> io::Result<()> {
    let mut file = File::create_new(path)?;
    let written = file.write_all(text.as_bytes()).and_then(|()| file.sync_all());
    drop(file);
    written.inspect_err(|_| _ = fs::remove_file(path))
}

/// The old file stays until the new one is whole.
fn replace(path: &Path, text: &str) -> anyhow::Result<()> {
    let path = path.canonicalize()?;
    let old = path.metadata()?;
    ensure!(old.is_file(), "it is not a file");
    ensure!(!old.permissions().readonly(), "it is read-only");
    let draft = path.with_added_extension(format!("{}.tmp", std::process::id()));
    create(&draft, text)?;
    let moved =
        fs::set_permissions(&draft, old.permissions()).and_then(|()| fs::rename(&draft, path));
    Ok(moved.inspect_err(|_| _ = fs::remove_file(&draft))?)
}

/// The first game in a file. A size or rule that the file does not name is `current`'s.
pub fn load(path: &Path, current: &Game) -> anyhow::Result<Game> {
    // Reading a pipe or a device could freeze the screen.
    ensure!(path.is_file(), "{} is not a file", path.display());
    let first = |rule| {
        let hints = Hints { size: Some(current.size()), rule };
        load_file(path, hints).map(|mut records| records.swap_remove(0))
    };
    let with_own_rule = first(None).ok().filter(|record| record.rule.is_some());
    Ok(with_own_rule.map_or_else(|| first(Some(current.rule())), Ok)?.game()?)
}
