//! `wuzi`, run as a user runs it.

mod analysis;
mod bench;
mod book;
mod matches;
mod play;
mod review;
mod show;
