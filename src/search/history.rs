//! Which moves have caused cut-offs lately.

use crate::position::{Position, SQUARES, Square, Threat};

/// A score for each side and square, kept apart for forcing and for quiet moves.
pub struct History([[[i16; SQUARES]; 2]; 2]);

impl History {
    /// No score is further from zero.
    pub const LIMIT: i32 = 1 << 12;

    pub fn new() -> Self {
        Self([[[0; SQUARES]; 2]; 2])
    }

    pub fn score(&self, position: &Position, square: Square) -> i32 {
        self.0[position.side() as usize][Self::kind(position, square)][square.index()].into()
    }

    /// Moves the score by `bonus`, less so the nearer it already is to the limit.
    pub fn add(&mut self, position: &Position, square: Square, bonus: i32) {
        let score = self.score(position, square);
        let moved = score + bonus - score * bonus.abs() / Self::LIMIT;
        self.0[position.side() as usize][Self::kind(position, square)][square.index()] =
            moved as i16;
    }

    /// Halves every score, since the game has moved on.
    pub fn fade(&mut self) {
        self.0.as_flattened_mut().as_flattened_mut().iter_mut().for_each(|score| *score /= 2);
    }

    fn kind(position: &Position, square: Square) -> usize {
        position.makes_at_least(square, position.side(), Threat::Three).into()
    }
}
