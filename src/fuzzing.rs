//! What the targets in `.ci/fuzz` demand of any input. Each function panics if that does not hold.

use std::fmt::Display;

use crate::app::cli::draw;
use crate::app::protocol::{self, Command, Info, ParseError, Parser, Reply, Yixin};
use crate::eval::Model;
use crate::record::{self, Hints, Record};

/// A command reads back as it was written, and the reply to anything else is one printable line.
pub fn protocol(bytes: &[u8]) {
    for parsed in commands(bytes) {
        match parsed {
            // Free text is escaped on its way out, and an unknown command loses its extra lines.
            Ok(
                Command::Info(Info::Other(..) | Info::Difficulty(_))
                | Command::Yixin(Yixin::Other(_)),
            ) => {}
            Ok(command) => assert_eq!(commands(command.to_string().as_bytes()), [Ok(command)]),
            Err(error) => assert_printable(Reply::from(error)),
        }
    }
    // A match reads other brains' replies.
    for line in protocol::lines(bytes) {
        assert_printable(Reply::parse(&String::from_utf8_lossy(&line)));
    }
}

/// A game that is read can be written in every format, and is still the same game.
pub fn record(bytes: &[u8]) {
    match record::read(bytes, Hints::default()) {
        Ok(records) => records.iter().take(2).for_each(write_and_read_back),
        Err(error) => assert_printable(error),
    }
}

/// A model is loaded, or refused with a cause.
pub fn model(bytes: &[u8]) {
    if let Err(error) = Model::from_bytes(bytes) {
        assert_printable(error);
    }
}

fn commands(bytes: &[u8]) -> Vec<Result<Command, ParseError>> {
    let mut parser = Parser::default();
    protocol::lines(bytes).filter_map(|line| parser.feed(&line)).collect()
}

fn write_and_read_back(record: &Record) {
    let game = record.game().expect("a game that was read is legal");
    for picture in [draw::text(record, &game), draw::svg(record, &game)] {
        picture.split('\n').for_each(assert_printable);
    }
    // Pos notation names no board, and an empty game is an empty text.
    let pos = (record.to_pos(), Hints { size: Some(record.size), rule: record.rule });
    let files = [record.to_psq(), record.to_sgf()].map(|text| (text, Hints::default()));
    for (text, hints) in files.into_iter().chain((!record.moves.is_empty()).then_some(pos)) {
        let games = record::read(text.as_bytes(), hints)
            .map(|copies| Vec::from_iter(copies.iter().map(Record::game)));
        assert_eq!(games, Ok(vec![Ok(game.clone())]), "{text}");
    }
}

fn assert_printable(text: impl Display) {
    let text = text.to_string();
    assert!(!text.contains(char::is_control), "{text:?}");
}
