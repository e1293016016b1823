//! A book's store in one SQLite file.
//!
//! It uses the rollback journal, and not the write-ahead log, so that the file alone holds all that
//! was saved and can be copied to another machine.

use std::collections::HashSet;
use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, OpenFlags, OptionalExtension, Params, params};

use crate::book::store::{BoardCode, GameRow, Key, Row, Store, Visit};
use crate::book::{Book, BookError, VERSION};

type Result<T> = std::result::Result<T, BookError>;

/// How every SQLite file starts.
pub const MAGIC: &[u8] = b"SQLite format 3\0";
/// Marks an SQLite file as a book.
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"wuzi");
/// How long to wait for another program that has locked the book.
const PATIENCE: Duration = Duration::from_secs(600);

const SCHEMA: &str = "
    CREATE TABLE positions (key INTEGER PRIMARY KEY, position BLOB NOT NULL, score INTEGER, facts TEXT);
    CREATE TABLE games (
        number INTEGER PRIMARY KEY, fingerprint INTEGER NOT NULL UNIQUE, black TEXT NOT NULL,
        white TEXT NOT NULL, date TEXT NOT NULL, source_id TEXT NOT NULL, sgf TEXT NOT NULL);
    CREATE TABLE visits (key INTEGER PRIMARY KEY, games BLOB NOT NULL);
    CREATE TABLE boards (board BLOB PRIMARY KEY, count INTEGER NOT NULL) WITHOUT ROWID;";

struct Sqlite(Connection);

impl Book {
    /// The book in the file at `path`. Any other file is refused, and left as it is.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_file(path.as_ref(), false, PATIENCE)
    }

    /// As [`open`](Self::open), but a file that is missing or empty becomes a new book.
    pub fn open_or_create(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_file(path.as_ref(), true, PATIENCE)
    }

    /// Each call on this book waits at most `patience` for another program's lock.
    pub(crate) fn open_file(path: &Path, may_create: bool, patience: Duration) -> Result<Self> {
        // SQLite gives a meaning of their own to names such as `:memory:` and `file:x`.
        let path = std::path::absolute(path).map_err(|_| BookError::Missing)?;
        match path.metadata() {
            Ok(file) if !file.is_file() => return Err(BookError::NotABook),
            Err(_) if !may_create => return Err(BookError::Missing),
            Err(_) if !path.parent().is_some_and(Path::is_dir) => {
                return Err(BookError::Storage("its folder does not exist".into()));
            }
            _ => {}
        }
        let mut flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        flags.set(OpenFlags::SQLITE_OPEN_CREATE, may_create);
        let store = Sqlite(Connection::open_with_flags(&path, flags)?);
        store.0.busy_timeout(patience)?;
        // SQLite takes a file of one byte for an empty one, so the length is checked as well.
        let is_empty = || {
            Ok::<_, BookError>(
                store.pragma("schema_version")? == 0
                    && path.metadata().is_ok_and(|it| it.len() == 0),
            )
        };
        if may_create && is_empty()? {
            store.begin_writing()?;
            // Another program may have been faster.
            if is_empty()? {
                store.0.execute_batch(SCHEMA)?;
                store.0.pragma_update(None, "application_id", APPLICATION_ID)?;
                store.0.pragma_update(None, "user_version", VERSION)?;
            }
            store.commit()?;
        }
        match (store.pragma("application_id")?, store.pragma("user_version")? as u32) {
            (APPLICATION_ID, VERSION) => {}
            (APPLICATION_ID, version) => return Err(BookError::Version(version)),
            _ => return Err(BookError::NotABook),
        }
        // The cache may grow to 32 MiB, and a stranger's book runs no functions of its own choice.
        store.0.execute_batch("PRAGMA cache_size = -32768; PRAGMA trusted_schema = OFF")?;
        Ok(Self::new(store))
    }
}

