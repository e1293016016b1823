//! Talks to `pbrain-wuzi` as managers do.

mod brain;
mod games;
mod launch;
#[cfg(target_os = "linux")]
mod memory;
mod steering;
mod transcripts;
mod yixin;
