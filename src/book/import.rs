//! Adding libraries, games and other books.

use std::collections::{BTreeSet, HashMap};
use std::mem;

use super::entry::{Entry, Facts};
use super::export::{is_export, is_generated_label, without_generated_lines};
use super::games::{cut_before_fault, fingerprint, game_row, visit};
use super::key::{self, BoardCode, Hashes, Key, board_code};
use super::store::Visit;
use super::walk::walk;
use super::{Book, BookError, Result};
use crate::game::Game;
use crate::record::{GameTree, NodeId};

/// How much is gathered before it is written. Writing in the order of the keys is many times faster.
const BATCH_ENTRIES: usize = 250_000;
const BATCH_VISITS: usize = 3_000_000;

/// What an [import](Book::import) did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Added {
    /// The positions of libraries and analysis that were new, or that gained something.
    pub positions: u64,
    /// The games that were new.
    pub games: u64,
    /// The games that the book had already.
    pub known_games: u64,
    /// The lines that break their rule. Their positions were added up to the fault.
    pub broken_lines: u64,
}

/// An addition to a book that is under way.
pub struct Import<'a> {
    book: &'a mut Book,
    entries: Vec<(Key, Vec<u8>, Option<Box<Facts>>)>,
    visits: Vec<(Key, Visit)>,
    /// The positions whose scores must be backed up.
    changed: BTreeSet<(usize, Key)>,
    new_by_board: HashMap<BoardCode, i64>,
    pub(super) added: Added,
}

impl Book {
    /// Adds all that `fill` hands to the [`Import`]. What the book has already changes nothing.
    pub fn import(&mut self, fill: impl FnOnce(&mut Import) -> Result<()>) -> Result<Added> {
        self.writing(|book| Import::run(book, fill))
    }
}

impl<'a> Import<'a> {
    pub(super) fn run(
        book: &'a mut Book,
        fill: impl FnOnce(&mut Import) -> Result<()>,
    ) -> Result<Added> {
        let (entries, visits, changed, new_by_board, added) = Default::default();
        let mut import = Self { book, entries, visits, changed, new_by_board, added };
        fill(&mut import)?;
        import.write_entries()?;
        import.write_visits()?;
        for (board, count) in import.new_by_board {
            import.book.store.add_to_board(board, count)?;
        }
        import.book.back_up(import.changed)?;
        Ok(import.added)
    }

    /// Adds a tree's lines, comments and labels. Its main line counts as a game that was played if
    /// the tree names a player or has no variations.
    pub fn tree(&mut self, tree: &GameTree) -> Result<()> {
        let is_one_line = || tree.main_line().all(|node| tree.next_sibling(node).is_none());
        let has_players = tree.names.iter().any(|name| !name.is_empty());
        let has_moves = tree.moves().next().is_some();
        match (has_players || has_moves && is_one_line()) && !is_export(tree) {
            true => self.game(tree, true),
            false => self.library(tree),
        }
    }

    /// Adds a tree's lines, comments and labels, and counts none of them as a game.
    pub fn library(&mut self, tree: &GameTree) -> Result<()> {
        self.added.broken_lines += walk(tree, |node, game, hashes, _| {
            self.position(game, hashes, notes_of(tree, node, hashes, true))
        })?;
        Ok(())
    }

    /// Adds all that another book holds.
    pub fn book(&mut self, other: &Book) -> Result<()> {
        other.reading(|| {
            other.store.for_each_row(&mut |row| {
                let Entry { position, facts, .. } = row.try_into()?;
                let game = key::decode(&position)?;
                self.position(&game, Hashes::of(&game), facts)
            })?;
            // The games' notes are among the entries, unless the user has removed them since.
            (1..=other.store.game_count()?).try_for_each(|it| self.game(&other.tree_of(it)?, false))
        })
    }

