//! The stdin/stdout loop.

use std::process::ExitCode;

/// The brain's flags.
#[derive(clap::Parser)]
pub(crate) struct Options {}

/// Runs `pbrain-wuzi`.
pub fn main() -> ExitCode {
    run(clap::Parser::parse())
}

pub(crate) fn run(_options: Options) -> ExitCode {
    ExitCode::FAILURE
}
