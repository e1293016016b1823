//! Each game of a match as psq and SGF, for other programs.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Context;

use crate::app::arena::plan::Plan;
use crate::app::arena::played::Played;
use crate::app::files::write_whole;
use crate::game::{Side, Size};
use crate::opening::Opening;
use crate::record::{Ending, GameTree, ReadOptions, Turn};

pub fn path(folder: &Path, game: u64, extension: &str) -> PathBuf {
    folder.join(format!("{game:06}.{extension}"))
}

pub fn write(folder: &Path, plan: &Plan, played: &Played) -> anyhow::Result<()> {
    let size = Size::square(plan.size)?;
    let mut tree = match plan.openings.rule() {
        Some(rule) if !played.actions.is_empty() => {
            let mut opening = Opening::new(rule, size, plan.rule)?;
            played.actions.iter().try_for_each(|&action| opening.apply(action))?;
            GameTree::from(&opening)
        }
        _ => GameTree::new(size, Some(plan.rule)),
    };
    for (index, &point) in played.moves.iter().enumerate().skip(tree.moves().count()) {
        tree.add(tree.end(), Turn::stone(Side::after(index), point));
    }
    for (index, (node, _)) in Vec::from_iter(tree.moves()).into_iter().enumerate() {
        let (notes, said) = (tree.notes_mut(node), played.evaluations.get(index));
        notes.time = played.times_ms.get(index).map(|&ms| Duration::from_millis(ms));
        notes.comment = said.and_then(Option::as_ref).map(ToString::to_string).unwrap_or_default();
    }
    tree.set_opening(played.opening);
    tree.names = [played.black, played.white].map(|player| plan.name(player).to_owned());
    tree.ending = Some(Ending { winner: played.result.winner(), reason: played.reason.clone() });
    // A plain write is enough: the game does not count yet, so after a kill it is played again.
    files(folder, played.game, &tree).try_for_each(|(path, text)| {
        fs::write(&path, text).with_context(|| format!("cannot write {path:?}"))
    })
}

/// Gives a saved game these names, unless the user has removed or spoilt its SGF.
pub fn rename(folder: &Path, game: u64, names: [&str; 2]) -> anyhow::Result<()> {
    let bytes = fs::read(path(folder, game, "sgf")).unwrap_or_default();
    let mut trees = GameTree::read(&bytes, ReadOptions::default()).unwrap_or_default();
    let [tree] = &mut trees[..] else { return Ok(()) };
    tree.names = names.map(str::to_owned);
    files(folder, game, tree).try_for_each(|(path, text)| {
        write_whole(&path, text).with_context(|| format!("cannot write {path:?}"))
    })
}

fn files(folder: &Path, game: u64, tree: &GameTree) -> impl Iterator<Item = (PathBuf, String)> {
    // The psq is skipped if the user has added something that psq cannot hold.
    let psq = tree.to_psq().map(|text| (path(folder, game, "psq"), text));
    psq.into_iter().chain([(path(folder, game, "sgf"), tree.to_sgf())])
}
