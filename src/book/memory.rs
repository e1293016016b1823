//! A store in memory. It never fails, so it undoes nothing.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::Result;
use super::store::{BoardCode, GameRow, Key, Row, Store, Visit};

#[derive(Default)]
pub struct Memory {
    rows: BTreeMap<Key, Row>,
    games: BTreeMap<u32, GameRow>,
    numbers: HashMap<i64, u32>,
    visits: HashMap<Key, Vec<Visit>>,
    boards: HashMap<BoardCode, i64>,
}

impl Store for Memory {
    fn begin_reading(&self) -> Result<()> {
        Ok(())
    }

    fn begin_writing(&self) -> Result<()> {
        Ok(())
    }

    fn commit(&self) -> Result<()> {
        Ok(())
    }

    fn roll_back(&self) {}

    fn row(&self, key: Key) -> Result<Option<Row>> {
        Ok(self.rows.get(&key).cloned())
    }

    fn set_row(&mut self, key: Key, row: Option<&Row>) -> Result<()> {
        match row {
            Some(row) => self.rows.insert(key, row.clone()),
            None => self.rows.remove(&key),
        };
        Ok(())
    }

    fn for_each_row(&self, visit: &mut dyn FnMut(Row) -> Result<()>) -> Result<()> {
        self.rows.values().cloned().try_for_each(visit)
    }

    fn keys(&self, min_games: usize) -> Result<HashSet<Key>> {
        let played = self.visits.iter().filter(|(_, visits)| visits.len() >= min_games);
        Ok(self.rows.keys().chain(played.map(|(key, _)| key)).copied().collect())
    }

    fn game(&self, number: u32) -> Result<Option<GameRow>> {
        Ok(self.games.get(&number).cloned())
    }

    fn game_count(&self) -> Result<u32> {
        Ok(self.games.len() as u32)
    }

    fn find_game(&self, fingerprint: i64) -> Result<Option<u32>> {
        Ok(self.numbers.get(&fingerprint).copied())
    }

    fn set_game(&mut self, fingerprint: i64, game: &GameRow) -> Result<u32> {
        let number = *self.numbers.entry(fingerprint).or_insert(self.games.len() as u32 + 1);
        self.games.insert(number, game.clone());
        Ok(number)
    }

    fn visits(&self, key: Key) -> Result<Vec<Visit>> {
        Ok(self.visits.get(&key).cloned().unwrap_or_default())
    }

    fn add_visits(&mut self, key: Key, visits: &[Visit]) -> Result<()> {
        self.visits.entry(key).or_default().extend(visits);
        Ok(())
    }

    fn boards(&self) -> Result<Vec<(BoardCode, i64)>> {
        Ok(self.boards.iter().map(|(&board, &count)| (board, count)).collect())
    }

    fn add_to_board(&mut self, board: BoardCode, count: i64) -> Result<()> {
        *self.boards.entry(board).or_default() += count;
        Ok(())
    }
}