impl From<rusqlite::Error> for BookError {
    fn from(error: rusqlite::Error) -> Self {
        let storage = |cause: &str| Self::Storage(cause.to_owned());
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase) => Self::NotABook,
            Some(ErrorCode::DiskFull) => storage("the disk is full"),
            Some(ErrorCode::DatabaseBusy) => Self::Locked,
            Some(ErrorCode::ReadOnly) => storage("it is read-only, or its folder is"),
            Some(ErrorCode::DatabaseCorrupt) | None => Self::Damaged(error.to_string()),
            Some(_) => Self::Storage(error.to_string()),
        }
    }
}

impl Sqlite {
    fn pragma(&self, name: &str) -> Result<i32> {
        Ok(self.0.pragma_query_value(None, name, |row| row.get(0))?)
    }

    fn execute(&self, sql: &str, values: impl Params) -> Result<()> {
        Ok(self.0.prepare_cached(sql)?.execute(values).map(drop)?)
    }

    fn first<T>(
        &self,
        sql: &str,
        values: impl Params,
        read: impl FnOnce(&rusqlite::Row) -> rusqlite::Result<T>,
    ) -> Result<Option<T>> {
        Ok(self.0.prepare_cached(sql)?.query_row(values, read).optional()?)
    }
}

fn read_row(row: &rusqlite::Row) -> rusqlite::Result<Row> {
    Ok(Row { position: row.get(0)?, score: row.get(1)?, facts: row.get(2)? })
}

impl Store for Sqlite {
    fn path(&self) -> Option<&str> {
        Some(self.0.path().unwrap_or_default())
    }

    fn begin_reading(&self) -> Result<()> {
        Ok(self.0.execute_batch("BEGIN")?)
    }

    fn begin_writing(&self) -> Result<()> {
        Ok(self.0.execute_batch("BEGIN IMMEDIATE")?)
    }

    fn commit(&self) -> Result<()> {
        Ok(self.0.execute_batch("COMMIT")?)
    }

    fn roll_back(&self) {
        // After some failures SQLite has rolled back already.
        self.0.execute_batch("ROLLBACK").ok();
    }

    fn row(&self, key: Key) -> Result<Option<Row>> {
        self.first("SELECT position, score, facts FROM positions WHERE key = ?", [key], read_row)
    }

    fn set_row(&mut self, key: Key, row: Option<&Row>) -> Result<()> {
        match row {
            Some(Row { position, score, facts }) => self.execute(
                "REPLACE INTO positions VALUES (?, ?, ?, ?)",
                (key, position, score, facts),
            ),
            None => self.execute("DELETE FROM positions WHERE key = ?", [key]),
        }
    }

    fn for_each_row(&self, visit: &mut dyn FnMut(Row) -> Result<()>) -> Result<()> {
        let mut query = self.0.prepare("SELECT position, score, facts FROM positions")?;
        query.query_map([], read_row)?.try_for_each(|row| visit(row?))
    }

    fn keys(&self, min_games: usize) -> Result<HashSet<Key>> {
        let mut query = self.0.prepare(
            "SELECT key FROM positions UNION ALL SELECT key FROM visits WHERE length(games) / 4 >= ?",
        )?;
        let min_games = i64::try_from(min_games).unwrap_or(i64::MAX);
        query.query_map([min_games], |row| row.get(0))?.map(|key| Ok(key?)).collect()
    }

    fn game(&self, number: u32) -> Result<Option<GameRow>> {
        let sql = "SELECT black, white, date, source_id, sgf FROM games WHERE number = ?";
        self.first(sql, [number], |row| {
            let (black, white, date, source_id, sgf) = row.try_into()?;
            Ok(GameRow { black, white, date, source_id, sgf })
        })
    }

    fn game_count(&self) -> Result<u32> {
        Ok(self
            .first("SELECT max(number) FROM games", [], |row| row.get(0))?
            .flatten()
            .unwrap_or(0))
    }

    fn find_game(&self, fingerprint: i64) -> Result<Option<u32>> {
        self.first("SELECT number FROM games WHERE fingerprint = ?", [fingerprint], |row| {
            row.get(0)
        })
    }

