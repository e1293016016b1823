//! SGF, with the results, times and opening marks of c-gomoku-cli's dialect.

mod reader;
mod syntax;
mod values;
mod writer;

pub use reader::{read, start};
pub use values::point_text;
