//! The game as plain lines, for pipes and dumb terminals.

use std::io::{self, BufRead, Read, Write};

use anyhow::{anyhow, ensure};

use super::command::MAX_LINE;
use super::state::State;
use super::thinker::Thinker;
use crate::app::cli::draw;

/// Plays until `quit` or the end of the input. Each line is answered before the next is read.
pub fn run(state: &mut State, thinker: &mut Thinker) -> anyhow::Result<()> {
    let (mut input, mut out) = (io::stdin().lock(), io::stdout().lock());
    let mut shown = String::new();
    while !state.has_quit() {
        print_message(state, &mut out)?;
        while thinker.wait(state)? {
            print_message(state, &mut out)?;
        }
        state.take_remarks().iter().try_for_each(|remark| writeln!(out, "{remark}"))?;
        let board = board(state)?;
        if board != shown {
            write!(out, "{board}")?;
            shown = board;
        }
        match read_line(&mut input)? {
            Some(line) if line.trim().is_empty() && !state.is_asking() => {}
            Some(line) => state.enter(&line),
            None => break,
        }
    }
    // A script reads no messages, so a failed save must show in the exit status.
    state.failed_save().map_or(Ok(()), |cause| Err(anyhow!("the game was not saved: {cause}")))
}

/// The numbered board, and then the winning row and any offers, which it cannot mark.
fn board(state: &State) -> anyhow::Result<String> {
    let session = state.session();
    let tree = session.document.tree();
    let mut text = draw::board(&tree.diagram(session.document.node())?);
    let offers = session.opening().map(|opening| opening.offers().to_vec()).unwrap_or_default();
    for (name, points) in [("winning row", state.game().winning_row()), ("offered", offers)] {
        if !points.is_empty() {
            text += &format!("{name}: {}\n", session.origin().names(points, tree.size()));
        }
    }
    Ok(text)
}

fn print_message(state: &mut State, out: &mut impl Write) -> io::Result<()> {
    match state.take_message() {
        message if message.text.is_empty() => Ok(()),
        message if message.is_error => writeln!(io::stderr(), "error: {}", message.text),
        message => writeln!(out, "{}", message.text),
    }
}

fn read_line(input: &mut impl BufRead) -> anyhow::Result<Option<String>> {
    let mut bytes = Vec::new();
    input.take(MAX_LINE as u64 + 1).read_until(b'\n', &mut bytes)?;
    ensure!(bytes.len() <= MAX_LINE, "a line is longer than the limit of {MAX_LINE} bytes");
    // PowerShell may begin a pipe with a byte-order mark.
    Ok((!bytes.is_empty()).then(|| String::from_utf8_lossy(&bytes).replace('\u{feff}', "")))
}
