//! Whole lines of the board, and a cache of their classes.

use wide::u8x32;

use super::pattern::{Patterns, REACH, WALL};
use super::square::{STRIDE, Square};

/// A power of two above every [`Place::line`].
pub const LINES: usize = 256;

/// Where a square lies on one of its four lines.
#[derive(Clone, Copy)]
pub struct Place {
    pub line: usize,
    pub slot: usize,
}

impl Place {
    pub fn of(square: Square, direction: usize) -> Self {
        let (x, y) = (square.x(), square.y());
        let (line, slot) = match direction {
            0 => (y, x),
            1 => (STRIDE + x, y),
            2 => (3 * STRIDE + x - y, y),
            _ => (4 * STRIDE + x + y, y),
        };
        Self { line: line % LINES, slot }
    }

    /// `cell` moved to this place in a line's cells.
    pub fn put(self, cell: u64) -> u64 {
        cell << (2 * self.slot)
    }

    /// The cells around this place. The walls that end every line wrap round to its start.
    pub fn window(self, cells: u64) -> u64 {
        cells.rotate_left(2 * REACH as u32).rotate_right(2 * self.slot as u32)
    }
}

/// A row, column or diagonal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    /// Two bits a slot; every slot off the board is a wall.
    pub cells: u64,
    /// Black's class in the low half of each free slot's byte, white's in the high half.
    pub classes: [u8; STRIDE],
}

impl Line {
    pub const WALLS: Self = Self { cells: u64::MAX, classes: [0; STRIDE] };

    #[inline(never)]
    fn classify(cells: u64, [black, white]: &[Patterns; 2]) -> Self {
        let mut classes = [0; STRIDE];
        let free_slots = !(cells | cells >> 1) & (u64::MAX / WALL);
        for slot in super::square::bits(free_slots).map(|bit| bit / 2) {
            let window = Place { line: 0, slot }.window(cells);
            classes[slot] = black.class(window) as u8 | (white.class(window) as u8) << 4;
        }
        Self { cells, classes }
    }

    /// The slots whose classes differ, one bit each.
    pub fn differences(&self, other: &Self) -> u32 {
        !u8x32::new(self.classes).simd_eq(u8x32::new(other.classes)).to_bitmask()
    }
}

/// A search meets the same few thousand lines again and again, so one look-up here
/// replaces one for every point of the line.
pub struct LineCache {
    patterns: &'static [Patterns; 2],
    lines: Box<[Line; 1 << Self::BITS]>,
}

impl LineCache {
    const BITS: u32 = 13;

    pub fn new(patterns: &'static [Patterns; 2]) -> Self {
        Self { patterns, lines: super::boxed_array(Line::WALLS) }
    }

    pub fn get(&mut self, cells: u64) -> &Line {
        let index = cells.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - Self::BITS);
        let line = &mut self.lines[index as usize];
        if line.cells != cells {
            *line = Line::classify(cells, self.patterns);
        }
        line
    }
}