    fn game(&mut self, tree: &GameTree, adds_notes: bool) -> Result<()> {
        let (mut keys, mut last) = (Vec::new(), NodeId::ROOT);
        self.added.broken_lines += walk(tree, |node, game, hashes, is_main| {
            if is_main {
                keys.push(hashes.key());
                last = node;
            }
            // The root's comment is about the game, and not about the empty board.
            let facts = notes_of(tree, node, hashes, node != NodeId::ROOT);
            match adds_notes && (!is_main || facts != Facts::default()) {
                true => self.position(game, hashes, facts),
                false => Ok(()),
            }
        })?;
        if last != tree.end() {
            return self.game(&cut_before_fault(tree, last), false);
        }
        keys.dedup();
        let (store, row) = (&mut self.book.store, game_row(tree));
        let fingerprint = fingerprint(tree, &row, &keys);
        if let Some(number) = store.find_game(fingerprint)? {
            self.added.known_games += 1;
            // Of two records of one game the fuller is kept, whichever came first.
            let old = store.game(number)?.map(|old| old.sgf).unwrap_or_default();
            if (old.len(), &old) < (row.sgf.len(), &row.sgf) {
                store.set_game(fingerprint, &row)?;
            }
            return Ok(());
        }
        let visit = visit(store.set_game(fingerprint, &row)?, tree)
            .ok_or_else(|| BookError::Input("a book holds at most 2^30 games".into()))?;
        self.added.games += 1;
        let board = board_code(tree.rule.unwrap_or_default(), tree.size());
        *self.new_by_board.entry(board).or_default() += 1;
        keys.sort_unstable();
        keys.dedup();
        self.visits.extend(keys.into_iter().map(|key| (key, visit)));
        if self.visits.len() >= BATCH_VISITS { self.write_visits() } else { Ok(()) }
    }

    /// Adds the position of `game` and those before it, so that it can be found from the start.
    pub(super) fn line_to(&mut self, game: &Game) -> Result<()> {
        let mut game = game.clone();
        loop {
            self.position(&game, Hashes::of(&game), Facts::default())?;
            if game.take_back().is_none() {
                return Ok(());
            }
        }
    }

    pub(super) fn position(&mut self, game: &Game, hashes: Hashes, facts: Facts) -> Result<()> {
        let facts = (facts != Facts::default()).then(|| Box::new(facts));
        self.entries.push((hashes.key(), hashes.encode(game), facts));
        if self.entries.len() >= BATCH_ENTRIES { self.write_entries() } else { Ok(()) }
    }

    fn write_entries(&mut self) -> Result<()> {
        let mut entries = mem::take(&mut self.entries);
        entries.sort_unstable_by_key(|entry| entry.0);
        for same in entries.chunk_by_mut(|a, b| a.0 == b.0) {
            let (key, position) = (same[0].0, mem::take(&mut same[0].1));
            let (board, stones) = ([0, 1, 2].map(|at| position[at]), position.len() / 2 - 2);
            let old = self.book.entry(key)?;
            let new = Entry { position, score: None, facts: Facts::default() };
            let mut entry = old.clone().unwrap_or(new);
            same.iter_mut().flat_map(|it| it.2.take()).for_each(|facts| entry.facts.merge(*facts));
            if old.as_ref() == Some(&entry) {
                continue;
            }
            self.added.positions += 1;
            *self.new_by_board.entry(board).or_default() += i64::from(old.is_none());
            self.changed.extend((!entry.facts.results.is_empty()).then_some((stones, key)));
            self.book.set_entry(key, entry)?;
        }
        Ok(())
    }

    fn write_visits(&mut self) -> Result<()> {
        self.visits.sort_unstable();
        let mut visits = Vec::new();
        for same in self.visits.chunk_by(|a, b| a.0 == b.0) {
            visits.clear();
            visits.extend(same.iter().map(|&(_, visit)| visit));
            self.book.store.add_visits(same[0].0, &visits)?;
        }
        self.visits.clear();
        Ok(())
    }
}

/// What the user wrote on `node`, without what an export added to it.
fn notes_of(tree: &GameTree, node: NodeId, hashes: Hashes, with_comment: bool) -> Facts {
    let (notes, mut facts) = (tree.notes(node), Facts::default());
    if with_comment && !notes.comment.is_empty() {
        facts.add_comment(&without_generated_lines(&notes.comment));
    }
    for (point, label) in &notes.labels {
        if tree.size().contains(*point) && !is_generated_label(tree, node, *point, label) {
            facts.add_label(hashes.stored_point(*point), label.clone());
        }
    }
    facts
}
