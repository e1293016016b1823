//! The flags that build an engine, for every command that has them.

use std::path::PathBuf;

use clap::builder::RangedU64ValueParser;

use crate::app::model_loader::load_model;
use crate::engine::Engine;
use crate::strategy::Difficulty;

// Use with `#[command(flatten)]`.
#[derive(clap::Args)]
pub(crate) struct EngineFlags {
    /// Threads to search with; no more are started than there are cores [default: 1]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::from(1..=Engine::MAX_THREADS as u64))]
    pub(super) threads: Option<usize>,
    /// Use this model file instead of the built-in one
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
}

impl EngineFlags {
    pub(crate) fn engine(&self, difficulty: Difficulty) -> anyhow::Result<Engine> {
        let mut engine = Engine::new(difficulty);
        engine.set_threads(self.threads.unwrap_or(1));
        if let Some(path) = &self.model {
            engine.set_model(load_model(path)?.into());
        }
        Ok(engine)
    }
}
