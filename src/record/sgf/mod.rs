//! SGF, with the results, times and opening marks of c-gomoku-cli's dialect.

mod reader;
mod split;
mod syntax;
mod values;
mod writer;

pub use reader::read;
pub use split::{game_starts, start};
pub use values::{parse_result, point_text, result_text};