    fn set_game(&mut self, fingerprint: i64, game: &GameRow) -> Result<u32> {
        let GameRow { black, white, date, source_id, sgf } = game;
        let values =
            params![self.find_game(fingerprint)?, fingerprint, black, white, date, source_id, sgf];
        self.execute("REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?, ?)", values)?;
        Ok(self.0.last_insert_rowid() as u32)
    }

    fn visits(&self, key: Key) -> Result<Vec<Visit>> {
        let bytes =
            self.first("SELECT games FROM visits WHERE key = ?", [key], |row| row.get(0))?;
        let bytes: Vec<u8> = bytes.unwrap_or_default();
        Ok(bytes.as_chunks().0.iter().map(|&visit| Visit::from_le_bytes(visit)).collect())
    }

    fn add_visits(&mut self, key: Key, visits: &[Visit]) -> Result<()> {
        let sql = "INSERT INTO visits VALUES (?, ?)
            ON CONFLICT DO UPDATE SET games = CAST(games || excluded.games AS BLOB)";
        self.execute(sql, (key, Vec::from_iter(visits.iter().flat_map(|it| it.to_le_bytes()))))
    }

    fn boards(&self) -> Result<Vec<(BoardCode, i64)>> {
        let mut query = self.0.prepare("SELECT board, count FROM boards")?;
        query.query_map([], |row| row.try_into())?.map(|board| Ok(board?)).collect()
    }

    fn add_to_board(&mut self, board: BoardCode, count: i64) -> Result<()> {
        let sql = "INSERT INTO boards VALUES (?, ?)
            ON CONFLICT DO UPDATE SET count = count + excluded.count";
        if count == 0 { Ok(()) } else { self.execute(sql, (board, count)) }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::book::tests::{answers, random_items};

    #[test]
    fn a_file_answers_as_memory_does_after_it_is_opened_again() {
        let (folder, items) = (tempfile::tempdir().unwrap(), random_items(2));
        let (path, mut twin) = (folder.path().join("b"), Book::in_memory());
        for item in &items {
            item.add_to(&mut Book::open_or_create(&path).unwrap());
            item.add_to(&mut twin);
        }
        assert!(answers(&Book::open(&path).unwrap(), &items) == answers(&twin, &items));
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }

    #[test]
    fn a_full_disk_is_named_and_loses_nothing() {
        let (folder, items) = (tempfile::tempdir().unwrap(), random_items(4));
        let path = folder.path().join("b");
        items.iter().for_each(|item| item.add_to(&mut Book::open_or_create(&path).unwrap()));
        let (before, connection) = (fs::read(&path).unwrap(), Connection::open(&path).unwrap());
        // SQLite raises this limit to the size that the file has.
        connection.pragma_update(None, "max_page_count", 1).unwrap();
        let mut book = Book::new(Sqlite(connection));
        let game = crate::Game::new(crate::Size::default(), crate::Rule::Caro);
        let error = book.set_comment(&game, &"long ".repeat(20_000)).unwrap_err();
        assert_eq!(error.to_string(), "the disk is full");
        assert!(fs::read(&path).unwrap() == before && book.look_up(&game).is_ok());
    }

    #[test]
    fn other_files_and_later_versions_are_refused_and_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        fs::write(path("game"), "(;B[hh])").unwrap();
        fs::write(path("byte"), "\n").unwrap();
        Connection::open(path("other")).unwrap().execute_batch("CREATE TABLE t (x)").unwrap();
        Book::open_or_create(path("later")).unwrap();
        Connection::open(path("later")).unwrap().pragma_update(None, "user_version", 2).unwrap();
        for name in ["game", "byte", "other", "later"] {
            let before = fs::read(path(name)).unwrap();
            let cause = if name == "later" { BookError::Version(2) } else { BookError::NotABook };
            assert_eq!(Book::open_or_create(path(name)).err(), Some(cause));
            assert_eq!(fs::read(path(name)).unwrap(), before);
        }
        assert_eq!(Book::open(path("missing")).err(), Some(BookError::Missing));
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 4);
    }
}
