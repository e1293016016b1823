//! Which moves have caused cut-offs lately, and after which other moves.

use super::learning::nudge;
use crate::game::Side;
use crate::position::{Position, SQUARES, Square, Threat};

pub struct History {
    /// By side and square, kept apart for quiet and for forcing moves.
    scores: [[[i16; SQUARES]; 2]; 2],
    /// By side: the move that last caused a cut-off after each move of the opponent, and after each
    /// of its own.
    counter_moves: [[[Square; SQUARES]; 2]; 2],
}

impl History {
    pub fn new() -> Self {
        Self { scores: [[[0; SQUARES]; 2]; 2], counter_moves: [[[Square::NONE; SQUARES]; 2]; 2] }
    }

    /// How well a stone of `side` on `square` has done.
    #[inline(always)]
    pub fn score(&self, position: &Position, square: Square, side: Side) -> i32 {
        self.scores[side as usize][Self::kind(position, square, side)][square.index()].into()
    }

    /// The moves that last worked after each of the two recent moves.
    pub fn counter_moves(&self, position: &Position) -> [Square; 2] {
        let (counter_moves, recent) =
            (&self.counter_moves[position.side() as usize], position.recent_moves());
        [0, 1].map(|age| counter_moves[age][recent[age].index()])
    }

    /// Notes that `best` cut off where the other `tried` moves had not.
    pub fn reward(&mut self, position: &Position, best: Square, tried: &[Square], bonus: i32) {
        let side = position.side();
        for (counter_moves, recent) in
            self.counter_moves[side as usize].iter_mut().zip(position.recent_moves())
        {
            counter_moves[recent.index()] = best;
        }
        for &square in tried {
            let scores = &mut self.scores[side as usize][Self::kind(position, square, side)];
            nudge(&mut scores[square.index()], if square == best { bonus } else { -bonus });
        }
    }

    /// Halves every score, since the game has moved on.
    pub fn fade(&mut self) {
        self.scores.as_flattened_mut().as_flattened_mut().iter_mut().for_each(|score| *score /= 2);
    }

    fn kind(position: &Position, square: Square, side: Side) -> usize {
        position.makes_at_least(square, side, Threat::Three).into()
    }
}
