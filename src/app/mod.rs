//! The programs: all that parses flags, prints, opens files or starts processes.

pub(crate) mod arena;
pub(crate) mod book;
pub(crate) mod brain;
mod check;
pub(crate) mod cli;
pub(crate) mod files;
pub(crate) mod model_loader;
pub(crate) mod parallel;
pub(crate) mod protocol;
#[cfg(any(test, feature = "train"))]
pub(crate) mod train;
