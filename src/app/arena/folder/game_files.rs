//! Each game of a match as psq and SGF, for other programs.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Context;

use crate::app::arena::plan::Plan;
use crate::app::arena::played::Played;
use crate::game::Size;
use crate::record::{self, Hints, Move, Record};

pub fn path(folder: &Path, game: u64, extension: &str) -> PathBuf {
    folder.join(format!("{game:06}.{extension}"))
}

pub fn write(folder: &Path, plan: &Plan, played: &Played) -> anyhow::Result<()> {
    let timed = |(&point, &ms)| Move { point, time: Some(Duration::from_millis(ms)) };
    let record = Record {
        size: Size::square(plan.size)?,
        rule: Some(plan.rule),
        moves: played.moves.iter().zip(&played.times_ms).map(timed).collect(),
        opening: played.opening,
        names: [played.black, played.white].map(|player| plan.name(player).to_owned()),
        ending: Some(record::Ending {
            winner: played.result.winner(),
            reason: played.reason.clone(),
        }),
    };
    write_record(folder, played.game, &record)
}

/// Gives a saved game these names, unless the user has removed or spoilt its SGF.
pub fn rename(folder: &Path, game: u64, names: [&str; 2]) -> anyhow::Result<()> {
    let bytes = fs::read(path(folder, game, "sgf")).unwrap_or_default();
    let Ok([mut record]) =
        <[Record; 1]>::try_from(record::read(&bytes, Hints::default()).unwrap_or_default())
    else {
        return Ok(());
    };
    record.names = names.map(str::to_owned);
    write_record(folder, game, &record)
}

fn write_record(folder: &Path, game: u64, record: &Record) -> anyhow::Result<()> {
    for (extension, text) in [("psq", record.to_psq()), ("sgf", record.to_sgf())] {
        let file = path(folder, game, extension);
        fs::write(&file, text).with_context(|| format!("cannot write {file:?}"))?;
    }
    Ok(())
}
