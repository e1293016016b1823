//! A finished game, as the results file keeps it.

use serde::{Deserialize, Serialize};

use super::driver::{Cause, Evaluation, Thinking};
use crate::game::{Point, Side};
use crate::opening::Action;
use crate::record::{format_pos, parse_pos};

serde_with::serde_conv!(
    pub PosNotation,
    Vec<Point>,
    |moves: &[Point]| format_pos(moves.iter().copied()),
    |text: String| parse_pos(&text)
);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Played {
    /// The game's number in its match.
    pub game: u64,
    /// An index into the plan's players, as is `white`.
    pub black: usize,
    pub white: usize,
    pub result: GameResult,
    pub ending: Ending,
    /// The ending in words.
    pub reason: String,
    /// Every stone, the opening's too.
    #[serde(with = "PosNotation")]
    pub moves: Vec<Point>,
    /// The number of stones that the opening, or an opening rule, laid.
    pub opening: usize,
    /// What the players did under an opening rule, swaps and offers included.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub actions: Vec<Action>,
    /// Black's thinking and white's.
    pub thinking: [Thinking; 2],
    /// What its brain said of each stone; empty if neither said anything.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub evaluations: Vec<Option<Evaluation>>,
    /// Each stone's time. Only the game's own files keep it.
    #[serde(skip)]
    pub times_ms: Vec<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    Five,
    Foul,
    Draw,
    #[serde(untagged)]
    Forfeit(Cause),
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
}
