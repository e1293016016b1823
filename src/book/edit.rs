//! The user's own changes, which unlike an import may replace and remove.

use std::collections::BTreeSet;

use super::entry::{Facts, Foreign};
use super::key::{Hashes, board_code};
use super::lookup::parents;
use super::{Book, BookError, Import, Result};
use crate::game::{Cell, Game, Point};

impl Book {
    /// Adds the moves of `game` as a line of a library.
    pub fn add_line(&mut self, game: &Game) -> Result<()> {
        self.import(|import| import.line_to(game)).map(drop)
    }

    /// Replaces the comments on the position of `game`. An empty one removes them.
    pub fn set_comment(&mut self, game: &Game, comment: &str) -> Result<()> {
        self.edit(game, |facts| {
            facts.comments.clear();
            facts.add_comment(comment);
        })
    }

    /// Replaces the labels on a free point and its mirror images. An empty one removes them.
    pub fn set_label(&mut self, game: &Game, point: Point, label: &str) -> Result<()> {
        if game.at(point) != Cell::Empty {
            return Err(BookError::Input("a label needs a free point of the board".into()));
        }
        let point = Hashes::of(game).stored_point(point);
        self.edit(game, |facts| {
            facts.labels.remove(&point);
            facts.add_label(point, label.to_owned());
        })
    }

    /// Changes the other engine's result for the position by hand.
    pub fn edit_foreign(&mut self, game: &Game, change: impl FnOnce(&mut Foreign)) -> Result<()> {
        self.edit(game, |facts| {
            let foreign = facts.foreign.get_or_insert_default();
            change(foreign);
            foreign.is_edited = true;
        })
    }

    /// Forgets the results and notes of the position, and the score of the last move of `game`.
    /// Games and later positions stay.
    pub fn remove(&mut self, game: &Game) -> Result<()> {
        self.writing(|book| {
            let key = Hashes::of(game).key();
            if book.store.row(key)?.is_some() {
                book.store.set_row(key, None)?;
                book.store.add_to_board(board_code(game.rule(), game.size()), -1)?;
            }
            let mut before = game.clone();
            let last_move = before.take_back().and_then(|turn| turn.point);
            let hashes = Hashes::of(&before);
            if let (Some(point), Some(mut entry)) = (last_move, book.entry(hashes.key())?) {
                entry.facts.results.remove(&hashes.stored_point(point));
                book.set_entry(hashes.key(), entry)?;
            }
            book.back_up(BTreeSet::from_iter(parents(game)))
        })
    }

    fn edit(&mut self, game: &Game, change: impl FnOnce(&mut Facts)) -> Result<()> {
        self.writing(|book| {
            Import::run(book, |import| import.line_to(game))?;
            let key = Hashes::of(game).key();
            let lost = || BookError::Damaged("an entry that was just written is missing".into());
            let mut entry = book.entry(key)?.ok_or_else(lost)?;
            change(&mut entry.facts);
            book.set_entry(key, entry)
        })
    }
}
