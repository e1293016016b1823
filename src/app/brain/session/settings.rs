//! What `INFO` sets, apart from the limits. It all outlives `START`.

use anyhow::{Context, ensure};

use super::Session;
use crate::app::protocol::{Info, Reply};
use crate::engine::Engine;
use crate::game::Rule;
use crate::strategy::Difficulty;

/// The bit of a rule's code that means the continuous game, which the brain plays like any other.
const CONTINUOUS: u8 = 2;

#[derive(Default)]
pub struct Settings {
    pub rule_code: u8,
    pub dialect: Dialect,
    pub seed: Option<u64>,
    pub opening_difficulty: Option<Difficulty>,
    pub quiet: bool,
    pub pondering: bool,
    pub show_detail: u8,
}

/// What the manager has shown of itself.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Dialect {
    #[default]
    Gomocup,
    /// It has sent one of Yixin-Board's commands.
    Extended,
    /// It has sent `yxshowinfo`, as Yixin-Board does at launch.
    YixinBoard,
}

impl Settings {
    pub fn rule(&self) -> Rule {
        if self.rule_code == 2 && self.dialect >= Dialect::Extended {
            return Rule::Renju;
        }
        rule_of(self.rule_code).unwrap_or_default()
    }
}

/// The rule for a sum of rule bits. With renju's among them a foul loses, whatever else holds.
pub fn rule_of(code: u8) -> Option<Rule> {
    match code {
        0..16 if code & Rule::Renju.code() != 0 => Some(Rule::Renju),
        _ => Rule::from_code(code & !CONTINUOUS),
    }
}

impl Session {
    /// Applies `info`, or says why not.
    pub(super) fn configure(&mut self, info: &Info) -> Option<Reply> {
        self.apply(info).err().map(|cause| Reply::info_ignored(&cause.to_string()))
    }

    fn apply(&mut self, info: &Info) -> anyhow::Result<()> {
        let Self { engine, settings, .. } = self;
        let unless_zero = |bytes: u64| Some(bytes).filter(|&bytes| bytes > 0);
        match *info {
            Info::Rule(code) => {
                let known = rule_of(code).is_some();
                ensure!(known, "rule {code} is not supported: use 0, or a sum of 1, 2, 4 and 8");
                settings.rule_code = code;
            }
            Info::Difficulty(ref name) => engine.set_difficulty(name.parse()?),
            Info::OpeningDifficulty(ref name) => settings.opening_difficulty = Some(name.parse()?),
            Info::Strength(level) => {
                let difficulty = Difficulty::strength(level);
                engine.set_difficulty(
                    difficulty.with_context(|| format!("strength needs 0 to 100, not {level}"))?,
                );
            }
            Info::ThreadNum(threads) => {
                let most = Engine::MAX_THREADS;
                ensure!(
                    (1..=most).contains(&threads),
                    "thread_num needs 1 to {most}, not {threads}"
                );
                engine.set_threads(threads);
            }
            Info::ShowDetail(level) => {
                ensure!(level <= 3, "show_detail needs 0 to 3, not {level}");
                settings.show_detail = level;
            }
            Info::MaxMemory(bytes) => engine.set_memory_limit(unless_zero(bytes)),
            Info::HashSize(kib) => engine.set_hash_size(unless_zero(kib.saturating_mul(1024))),
            Info::Seed(seed) => settings.seed = Some(seed),
            Info::Pondering(on) => settings.pondering = on,
            _ => self.time_control.apply(info),
        }
        Ok(())
    }
}
