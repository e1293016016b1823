//! Each free point's classes and codes, and the record that undoes a change to them.

use super::ranks::{Counts, RankPair, Ranks};
use super::shape::CodeTable;
use super::{Class, Code, SQUARES, Square};
use crate::game::{Rule, Side};

/// A nibble for each direction's class: black's four, then white's.
pub type Classes = u32;

/// Moves a line's pair of classes to their places in [`Classes`].
#[inline(always)]
pub const fn spread(pair: u8, direction: usize) -> Classes {
    ((pair as u32 * 0x1001) & 0x000F_000F) << (4 * direction)
}

/// A point's classes and codes for both sides. They are all dead if the point is not free.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Spot {
    classes: Classes,
    codes: [Code; 2],
}

/// One point's codes before and after a move.
#[derive(Clone, Copy, Default)]
pub struct Change {
    before: Spot,
    after: [Code; 2],
    square: Square,
    ranks_before: RankPair,
}

impl Change {
    pub fn square(&self) -> Square {
        self.square
    }

    pub fn before(&self) -> [Code; 2] {
        self.before.codes
    }

    pub fn after(&self) -> [Code; 2] {
        self.after
    }
}

pub struct Spots {
    code_tables: [&'static CodeTable; 2],
    spots: [Spot; SQUARES],
    ranks: Ranks,
}

impl Spots {
    /// A board on which no point offers anything.
    pub fn new(rule: Rule) -> Self {
        Self {
            code_tables: Side::BOTH.map(|side| Code::table(rule.has_fouls(side))),
            spots: [Spot::default(); SQUARES],
            ranks: Ranks::new(),
        }
    }

    pub fn ranks(&self) -> &Ranks {
        &self.ranks
    }

    pub fn code(&self, square: Square, side: Side) -> Code {
        self.spots[square.index()].codes[side as usize]
    }

    pub fn classes(&self, square: Square) -> Classes {
        self.spots[square.index()].classes
    }

    pub fn class(&self, square: Square, side: Side, direction: usize) -> Class {
        Class::from_nibble((self.classes(square) >> (16 * side as usize + 4 * direction)) as usize)
    }

    /// Flips some bits of a point's classes, and brings `counts` up to date.
    #[inline(always)]
    pub fn flip(&mut self, square: Square, flips: Classes, counts: &mut Counts) -> Change {
        let (before, [black, white]) = (self.spots[square.index()], self.code_tables);
        let classes = before.classes ^ flips;
        let codes = [black[classes as usize & 0xFFFF], white[classes as usize >> 16]];
        self.spots[square.index()] = Spot { classes, codes };
        let ranks = RankPair::of(codes);
        let ranks_before = self.ranks.replace(square, ranks);
        counts.replace(ranks_before, ranks);
        Change { before, after: codes, square, ranks_before }
    }

    #[inline(always)]
    pub fn take_back(&mut self, change: &Change) {
        self.spots[change.square.index()] = change.before;
        self.ranks.replace(change.square, change.ranks_before);
    }
}

#[cfg(test)]
impl PartialEq for Spots {
    fn eq(&self, other: &Self) -> bool {
        self.spots == other.spots && self.ranks == other.ranks
    }
}
