//! Points in the one layout that serves every board size, and sets of them.

use std::ops::{BitAnd, BitOr};

use crate::game::{Point, Size};

/// Squares to a row. The spare columns keep the end of one row far from the start of the next.
pub const STRIDE: usize = 32;
/// A power of two, so that a masked index needs no bounds check.
pub const SQUARES: usize = STRIDE * STRIDE;

/// What one step along each of the game's four directions adds to an index.
pub const STEP: [isize; 4] = [1, STRIDE as isize, STRIDE as isize + 1, STRIDE as isize - 1];

/// A point as an index: `y * STRIDE + x`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Square(u16);

impl Square {
    /// Off every board and far from all its points: stands for "no move".
    pub const NONE: Self = Self(SQUARES as u16 - 1);

    pub fn from_index(index: usize) -> Self {
        Self((index % SQUARES) as u16)
    }

    pub fn index(self) -> usize {
        usize::from(self.0) % SQUARES
    }

    pub fn x(self) -> usize {
        self.index() % STRIDE
    }

    pub fn y(self) -> usize {
        self.index() / STRIDE
    }

    pub fn point(self) -> Point {
        Point::new(self.x() as u8, self.y() as u8)
    }

    /// The square `steps` along one of the game's four directions.
    pub fn step(self, direction: usize, steps: isize) -> Self {
        Self::from_index(self.index().wrapping_add_signed(STEP[direction] * steps))
    }
}

impl From<Point> for Square {
    fn from(point: Point) -> Self {
        Self::from_index(usize::from(point.y) * STRIDE + usize::from(point.x))
    }
}

/// The positions of the set bits of `word`, lowest first.
pub fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

/// One bit for each square, a row to a word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SquareSet(pub(super) [u32; STRIDE]);

impl SquareSet {
    pub fn of(square: Square) -> Self {
        let mut set = Self::default();
        set.insert(square);
        set
    }

    /// The squares that are close enough to `square` to work with it, on the board or off it: up to
    /// four steps along its lines, and two in any direction.
    #[inline(always)]
    pub fn around(square: Square) -> Self {
        /// The pattern for a square in column 0, padded with empty rows so that a slice can shift
        /// it.
        static ROWS: [u32; 2 * STRIDE] = {
            let near: [u32; 9] = [0x111, 0x92, 0x7C, 0x7C, 0x1FF, 0x7C, 0x7C, 0x92, 0x111];
            let (mut rows, mut step) = ([0; _], 0);
            while step < near.len() {
                rows[STRIDE - 4 + step] = near[step].rotate_right(4);
                step += 1;
            }
            rows
        };
        let mut set = Self::default();
        for (row, near) in set.0.iter_mut().zip(&ROWS[STRIDE - square.y()..][..STRIDE]) {
            *row = near.rotate_left(square.x() as u32);
        }
        set
    }

    pub fn insert(&mut self, square: Square) {
        self.0[square.y()] |= 1 << square.x();
    }

    /// Adds the squares up to four steps from `square` along its lines, on the board or off it.
    #[inline]
    pub fn insert_star(&mut self, square: Square) {
        const ROWS: [u32; 9] = [0x111, 0x92, 0x54, 0x38, 0x1FF, 0x38, 0x54, 0x92, 0x111];
        for (step, row) in ROWS.into_iter().enumerate() {
            self.0[(square.y() + STRIDE - 4 + step) % STRIDE] |=
                row.rotate_right(4).rotate_left(square.x() as u32);
        }
    }

    pub fn remove(&mut self, square: Square) {
        self.0[square.y()] &= !(1 << square.x());
    }

    pub fn contains(&self, square: Square) -> bool {
        self.0[square.y()] >> square.x() & 1 == 1
    }

    pub fn without(self, other: &Self) -> Self {
        Self(std::array::from_fn(|y| self.0[y] & !other.0[y]))
    }

    /// The squares within two king's steps of a member, on the board or off it.
    #[inline(always)]
    pub fn surroundings(&self) -> Self {
        let mut widened = [0; STRIDE + 4];
        for (wide, row) in widened[2..].iter_mut().zip(self.0) {
            *wide = row | row << 1 | row << 2 | row >> 1 | row >> 2;
        }
        Self(std::array::from_fn(|y| widened[y..y + 5].iter().fold(0, |all, row| all | row)))
    }

    #[inline(always)]
    pub fn iter(&self) -> Squares<'_> {
        // Visiting only the occupied pairs of rows saves most of the mispredicted branches.
        let pairs =
            (0..Size::MAX / 2).fold(0, |pairs, i| pairs | u32::from(self.pair(i) != 0) << i);
        Squares { set: self, pairs, word: 0, base: 0 }
    }

    fn pair(&self, index: usize) -> u64 {
        u64::from(self.0[2 * index % STRIDE]) | u64::from(self.0[(2 * index + 1) % STRIDE]) << 32
    }
}

/// The members of a set, in reading order.
pub struct Squares<'a> {
    set: &'a SquareSet,
    pairs: u32,
    word: u64,
    base: usize,
}

impl Iterator for Squares<'_> {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        if self.word == 0 {
            let pair = bits(self.pairs.into()).next()?;
            self.pairs &= self.pairs - 1;
            (self.word, self.base) = (self.set.pair(pair), pair * 2 * STRIDE);
        }
        let bit = self.word.trailing_zeros() as usize;
        self.word &= self.word.wrapping_sub(1);
        Some(Square::from_index(self.base + bit))
    }
}

impl FromIterator<Square> for SquareSet {
    fn from_iter<T: IntoIterator<Item = Square>>(squares: T) -> Self {
        let mut set = Self::default();
        squares.into_iter().for_each(|square| set.insert(square));
        set
    }
}

impl BitOr for SquareSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|y| self.0[y] | other.0[y]))
    }
}

impl BitAnd for SquareSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|y| self.0[y] & other.0[y]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_around_a_square_never_wraps_onto_the_board() {
        let squares = || Size::square(Size::MAX).unwrap().points().map(Square::from);
        let board: SquareSet = squares().collect();
        for centre in squares().chain([Square::NONE]) {
            let is_near = |square: &Square| {
                let (dx, dy) = (square.x().abs_diff(centre.x()), square.y().abs_diff(centre.y()));
                dx.max(dy) <= if dx == 0 || dy == 0 || dx == dy { 4 } else { 2 }
            };
            assert_eq!(SquareSet::around(centre) & board, squares().filter(is_near).collect());
        }
    }
}
