//! Alpha-beta search. It reads no clock and starts no thread.

mod report;
mod score;

pub use report::{Line, Report};
pub use score::Score;
