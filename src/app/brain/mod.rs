//! The stdin/stdout loop.
//!
//! One thread reads commands into the [`Inbox`], and another answers them in order as a [`Session`].

mod commentary;
mod engine_flags;
mod inbox;
mod options;
mod output;
pub(crate) mod responder;
mod session;
mod state;
mod stones;
mod stopwatch;
mod time_control;

use std::io::{self, IsTerminal};
use std::process::ExitCode;
use std::sync::Arc;
use std::thread;
use std::time::Instant;

use anyhow::{Context, anyhow};
pub(crate) use engine_flags::EngineFlags;
use inbox::Inbox;
pub(crate) use options::Options;
use session::{BookFile, Session, Settings};

use crate::VERSION;
use crate::strategy::Difficulty;

/// Runs `pbrain-wuzi`.
pub fn main() -> ExitCode {
    run(clap::Parser::parse())
}

pub(crate) fn run(options: Options) -> ExitCode {
    match serve(&options, Instant::now()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn serve(options: &Options, launched: Instant) -> anyhow::Result<()> {
    let player = options.player()?;
    let (pondering, book) = (options.ponders()?, BookFile::new(options.book())?);
    let settings = Settings { quiet: options.quiet, pondering, show_detail: 0, book };
    output::set_up(options.log_file().as_deref(), launched)?;
    if io::stdin().is_terminal() && io::stdout().is_terminal() {
        greet(player.difficulty());
    }
    let inbox = Arc::new(Inbox::default());
    let mut session = Session::new(settings, player, Arc::clone(&inbox), launched);
    // The reader may block on input for ever, so this thread is never joined.
    let reader = thread::Builder::new().spawn(move || inbox.fill(io::stdin().lock()));
    reader.context("cannot start a thread")?;
    // Windows gives the main thread half the stack of any other.
    let answering = thread::Builder::new().spawn(move || session.run());
    answering.context("cannot start a thread")?.join().map_err(|_| anyhow!("the brain failed"))
}

fn greet(difficulty: Difficulty) {
    println!(
        "wuzi {VERSION}, a five-in-a-row brain, playing at difficulty {difficulty}.
It speaks the Gomocup protocol to a manager such as Piskvork. To try it, type:
  START 15    an empty 15x15 board
  TURN 7,7    your move as column,row from 0; the brain answers with its own
  BEGIN       instead, to let the brain move first
  END         quit
For a game with a board to look at, run `wuzi play`."
    );
}
