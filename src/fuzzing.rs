//! What the targets in `.ci/fuzz` demand of any input. Each function panics if that does not hold.

use std::fmt::Display;

use crate::app::protocol::{self, Command, Info, ParseError, Parser, Reply, Yixin};
use crate::eval::Model;
use crate::game::{Game, Origin};
use crate::record::{GameTree, ReadOptions};

/// A command reads back as it was written, and the reply to anything else is one printable line.
pub fn protocol(bytes: &[u8]) {
    for parsed in commands(bytes) {
        match parsed {
            // Free text is escaped on its way out, and an unknown command loses its extra lines.
            Ok(
                Command::Info(Info::Other(..) | Info::Difficulty(_) | Info::OpeningDifficulty(_))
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

/// A game that is read can be written in every format that holds it, and is still the same game.
pub fn record(bytes: &[u8]) {
    match GameTree::read(bytes, ReadOptions::default()) {
        Ok(trees) => trees.iter().take(2).for_each(write_and_read_back),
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

fn write_and_read_back(tree: &GameTree) {
    // A library's or a database's main line may break the rule.
    let (Ok(game), Ok(diagram)) = (tree.game(), tree.diagram(tree.end())) else { return };
    for picture in [diagram.to_text(), diagram.to_svg()] {
        picture.split('\n').for_each(assert_printable);
    }
    let options = ReadOptions::default().with_size(tree.size()).with_rule(game.rule());
    let read = |bytes: &[u8]| match GameTree::read(bytes, options) {
        Ok(mut trees) if trees.len() == 1 => trees.remove(0),
        other => panic!("{other:?} from {}", bytes.escape_ascii()),
    };
    let board = |game: &Game| Vec::from_iter(game.size().points().map(|point| game.at(point)));
    let copy = read(tree.to_sgf().as_bytes());
    assert_eq!(copy.leaves().count(), tree.leaves().count());
    let pos = tree.to_pos(Origin::Top).ok().filter(|pos| !pos.is_empty());
    let lines = pos.into_iter().chain(tree.to_psq()).map(|text| read(text.as_bytes()));
    for copy in lines.chain([copy]) {
        assert_eq!(copy.game().as_ref().map(board), Ok(board(&game)));
    }
    if let Ok(library) = tree.to_lib() {
        read(&library);
    }
}

fn assert_printable(text: impl Display) {
    let text = text.to_string();
    assert!(!text.contains(char::is_control), "{text:?}");
}
