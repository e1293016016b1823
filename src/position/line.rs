//! The rows, columns and diagonals of the board, and what a new stone does along one.
//!
//! A line is a `u64` of two bits a slot, in which every slot off the board is a wall.

use super::pattern::{Patterns, REACH};
use super::square::{STRIDE, Square};
use crate::memory::boxed_array;

/// A power of two above every [`Place::line`].
pub const LINES: usize = 256;

/// Where a square lies on one of its four lines.
#[derive(Clone, Copy)]
pub struct Place {
    pub line: usize,
    pub slot: usize,
}

impl Place {
    #[inline(always)]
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

/// Black's class in the low half and white's in the high half; nothing if `slot` is taken.
pub fn class_pair([black, white]: &[Patterns; 2], cells: u64, slot: usize) -> u8 {
    let window = Place { line: 0, slot }.window(cells);
    let is_free = cells >> (2 * slot) & 3 == 0;
    if is_free { black.class(window) as u8 | (white.class(window) as u8) << 4 } else { 0 }
}

/// What a stone does to the points within reach of it along one line.
#[derive(Clone, Copy, Default)]
pub struct Effect {
    /// The cells around the stone in the low bits, and [`Self::changed`] above them.
    key: u64,
    /// The bits that flip in each point's [`class_pair`], the stone's own point being at [`REACH`].
    pub flips: [u8; 16],
}

impl Effect {
    /// The stone, the points it can affect, and the cells that those depend on.
    const KEY_BITS: usize = 2 * (4 * REACH + 1);

    #[cold]
    #[inline(never)]
    fn new(patterns: &[Patterns; 2], cells: u64) -> Self {
        let before = cells & !(3 << (4 * REACH));
        let mut effect = Self { key: cells, flips: [0; 16] };
        for index in (0..=2 * REACH).filter(|&index| index != REACH) {
            effect.flips[index] = class_pair(patterns, cells, REACH + index)
                ^ class_pair(patterns, before, REACH + index);
            effect.key |= u64::from(effect.flips[index] != 0) << (Self::KEY_BITS + index);
        }
        effect
    }

    /// The other points whose classes change, one bit each.
    pub fn changed(&self) -> u64 {
        self.key >> Self::KEY_BITS
    }
}

/// Caches each effect by the cells around the stone. A search meets the same few thousand again and
/// again, so one look-up replaces one for every point within reach.
pub struct EffectCache {
    patterns: &'static [Patterns; 2],
    effects: Box<[Effect; 1 << Self::BITS]>,
}

impl EffectCache {
    const BITS: u32 = 13;

    pub fn new(patterns: &'static [Patterns; 2]) -> Self {
        Self { patterns, effects: boxed_array(Effect::default()) }
    }

    /// The effect of the stone that has just been added to `cells` at `place`.
    #[inline(always)]
    pub fn get(&mut self, cells: u64, place: Place) -> &Effect {
        const KEY: u64 = (1 << Effect::KEY_BITS) - 1;
        let key = place.window(cells).rotate_left(2 * REACH as u32) & KEY;
        let index = key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - Self::BITS);
        let effect = &mut self.effects[index as usize];
        if effect.key & KEY != key {
            *effect = Effect::new(self.patterns, key);
        }
        effect
    }
}
