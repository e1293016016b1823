//! Other brains as processes: games, matches and their statistics.
//!
//! A [`Plan`] numbers every game of a match and fixes its players, opening and
//! seeds, so the games can be played in any order and on any machine. A
//! [`Runner`] plays them, a [`Folder`] keeps them and a [`Tally`] adds them up.

mod command_line;
mod duel;
mod folder;
mod plan;
mod played;
mod process;
mod runner;
mod seat;
pub(crate) mod stats;
mod summary;
mod tally;

pub(crate) use command_line::program_name;
pub(crate) use folder::{Folder, merge};
pub(crate) use plan::{Launch, Opening, Openings, Plan, Player, Shard, opening_seed};
pub(crate) use played::Played;
pub(crate) use runner::Runner;
pub(crate) use seat::Pace;
pub(crate) use summary::Summary;
pub(crate) use tally::Tally;
