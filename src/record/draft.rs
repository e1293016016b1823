//! A record while it is read, and the one check that every format goes through.

use super::{Ending, Hints, Move, ReadError, Record, parse_size, replay};
use crate::game::{Game, GameError, Point, Size};

/// A record whose moves are not yet known to be legal.
pub struct Draft {
    pub record: Record,
    /// The line on which each move stands.
    lines: Vec<usize>,
    is_size_stated: bool,
}

impl Draft {
    /// No moves yet, on a board of `size` unless the input states another.
    pub fn new(size: Size) -> Self {
        let record = Record { size, ..Record::default() };
        Self { record, lines: Vec::new(), is_size_stated: false }
    }

    pub fn state_size(&mut self, line: usize, text: &str) -> Result<(), ReadError> {
        self.record.size = parse_size(text).map_err(|cause| ReadError::at(line, cause))?;
        self.is_size_stated = true;
        Ok(())
    }

    pub fn push(&mut self, line: usize, played: Move) -> Result<(), ReadError> {
        if self.lines.len() == Size::MAX * Size::MAX {
            return Err(ReadError::at(line, "there are more moves than any board has points"));
        }
        self.record.moves.push(played);
        self.lines.push(line);
        Ok(())
    }

    /// The point in a column and row counted from zero, which the file spells as `written`.
    pub fn point(&self, (x, y): (i64, i64), written: &str) -> Result<Point, String> {
        let size = self.record.size;
        let point = u8::try_from(x).ok().zip(u8::try_from(y).ok()).map(|(x, y)| Point::new(x, y));
        let point = point.filter(|&point| size.contains(point));
        point.ok_or_else(|| self.off_board(written))
    }

    fn off_board(&self, written: &str) -> String {
        let advice = if self.is_size_stated { "" } else { "; --size sets another" };
        format!("{written} is off the {} board{advice}", self.record.size)
    }

    /// Plays the game through. A result on the board outranks another that the file claims.
    pub fn check(mut self, hints: Hints) -> Result<Record, ReadError> {
        self.record.rule = hints.rule.or(self.record.rule);
        let mut game = self.record.empty_board();
        for (point, &line) in self.record.points().zip(&self.lines) {
            let played = replay(&mut game, point);
            played.map_err(|error| ReadError::at(line, self.explain(&game, error)))?;
        }
        if let Some(outcome) = game.outcome() {
            let is_sound = |end: &Ending| end.winner == outcome.winner() && !end.reason.is_empty();
            self.record.ending = self.record.ending.filter(is_sound).or(Some(outcome.into()));
        }
        Ok(self.record)
    }

    fn explain(&self, game: &Game, error: GameError) -> String {
        let cause = match (error, game.outcome()) {
            (GameError::Over, Some(outcome)) => {
                format!("the game is over under {} ({outcome}); --rule sets another", game.rule())
            }
            (GameError::OffBoard(point), _) => self.off_board(&point.to_string()),
            (error, _) => error.to_string(),
        };
        format!("move {}: {cause}", game.moves().len() + 1)
    }
}
