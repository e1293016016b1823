//! The triangular PV table: the best line from each ply of the path being searched.

use crate::memory::boxed_array;
use crate::position::{MAX_PLY, Square};

pub struct PvTable {
    moves: Box<[[Square; MAX_PLY]; MAX_PLY]>,
    lengths: [usize; MAX_PLY],
}

impl PvTable {
    pub fn new() -> Self {
        Self { moves: boxed_array([Square::NONE; MAX_PLY]), lengths: [0; MAX_PLY] }
    }

    pub fn at(&self, ply: usize) -> &[Square] {
        &self.moves[ply][..self.lengths[ply]]
    }

    pub fn clear(&mut self, ply: usize) {
        self.lengths[ply % MAX_PLY] = 0;
    }

    /// Makes the line at `ply` be `first`, then the line of the next ply.
    pub fn extend(&mut self, ply: usize, first: Square) {
        let length = self.lengths[ply + 1];
        let (here, deeper) = self.moves.split_at_mut(ply + 1);
        here[ply][0] = first;
        here[ply][1..=length].copy_from_slice(&deeper[0][..length]);
        self.lengths[ply] = length + 1;
    }
}
