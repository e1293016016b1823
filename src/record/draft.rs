//! A record while it is read, and the one check that every format goes through.

use super::{Ending, Hints, Move, ReadError, Record, replay};
use crate::game::{Game, GameError, Point, Size};

/// A record whose moves are not yet known to be legal.
pub struct Draft {
    pub record: Record,
    /// The line on which each move stands.
    lines: Vec<usize>,
}

impl Draft {
    pub fn new(size: Size) -> Self {
        Self { record: Record { size, ..Record::default() }, lines: Vec::new() }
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
        point.ok_or_else(|| format!("{written} is off the {size} board"))
    }

    /// Plays the game through. A result on the board outranks another that the file claims.
    pub fn check(self, hints: Hints) -> Result<Record, ReadError> {
        let mut record = Record { rule: hints.rule.or(self.record.rule), ..self.record };
        let mut game = record.empty_board();
        for (point, line) in record.points().zip(self.lines) {
            replay(&mut game, point).map_err(|error| ReadError::at(line, explain(&game, error)))?;
        }
        if let Some(outcome) = game.outcome() {
            let agrees = |ending: &Ending| ending.winner == outcome.winner();
            let stated = record.ending.filter(|ending| agrees(ending) && !ending.reason.is_empty());
            record.ending = stated.or_else(|| Some(outcome.into()));
        }
        Ok(record)
    }
}

fn explain(game: &Game, error: GameError) -> String {
    let number = game.moves().len() + 1;
    match (&error, game.outcome()) {
        (GameError::Over, Some(outcome)) => format!(
            "move {number} comes after the end ({outcome}) under the {} rule; --rule sets another",
            game.rule()
        ),
        (GameError::OffBoard(point), _) => {
            format!("move {number}: {point} is off the {} board", game.size())
        }
        _ => format!("move {number}: {error}"),
    }
}
