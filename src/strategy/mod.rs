//! The ways to choose a move, and the difficulties made from them.

mod difficulty;
pub(crate) mod reflex;
pub(crate) mod score_table;

pub use difficulty::{Difficulty, UnknownDifficulty};
