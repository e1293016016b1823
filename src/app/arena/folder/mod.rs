//! A saved match: a results file that only grows, each game as psq and SGF, and logs.
//!
//! A game counts once its line is in the results, and its own files are written before that,
//! so a run that is killed at any moment leaves a folder that the next can carry on.

mod game_files;
mod results;

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use results::{Header, RESULTS, Reader};

use super::encounter::Finished;
use super::plan::Plan;
use super::played::Played;
use super::schedule::Shard;
use super::tally::{Counted, Tally};

const GAMES: &str = "games";
/// Locked by the running match. Locking the results would shut readers out on Windows.
const LOCK: &str = ".lock";

/// A folder that this run alone writes to.
pub struct Folder {
    path: PathBuf,
    results: File,
    _lock: File,
}

impl Folder {
    /// The plan of the match in `path`, if there is one.
    pub fn saved_plan(path: &Path) -> anyhow::Result<Option<Plan>> {
        Ok(Reader::open(path)?.map(|(header, _)| header.plan))
    }

    /// Opens or creates the folder for `shard` of `tally`'s plan, and counts the games in it.
    ///
    /// The plan must be an extension of the `saved` one, which it replaces.
    pub fn open(
        path: &Path,
        shard: Shard,
        saved: Option<&Plan>,
        tally: &mut Tally,
    ) -> anyhow::Result<Self> {
        let is_foreign = path.join(GAMES).exists() && !path.join(RESULTS).exists();
        ensure!(!is_foreign, "it holds {GAMES} that are not from `wuzi match`");
        fs::create_dir_all(path)?;
        let lock = File::options().create(true).append(true).open(path.join(LOCK))?;
        // Other failures mean a file system without locks, as some clusters have.
        let is_taken = matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
        ensure!(!is_taken, "a running match is using it");

        let found = Reader::open(path)?;
        ensure!(found.as_ref().map(|(header, _)| &header.plan) == saved, "another run changed it");
        match found {
            Some((header, reader)) => resume(path, shard, &header, reader, tally)?,
            None => Header::new(shard, &tally.plan).write(path, None)?,
        }
        fs::create_dir_all(path.join(GAMES))?;
        let results = File::options().append(true).open(path.join(RESULTS))?;
        Ok(Self { path: path.to_owned(), results, _lock: lock })
    }

    /// Saves a game, and returns the path of its log if it has one.
    pub fn save(&mut self, plan: &Plan, game: &Finished) -> anyhow::Result<Option<PathBuf>> {
        game_files::write(&self.path.join(GAMES), plan, &game.played)?;
        let log = write_log(&self.path.join(GAMES), plan, game)?;
        results::append(&mut self.results, &game.played)
            .with_context(|| format!("cannot write {:?}", self.path.join(RESULTS)))?;
        Ok(log)
    }
}

/// Counts the saved games, and brings the folder to `tally`'s plan and the latest version.
fn resume(
    path: &Path,
    shard: Shard,
    old: &Header,
    mut reader: Reader,
    tally: &mut Tally,
) -> anyhow::Result<()> {
    ensure!(old.shard == shard, "it holds shard {} of this match", old.shard);
    let mut to_rename = Vec::new();
    reader.read_games(|played| {
        ensure!(tally.add(&played)? != Counted::Conflict, "{}", conflict(&played, path));
        let players = [played.black, played.white];
        let is_renamed = |&player: &usize| {
            old.plan.players.get(player).is_some_and(|old| old.name != tally.plan.name(player))
        };
        to_rename.extend(players.iter().any(is_renamed).then_some((played.game, players)));
        Ok(())
    })?;
    reader.repair_last_line()?;
    for (game, players) in to_rename {
        game_files::rename(&path.join(GAMES), game, players.map(|one| tally.plan.name(one)))?;
    }
    let header = Header::new(shard, &tally.plan);
    if serde_json::to_value(&header)? != serde_json::to_value(old)? {
        header.write(path, Some(&reader))?;
    }
    Ok(())
}

/// Writes a game's log, if it has one, into `folder`, and returns its path.
pub fn write_log(folder: &Path, plan: &Plan, game: &Finished) -> anyhow::Result<Option<PathBuf>> {
    let Some(log) = &game.log else { return Ok(None) };
    let path = game_files::path(folder, game.played.game, "log");
    let legend = "Seconds, brain, then > sent to it, < its stdout or ! its stderr";
    let text = format!("{}\n{legend}\n\n{log}", plan.describe(&game.played));
    fs::write(&path, text).with_context(|| format!("cannot write {path:?}"))?;
    Ok(Some(path))
}

/// The games in all the `folders`, which must hold parts of one match.
///
/// Each game that counts goes to `on_game`, once. The players in `keep` may differ in their files.
pub fn merge(
    folders: &[PathBuf],
    keep: &[String],
    mut on_game: impl FnMut(Played),
) -> anyhow::Result<Tally> {
    let mut merged = None;
    for path in folders {
        let (header, mut reader) = Reader::open(path)?
            .with_context(|| format!("{path:?} is not a folder with a {RESULTS}"))?;
        let tally = merged.get_or_insert_with(|| Tally::new(header.plan.clone()));
        if let Some(setting) = header.plan.difference(&tally.plan) {
            let first = &folders[0];
            bail!(
                "cannot merge {path:?} with {first:?}: \
                 it holds another match, which differs in its {setting}"
            );
        }
        for (theirs, ours) in header.plan.players.iter().zip(&mut tally.plan.players) {
            let name = &theirs.name;
            if let Some(file) =
                theirs.files.difference(&ours.files).filter(|_| !keep.contains(name))
            {
                bail!(
                    "cannot merge {path:?}: its {name:?} played with another {file:?}. If both \
                     are builds of one version, --keep {name:?} merges them"
                );
            } else if ours.files.is_empty() {
                ours.files = theirs.files.clone();
            }
        }
        reader.read_games(|played| {
            match tally.add(&played)? {
                Counted::Now => on_game(played),
                Counted::Before | Counted::SetAside => {}
                Counted::Conflict => {
                    let other = folders.iter().find(|folder| holds(folder, played.game));
                    bail!(conflict(&played, other.unwrap_or(path)));
                }
            }
            Ok(())
        })?;
    }
    merged.context("no folder was named")
}

fn holds(folder: &Path, game: u64) -> bool {
    let mut found = false;
    if let Ok(Some((_, mut reader))) = Reader::open(folder) {
        // Only the wording of an error depends on this.
        let _ = reader.read_games(|played| {
            found |= played.game == game;
            Ok(())
        });
    }
    found
}

fn conflict(played: &Played, other: &Path) -> String {
    let game = played.game;
    format!("game {game} differs from another game {game} in {other:?}, and only one can count")
}
