//! A book: analysis that is kept and grows, the user's notes, and the games that people played.
//!
//! It is keyed by position, so rotations, mirror images and transpositions meet, and each answer
//! is turned to match the game that was asked about. With the feature `cli`, `Book::open` keeps
//! one in a file.
//!
//! ```
//! use wuzi::book::{Book, Search};
//! use wuzi::record::GameTree;
//! use wuzi::{Difficulty, Engine, Limits, Request};
//!
//! let mut book = Book::in_memory();
//! let library: GameTree = "(;RU[renju];B[hh];W[hg](;B[ig]C[Kagetsu])(;B[hf]))".parse()?;
//! book.import(|import| import.tree(&library))?;
//!
//! let turned = "(;RU[renju];B[hh];W[ih])".parse::<GameTree>()?.game()?;
//! assert!(book.look_up(&turned)?.moves.iter().any(|known| known.comment == "Kagetsu"));
//!
//! let mut engine = Engine::new(Difficulty::Hell);
//! let request = Request::analyze(Limits::default().with_nodes(5_000), 2);
//! let report = engine.search(&turned, &request, |_| {})?;
//! book.save_search(&Search::new(&mut engine, &turned, &request, &report))?;
//! assert_eq!(book.look_up(&turned)?.score, report.known_score());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analysis;
mod edit;
mod entry;
mod export;
mod games;
mod grow;
mod import;
mod json;
mod key;
mod lookup;
mod memory;
pub(crate) mod store;
mod tally;
#[cfg(test)]
pub(crate) mod tests;
mod walk;
mod yixin_db;

pub use self::analysis::Search;
pub use self::entry::Foreign;
pub use self::export::{ExportOptions, MAX_EXPORTED_MOVES, tree_of_lines};
pub use self::games::{GameFilter, GameSummary};
pub use self::grow::{GrowOptions, Growth};
pub use self::import::{Added, Import};
pub use self::lookup::{BookMove, Lookup};
use self::store::Store;
pub use self::tally::Tally;
#[cfg(feature = "cli")]
pub use crate::app::book::AddedFile;
use crate::engine::SearchError;
use crate::game::{Rule, Size};
use crate::record::ReadError;
use crate::text::Printable;

/// The version of a book's format. It covers the tables, the keys and the entries.
pub const VERSION: u32 = 1;

/// What is known about positions, under any rules and on any boards.
///
/// In a file, each call that changes the book is saved whole before it returns, or not at all.
pub struct Book {
    pub(crate) store: Box<dyn Store>,
}

/// Why a book could not be read or changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BookError {
    /// There is no file of that name.
    #[error("there is no such file")]
    Missing,
    /// The file holds something else.
    #[error("it is not a wuzi book")]
    NotABook,
    /// A later program wrote the book, in this version of the format.
    #[error("it is a book of version {0}, and this wuzi reads version {VERSION}: upgrade wuzi")]
    Version(u32),
    /// The book holds something that wuzi cannot have written.
    #[error("the book is damaged: {}", Printable(.0))]
    Damaged(String),
    /// Another program has kept the book locked for too long.
    #[error("another program keeps it locked")]
    Locked,
    /// The file cannot be read or written, as when the disk is full.
    #[error("{}", Printable(.0))]
    Storage(String),
    /// The games that were to be added cannot be read.
    #[error(transparent)]
    Read(ReadError),
    /// Anything else that was to be added cannot be read.
    #[error("{0}")]
    Input(String),
    /// An export exceeds [`MAX_EXPORTED_MOVES`].
    #[error("the tree has more than the limit of {MAX_EXPORTED_MOVES} moves")]
    TooLarge,
    /// A search failed.
    #[error(transparent)]
    Search(#[from] SearchError),
}

type Result<T> = std::result::Result<T, BookError>;

impl Book {
    /// An empty book that is never saved.
    pub fn in_memory() -> Self {
        Self::new(memory::Memory::default())
    }

    pub(crate) fn new(store: impl Store + 'static) -> Self {
        Self { store: Box::new(store) }
    }

    /// The rules and boards that it holds anything for, the one with the most first.
    pub fn boards(&self) -> Result<Vec<(Rule, Size)>> {
        let mut boards = self.store.boards()?;
        boards.retain(|&(_, count)| count > 0);
        boards.sort_by_key(|&(board, count)| (-count, board));
        boards.into_iter().map(|(board, _)| key::decode_board(board)).collect()
    }

    /// The rule that it holds the most for. That of an empty book is freestyle.
    pub fn main_rule(&self) -> Result<Rule> {
        Ok(self.boards()?.first().map(|&(rule, _)| rule).unwrap_or_default())
    }

    /// Runs `read` on one state of the book, whatever other programs write meanwhile.
    fn reading<T>(&self, read: impl FnOnce() -> Result<T>) -> Result<T> {
        self.store.begin_reading()?;
        let result = read();
        self.store.roll_back();
        result
    }

    /// Saves all that `write` does, or none of it.
    fn writing<T>(&mut self, write: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.store.begin_writing()?;
        let result = write(self).and_then(|value| self.store.commit().map(|()| value));
        result.inspect_err(|_| self.store.roll_back())
    }
}
