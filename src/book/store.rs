//! What a book needs from the place that holds it. A store knows nothing of the game.

use std::collections::HashSet;

use super::Result;
pub use super::key::{BoardCode, Key};

/// What is stored for one position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    pub position: Vec<u8>,
    /// The backed-up score.
    pub score: Option<i32>,
    /// JSON, or `None` for a position that is only part of a line.
    pub facts: Option<String>,
}

/// What is stored for one game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameRow {
    pub black: String,
    pub white: String,
    pub date: String,
    /// Its number in its source, such as renju.net's database.
    pub source_id: String,
    pub sgf: String,
}

/// A game's number times four, plus the code of its result.
pub type Visit = u32;

pub trait Store: Send {
    /// The one spelling of its file's name, if it has a file.
    #[cfg(feature = "cli")]
    fn path(&self) -> Option<&str> {
        None
    }

    fn begin_reading(&self) -> Result<()>;
    fn begin_writing(&self) -> Result<()>;
    fn commit(&self) -> Result<()>;
    fn roll_back(&self);

    fn row(&self, key: Key) -> Result<Option<Row>>;
    /// Stores the row, or with `None` removes it.
    fn set_row(&mut self, key: Key, row: Option<&Row>) -> Result<()>;
    fn for_each_row(&self, visit: &mut dyn FnMut(Row) -> Result<()>) -> Result<()>;
    /// The keys that have a row, or at least `min_games` visits.
    fn keys(&self, min_games: usize) -> Result<HashSet<Key>>;

    fn game(&self, number: u32) -> Result<Option<GameRow>>;
    /// The games are numbered from 1 up to this.
    fn game_count(&self) -> Result<u32>;
    fn find_game(&self, fingerprint: i64) -> Result<Option<u32>>;
    /// Adds or replaces the game with this fingerprint, and returns its number.
    fn set_game(&mut self, fingerprint: i64, game: &GameRow) -> Result<u32>;

    /// The games that reached a position.
    fn visits(&self, key: Key) -> Result<Vec<Visit>>;
    fn add_visits(&mut self, key: Key, visits: &[Visit]) -> Result<()>;

    /// How many rows and games each board has.
    fn boards(&self) -> Result<Vec<(BoardCode, i64)>>;
    fn add_to_board(&mut self, board: BoardCode, count: i64) -> Result<()>;
}
