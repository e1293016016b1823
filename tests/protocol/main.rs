//! Talks to `pbrain-wuzi` as managers do.

mod brain;
mod games;
mod launch;
mod steering;
mod transcripts;
mod yixin;
