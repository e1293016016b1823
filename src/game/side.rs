//! Black and white.

use std::fmt;
use std::ops::Not;
use std::str::FromStr;

use super::GameError;

/// A player's colour. `!side` is the opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Moves first.
    Black,
    /// Moves second.
    White,
}

impl Side {
    /// Black, then white. `side as usize` is the index of `side`.
    pub const BOTH: [Self; 2] = [Self::Black, Self::White];

    /// The side that moves after `count` alternating moves.
    pub(crate) fn after(count: usize) -> Self {
        Self::BOTH[count % 2]
    }
}

impl Not for Side {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Black => "black",
            Self::White => "white",
        })
    }
}

impl FromStr for Side {
    type Err = GameError;

    fn from_str(text: &str) -> Result<Self, GameError> {
        match text.trim().to_lowercase().as_str() {
            "black" | "b" => Ok(Self::Black),
            "white" | "w" => Ok(Self::White),
            _ => Err(GameError::UnknownSide(text.to_owned())),
        }
    }
}
