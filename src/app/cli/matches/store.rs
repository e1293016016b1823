//! Where a running match puts its games and logs.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::Context;

use crate::app::arena::{Finished, Folder, Plan, Shard, Tally, write_log};
use crate::random::fresh_seed;

pub enum Store {
    Folder(Folder),
    /// With no `--out` only logs are kept, in a temporary folder that the first one makes.
    Logs(PathBuf),
}

impl Store {
    pub fn open(
        out: Option<&Path>,
        shard: Shard,
        saved: Option<&Plan>,
        tally: &mut Tally,
    ) -> anyhow::Result<Self> {
        let Some(path) = out else {
            return Ok(Self::Logs(env::temp_dir().join(format!("wuzi-{:x}", fresh_seed() >> 16))));
        };
        let folder = Folder::open(path, shard, saved, tally);
        folder.map(Self::Folder).with_context(|| format!("cannot save to {path:?}"))
    }

    /// Returns the path of the game's log, if it has one.
    pub fn save(&mut self, plan: &Plan, game: &Finished) -> anyhow::Result<Option<PathBuf>> {
        match self {
            Self::Folder(folder) => folder.save(plan, game),
            // Without `--out`, a log that cannot be written does not stop the match.
            Self::Logs(path) if game.log.is_some() && fs::create_dir_all(&path).is_ok() => {
                Ok(write_log(path, plan, game).ok().flatten())
            }
            Self::Logs(_) => Ok(None),
        }
    }
}
