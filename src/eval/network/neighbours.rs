//! Keeps every point's [`Position::neighbours`] up to date, which is far faster than reading them
//! off the lines.

use super::shapes::{ENEMY, OWN};
use crate::game::Side;
use crate::position::{MAX_PLY, Position, SQUARES, STEP, Square};

/// Room before the first square and after the last for a stone's furthest neighbour.
const MARGIN: usize = 4 * STEP[2] as usize;

pub struct Neighbours {
    cells: [[u16; 4]; SQUARES + 2 * MARGIN],
    /// The stones that have been added since the position was loaded.
    stones: Vec<(Square, Side)>,
}

impl Neighbours {
    pub fn new() -> Self {
        Self { cells: [[0; 4]; _], stones: Vec::with_capacity(MAX_PLY) }
    }

    pub fn load(&mut self, position: &Position) {
        self.stones.clear();
        for square in position.free().iter() {
            self.cells[MARGIN + square.index()] = position.neighbours(square);
        }
    }

    #[inline(always)]
    pub fn of(&self, square: Square) -> &[u16; 4] {
        &self.cells[MARGIN + square.index()]
    }

    /// Takes back the stones after `ply`, and adds those that `position` has had since.
    #[inline(always)]
    pub fn follow(&mut self, ply: usize, position: &Position) {
        while self.stones.len() > ply
            && let Some(stone) = self.stones.pop()
        {
            self.toggle(stone);
        }
        for ply in ply + 1..=position.ply() {
            let is_movers = (position.ply() - ply) % 2 == 1;
            let side = if is_movers { position.side() } else { !position.side() };
            self.stones.push((position.move_at(ply), side));
            self.toggle((position.move_at(ply), side));
        }
    }

    #[inline(always)]
    fn toggle(&mut self, (square, side): (Square, Side)) {
        let cell = u16::from(if side == Side::Black { OWN } else { ENEMY });
        let around = &mut self.cells[square.index()..][..=2 * MARGIN];
        for (direction, step) in STEP.into_iter().enumerate() {
            for distance in 1..5 {
                let gap = distance * step as usize;
                around[MARGIN + gap][direction] ^= cell << (8 - 2 * distance);
                around[MARGIN - gap][direction] ^= cell << (6 + 2 * distance);
            }
        }
    }
}
