//! Other brains as processes: games, matches and their statistics.
//!
//! A [`Plan`] numbers every game of a match and fixes its players, opening and
//! seeds, so the games can be played in any order and on any machine. A
//! [`Runner`] plays them through the [`driver`], a [`Folder`] keeps them and a
//! [`Tally`] adds them up.

mod brain_files;
pub(crate) mod command_line;
pub mod driver;
mod encounter;
mod folder;
mod growth;
mod interpreters;
pub(crate) mod ladder;
mod naming;
mod plan;
mod played;
mod player;
pub(crate) mod process;
mod ratings;
mod runner;
mod schedule;
pub(crate) mod stats;
pub(crate) mod summary;
mod tally;

pub(crate) use brain_files::BrainFiles;
pub(crate) use encounter::Finished;
pub(crate) use folder::{Folder, merge, write_log};
pub(crate) use growth::{Changes, Entry};
pub(crate) use naming::name_players;
pub(crate) use plan::{Opening, Openings, Plan, opening_seed};
pub(crate) use played::Played;
pub(crate) use player::{Launch, Player};
pub(crate) use runner::{Pace, Runner};
pub(crate) use schedule::{Schedule, Shard};
pub(crate) use summary::Summary;
pub(crate) use tally::Tally;
