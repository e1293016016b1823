//! The game as plain lines, for pipes and dumb terminals.

use std::io::{self, BufRead, Read, Write};

use anyhow::ensure;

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
        thinker.wait(state)?;
        print_message(state, &mut out)?;
        let board = board(state);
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
    Ok(())
}

/// The numbered board, and in words the marks that it lacks.
fn board(state: &State) -> String {
    let game = state.game();
    let mut text = draw::text(&state.record(), game);
    let forbidden = game.free_points().filter(|&point| state.is_forbidden(point)).collect();
    for (name, points) in [("winning row", game.winning_row()), ("forbidden", forbidden)] {
        if !points.is_empty() {
            let points: Vec<String> = points.iter().map(ToString::to_string).collect();
            text += &format!("{name}: {}\n", points.join(" "));
        }
    }
    text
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
