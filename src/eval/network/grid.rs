//! Divides the board into tiles. Each two by two block of tiles is a region, so regions overlap.

use crate::game::Size;
use crate::position::Square;

/// The points along a tile's side. Tiles at the right and at the bottom may be smaller.
pub const TILE: usize = 4;
pub const MOST_TILES: usize = Size::MAX.div_ceil(TILE).pow(2);

#[derive(Clone, Copy, Default)]
pub struct Grid {
    columns: usize,
    rows: usize,
}

impl Grid {
    pub fn new(size: Size) -> Self {
        Self { columns: size.width().div_ceil(TILE), rows: size.height().div_ceil(TILE) }
    }

    pub fn tiles(self) -> usize {
        self.columns * self.rows
    }

    #[inline(always)]
    pub fn tile_of(self, square: Square) -> usize {
        square.y() / TILE * self.columns + square.x() / TILE
    }

    /// Calls `visit` with the tiles of each region: two by two.
    #[inline(always)]
    pub fn for_each_region(self, mut visit: impl FnMut([usize; 4])) {
        for row in 1..self.rows {
            for column in 1..self.columns {
                let last = row * self.columns + column;
                visit([last - self.columns - 1, last - self.columns, last - 1, last]);
            }
        }
    }
}
