//! Games as text and files. The readers are pure functions over bytes.

mod draft;
mod notation;
mod psq;
mod sgf;
#[cfg(test)]
mod tests;
mod text;

use std::fmt;
use std::time::Duration;

use crate::game::{Game, GameError, Outcome, Point, Rule, Side, Size};
use crate::text::{printable, quote};

/// The longest input that is read.
pub const MAX_BYTES: usize = 64 << 20;
/// The most games that one input may hold.
const MAX_GAMES: usize = 100_000;

/// A game or an opening as a file holds it. Black moves first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    pub size: Size,
    /// `None` where nobody said, which counts as freestyle.
    pub rule: Option<Rule>,
    pub moves: Vec<Move>,
    /// How many of the moves were given, and not chosen by the players.
    pub opening: usize,
    /// Black's, then white's; empty where unknown.
    pub names: [String; 2],
    pub ending: Option<Ending>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub point: Point,
    pub time: Option<Duration>,
}

/// A game's result, which need not show on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ending {
    /// `None` for a draw.
    pub winner: Option<Side>,
    /// In words; empty where unknown.
    pub reason: String,
}

/// What the user says about an input.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hints {
    /// The board of an input that names none.
    pub size: Option<Size>,
    /// The rule, whatever the input says.
    pub rule: Option<Rule>,
}

/// Why an input was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReadError {
    #[error("it holds no game")]
    Empty,
    #[error("it is longer than the limit of {} MiB", MAX_BYTES >> 20)]
    TooLong,
    #[error("it holds more than the limit of {MAX_GAMES} games")]
    TooManyGames,
    #[error("line {line}: {cause}")]
    Broken { line: usize, cause: String },
}

impl ReadError {
    fn at(line: usize, cause: impl ToString) -> Self {
        Self::Broken { line, cause: cause.to_string() }
    }
}

/// Every game in `bytes`, of any format and encoding. There is at least one, and all are legal.
pub fn read(bytes: &[u8], hints: Hints) -> Result<Vec<Record>, ReadError> {
    if bytes.len() > MAX_BYTES {
        return Err(ReadError::TooLong);
    }
    let text = text::decode(bytes);
    let drafts: Box<dyn Iterator<Item = _>> = if psq::has_header(&text) {
        Box::new(psq::read_games(&text))
    } else if let Some(start) = sgf::start(&text) {
        Box::new(sgf::read_games(&text, start, hints))
    } else if psq::is_rec(&text) {
        Box::new(std::iter::once(psq::read_rec(&text, hints)))
    } else {
        Box::new(notation::read_games(&text, hints))
    };
    let checked = drafts.take(MAX_GAMES + 1).map(|draft| draft?.check(hints));
    let records: Vec<Record> = checked.collect::<Result<_, _>>()?;
    match records.len() {
        0 => Err(ReadError::Empty),
        1..=MAX_GAMES => Ok(records),
        _ => Err(ReadError::TooManyGames),
    }
}

/// A board's size from `15`, `20x15` or SGF's `20:15`.
pub fn parse_size(text: &str) -> Result<Size, String> {
    let (width, height) = text.split_once(['x', 'X', ':']).unwrap_or((text, text));
    match (width.trim().parse(), height.trim().parse()) {
        (Ok(width), Ok(height)) => Size::new(width, height).map_err(|error| error.to_string()),
        _ => Err(format!("{} is not a size such as 15 or 20x15", quote(text))),
    }
}

impl Record {
    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.moves.iter().map(|played| played.point)
    }

    /// The position after the last move.
    pub fn game(&self) -> Result<Game, GameError> {
        let mut game = self.empty_board();
        self.points().try_for_each(|point| replay(&mut game, point))?;
        Ok(game)
    }

    /// The empty board, and the position after each move.
    pub fn positions(&self) -> Result<Vec<Game>, GameError> {
        let mut game = self.empty_board();
        let mut positions = vec![game.clone()];
        for point in self.points() {
            replay(&mut game, point)?;
            positions.push(game.clone());
        }
        Ok(positions)
    }

    /// Keeps the first `count` moves, and the result only if that is all of them.
    pub fn truncate(&mut self, count: usize) {
        if count < self.moves.len() {
            self.moves.truncate(count);
            self.opening = self.opening.min(count);
            self.ending = None;
        }
    }

    fn empty_board(&self) -> Game {
        Game::new(self.size, self.rule.unwrap_or_default())
    }
}

/// Plays a recorded move. Some managers play on past renju's draw at 200 stones.
fn replay(game: &mut Game, point: Point) -> Result<(), GameError> {
    if game.outcome() == Some(Outcome::Draw) {
        let stones = game.moves().iter().map(|&stone| (stone, game.at(stone)));
        *game = Game::from_stones(game.size(), game.rule(), stones, game.side_to_move())?;
    }
    game.play(point)
}

impl From<&Game> for Record {
    fn from(game: &Game) -> Self {
        Self {
            size: game.size(),
            rule: Some(game.rule()),
            moves: game.moves().iter().copied().map(Move::from).collect(),
            ending: game.outcome().map(Ending::from),
            ..Self::default()
        }
    }
}

impl From<Point> for Move {
    fn from(point: Point) -> Self {
        Self { point, time: None }
    }
}

impl From<Outcome> for Ending {
    fn from(outcome: Outcome) -> Self {
        let reason = match outcome {
            Outcome::Five(_) => "five in a row".to_owned(),
            Outcome::Foul(foul) => format!("black's {foul}"),
            Outcome::Draw => "no moves left".to_owned(),
        };
        Self { winner: outcome.winner(), reason }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.winner {
            Some(side) => write!(f, "{side} wins")?,
            None => write!(f, "draw")?,
        }
        if self.reason.is_empty() { Ok(()) } else { write!(f, " ({})", printable(&self.reason)) }
    }
}
