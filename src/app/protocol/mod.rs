//! Protocol lines to typed commands and replies, and back.
//!
//! A brain feeds [`lines`] to a [`Parser`] and prints [`Reply`]s. A manager prints
//! [`Command`]s and reads each line with [`Reply::parse`]. Nothing here keeps a game.

mod command;
mod database;
mod info;
mod lines;
mod parser;
mod reply;
mod syntax;
#[cfg(test)]
mod tests;

pub(crate) use command::{Command, Owner, SoosorvStep, Stone, Swap2Step, Yixin};
pub(crate) use database::{Database, quoted};
pub(crate) use info::Info;
pub(crate) use lines::{all_lines, lines};
pub(crate) use parser::{ParseError, Parser};
pub(crate) use reply::Reply;
pub(crate) use syntax::Coordinates;
