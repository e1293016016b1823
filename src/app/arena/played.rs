//! A finished game, as the results file keeps it.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Plan;
use crate::game::{Point, Side};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Played {
    /// The game's number in its [`Plan`].
    pub game: u64,
    /// A place in [`Plan::players`], as is `white`.
    pub black: usize,
    pub white: usize,
    pub result: GameResult,
    pub ending: Ending,
    /// The ending in words.
    pub reason: String,
    /// Every stone, the opening's too.
    #[serde(with = "moves_as_text")]
    pub moves: Vec<Point>,
    /// The number of stones that the opening, or Swap2, laid.
    pub opening: usize,
    /// Black's thinking and white's.
    pub thinking: [Thinking; 2],
    /// Each stone's time. Only the game's own files keep it.
    #[serde(skip)]
    pub times_ms: Vec<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GameResult {
    Black,
    White,
    Draw,
}

impl GameResult {
    pub fn won_by(winner: Option<Side>) -> Self {
        match winner {
            Some(Side::Black) => Self::Black,
            Some(Side::White) => Self::White,
            None => Self::Draw,
        }
    }

    pub fn winner(self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| Self::won_by(Some(side)) == self)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    Five,
    Foul,
    Draw,
    #[serde(untagged)]
    Forfeit(Cause),
}

/// Why a brain forfeited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Cause {
    Exit,
    Time,
    Flood,
    Nonsense,
    Illegal,
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// The time that a player took over its answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Thinking {
    pub moves: u64,
    pub total_us: u64,
    pub longest_us: u64,
}

impl Thinking {
    pub fn add(&mut self, other: Self) {
        self.moves = self.moves.saturating_add(other.moves);
        self.total_us = self.total_us.saturating_add(other.total_us);
        self.longest_us = self.longest_us.max(other.longest_us);
    }
}

impl Played {
    /// What one of the game's two players scored: 0, 1 or 2.
    pub fn half_points(&self, player: usize) -> usize {
        match self.result {
            GameResult::Draw => 1,
            GameResult::Black => 2 * usize::from(player == self.black),
            GameResult::White => 2 * usize::from(player == self.white),
        }
    }

    /// The player that forfeited, and why.
    pub fn forfeit(&self) -> Option<(usize, Cause)> {
        let Ending::Forfeit(cause) = self.ending else { return None };
        Some((if self.result == GameResult::Black { self.white } else { self.black }, cause))
    }

    /// Whether `plan` has such a game.
    pub fn belongs_to(&self, plan: &Plan) -> bool {
        let seatings = [[self.black, self.white], [self.white, self.black]];
        (1..=plan.games()).contains(&self.game)
            && seatings.contains(&plan.fixture(self.game).players)
    }

    /// One line such as `Game 3: hard vs easy, black wins with five in a row`.
    pub fn describe(&self, plan: &Plan) -> String {
        let [black, white] = [self.black, self.white].map(|player| &plan.players[player].name);
        format!("Game {}: {black} vs {white}, {}", self.game, self.reason)
    }
}

/// Saves a value as the text that it prints and parses.
pub mod as_text {
    use std::fmt::Display;
    use std::str::FromStr;

    use serde::{Deserialize, Deserializer, Serializer, de};

    pub fn serialize<S: Serializer>(value: &impl Display, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(value)
    }

    pub fn deserialize<'de, D, T>(from: D) -> Result<T, D::Error>
    where
        D: Deserializer<'de>,
        T: FromStr<Err: Display>,
    {
        String::deserialize(from)?.parse().map_err(de::Error::custom)
    }
}

/// Saves moves in pos notation.
pub mod moves_as_text {
    use serde::{Deserialize, Deserializer, Serializer, de};

    use crate::game::Point;

    pub fn serialize<S: Serializer>(moves: &[Point], to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&moves.iter().map(Point::to_string).collect::<String>())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Point>, D::Error> {
        let text = String::deserialize(from)?;
        let starts = text.match_indices(char::is_alphabetic).map(|(start, _)| start).skip(1);
        let ends = starts.chain((!text.is_empty()).then_some(text.len()));
        let mut start = 0;
        let next = |end| text[std::mem::replace(&mut start, end)..end].parse();
        ends.map(next).collect::<Result<_, _>>().map_err(de::Error::custom)
    }
}
