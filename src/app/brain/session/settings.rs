//! The `INFO` keys that only wuzi's own brain has. Their values outlive `START`.

use anyhow::{Context, ensure};

use super::{BookFile, Session};
use crate::app::protocol::{Info, Reply};
use crate::engine::Engine;
use crate::strategy::Difficulty;

pub struct Settings {
    pub quiet: bool,
    pub pondering: bool,
    pub show_detail: u8,
    pub book: BookFile,
}

impl Session {
    /// Applies `info`, or says why not.
    pub(super) fn configure(&mut self, info: &Info) -> Option<Reply> {
        self.apply(info).err().map(|cause| Reply::info_ignored(&cause.to_string()))
    }

    fn apply(&mut self, info: &Info) -> anyhow::Result<()> {
        let Self { player, settings, .. } = self;
        let unless_zero = |bytes: u64| Some(bytes).filter(|&bytes| bytes > 0);
        match *info {
            Info::Difficulty(ref name) => player.set_difficulty(name.parse()?),
            Info::OpeningDifficulty(ref name) => player.opening_difficulty = Some(name.parse()?),
            Info::Strength(level) => {
                let difficulty = Difficulty::strength(level);
                player.set_difficulty(
                    difficulty.with_context(|| format!("strength needs 0 to 100, not {level}"))?,
                );
            }
            Info::ThreadNum(threads) => {
                let most = Engine::MAX_THREADS;
                ensure!(
                    (1..=most).contains(&threads),
                    "thread_num needs 1 to {most}, not {threads}"
                );
                player.engine_mut().set_threads(threads);
            }
            Info::ShowDetail(level) => {
                ensure!(level <= 3, "show_detail needs 0 to 3, not {level}");
                settings.show_detail = level;
            }
            Info::MaxMemory(bytes) => player.engine_mut().set_memory_limit(unless_zero(bytes)),
            Info::HashSize(kib) => {
                player.engine_mut().set_hash_size(unless_zero(kib.saturating_mul(1024)));
            }
            Info::Seed(seed) => player.set_seed(seed),
            Info::Pondering(on) => settings.pondering = on,
            Info::UseDatabase(on) => settings.book.is_used = on,
            Info::DatabaseReadOnly(on) => settings.book.is_read_only = on,
            _ => {}
        }
        Ok(())
    }
}
