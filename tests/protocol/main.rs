//! Talks to `pbrain-wuzi` as managers do.

mod book;
mod brain;
mod fouls;
mod games;
mod launch;
mod managers;
#[cfg(target_os = "linux")]
mod memory;
mod rules;
mod steering;
mod transcripts;
mod yixin;
