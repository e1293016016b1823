//! The `wuzi` program: one module for each subcommand.

mod advice;
mod analyze;
mod bench;
mod book;
mod check;
mod columns;
mod draw;
mod effort;
mod input;
mod matches;
mod openings;
pub(crate) mod output;
mod play;
mod report;
mod review;
mod show;
mod solve;
#[cfg(any(test, feature = "train"))]
mod train;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::app::brain;

/// Five in a row: play, analyse, review games and run matches.
#[derive(Parser)]
#[command(name = "wuzi", version, after_help = "Example:\n  wuzi play --difficulty easy")]
enum Command {
    Play(play::Args),
    Show(show::Args),
    Review(review::Args),
    Analyze(analyze::Args),
    Solve(solve::Args),
    Book(book::Args),
    Match(Box<matches::Args>),
    Report(report::Args),
    Check(check::Args),
    Rate(Box<matches::rate::Args>),
    Openings(openings::Args),
    Bench(bench::Args),
    #[cfg(any(test, feature = "train"))]
    Train(train::Args),
    /// Speak the Gomocup protocol on stdin and stdout, as pbrain-wuzi does
    #[command(
        after_help = "Example:\n  printf 'START 15\\nBEGIN\\nEND\\n' | wuzi brain --difficulty easy"
    )]
    Brain(brain::Options),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(wuzi completions bash)")]
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
}

/// Runs `wuzi`.
pub fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Play(args) => play::run(args),
        Command::Show(args) => show::run(args),
        Command::Review(args) => review::run(args),
        Command::Analyze(args) => analyze::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Book(args) => book::run(args),
        Command::Match(args) => matches::run(*args),
        Command::Report(args) => report::run(args),
        Command::Check(args) => check::run(args),
        Command::Rate(args) => matches::rate::run(*args),
        Command::Openings(args) => openings::run(args),
        Command::Bench(args) => bench::run(args),
        #[cfg(any(test, feature = "train"))]
        Command::Train(args) => train::run(args),
        Command::Brain(options) => return brain::run(options),
        Command::Completions { shell } => print_completions(shell),
    };
    match result {
        Err(error) if !is_closed_pipe(&error) => {
            // If stderr is full or closed, the exit status still reports the failure.
            let _ = writeln!(io::stderr(), "error: {error:#}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn print_completions(shell: clap_complete::Shell) -> anyhow::Result<()> {
    // The generator panics on a failed write, so it gets a buffer.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "wuzi", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

/// A reader such as `head` may leave early, which is no failure.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
