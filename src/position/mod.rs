//! The search's board: every free point's patterns and threats, kept up to date stone by stone.
//!
//! It reports which points a move changed, and knows no weights.

mod fouls;
mod line;
mod pattern;
mod ranks;
mod shape;
mod spots;
mod square;
#[cfg(test)]
mod tests;
mod threats;

use self::line::{EffectCache, LINES, Place, class_pair};
pub use self::pattern::Class;
use self::pattern::{Patterns, REACH, WALL, cell_bits};
use self::ranks::Counts;
pub use self::shape::{Code, Threat, Threats};
pub use self::spots::Change;
use self::spots::{Spots, spread};
pub use self::square::{SQUARES, STEP, STRIDE, Square, SquareSet};
use crate::game::{Cell, Game, Rule, Side, Size};
use crate::memory::boxed_array;

/// A position must stay fewer than this many moves from the one that it was loaded with.
pub const MAX_PLY: usize = 128;

/// The totals at one ply, and how to undo the move that led to it.
#[derive(Clone, Copy)]
struct Frame {
    hash: u64,
    counts: Counts,
    threats: [Threats; 2],
    /// The move that led here, and the one before it.
    recent: [Square; 2],
    change_count: usize,
    /// A move changes its own point and up to ten on each line. The length is a power of two, so
    /// that a masked index needs no bounds check.
    changes: [Change; 64],
}

/// For each entry of a stone's four lines (sixteen a line), its offset from the stone's square.
static GAPS: [u16; 64] = {
    let mut gaps = [0; 64];
    let mut entry = 0;
    while entry < 64 {
        gaps[entry] = (STEP[entry / 16] * ((entry % 16) as isize - REACH as isize)) as u16;
        entry += 1;
    }
    gaps
};

pub struct Position {
    rule: Rule,
    size: Size,
    patterns: &'static [Patterns; 2],
    cache: EffectCache,
    lines: [u64; LINES],
    spots: Spots,
    free: SquareSet,
    stones: SquareSet,
    side: Side,
    ply: usize,
    draw_ply: usize,
    loaded_stones: usize,
    frames: Box<[Frame; MAX_PLY]>,
}

impl Position {
    pub fn new(game: &Game) -> Self {
        let rule = game.rule();
        let blank = Frame {
            hash: 0,
            counts: Default::default(),
            threats: Default::default(),
            recent: Default::default(),
            change_count: 0,
            changes: [Change::default(); _],
        };
        let mut position = Self {
            rule,
            size: game.size(),
            patterns: Patterns::of(rule),
            cache: EffectCache::new(Patterns::of(rule)),
            lines: [0; LINES],
            spots: Spots::new(rule),
            free: SquareSet::default(),
            stones: SquareSet::default(),
            side: Side::Black,
            ply: 0,
            draw_ply: 0,
            loaded_stones: 0,
            frames: boxed_array(blank),
        };
        position.load(game);
        position
    }

    /// Sets the position to that of `game`. The tables are kept unless the rule changes.
    pub fn load(&mut self, game: &Game) {
        if game.rule() != self.rule {
            *self = Self::new(game);
            return;
        }
        (self.size, self.side) = (game.size(), game.side_to_move());
        (self.ply, self.draw_ply) = (0, game.moves_until_draw());
        self.loaded_stones = game.moves().len();
        self.free = game.free_points().map(Square::from).collect();
        self.stones = game.moves().iter().map(|&point| point.into()).collect();
        let hash = self.load_lines(game);
        let counts = self.load_spots();
        let mut newest_first = game.moves().iter().rev().map(|&point| point.into());
        let root = &mut self.frames[0];
        (root.hash, root.counts, root.threats) = (hash, counts, counts.threats());
        root.recent = std::array::from_fn(|_| newest_first.next().unwrap_or(Square::NONE));
    }

    /// Returns the hash.
    fn load_lines(&mut self, game: &Game) -> u64 {
        self.lines = [u64::MAX; LINES];
        let salt = (self.rule as usize * STRIDE + self.size.width()) * STRIDE + self.size.height();
        let mut hash =
            scramble(!(salt as u64)) ^ if self.side == Side::White { TURN_KEY } else { 0 };
        for point in self.size.points() {
            let cell = match game.at(point) {
                Cell::Empty => 0,
                Cell::Stone(side) => cell_bits(side),
                Cell::Wall => WALL,
            };
            hash ^= if cell == 0 { 0 } else { cell_key(point.into(), cell) };
            for place in [0, 1, 2, 3].map(|direction| Place::of(point.into(), direction)) {
                self.lines[place.line] ^= place.put(WALL ^ cell);
            }
        }
        hash
    }

    /// Returns the threat counts.
    fn load_spots(&mut self) -> Counts {
        let mut counts = Counts::default();
        self.spots = Spots::new(self.rule);
        for square in self.size.points().map(Square::from) {
            let classes = (0..4).fold(0, |classes, direction| {
                let place = Place::of(square, direction);
                classes
                    | spread(
                        class_pair(self.patterns, self.lines[place.line], place.slot),
                        direction,
                    )
            });
            self.spots.flip(square, classes, &mut counts);
        }
        counts
    }

    /// Places a stone of the side to move on a free square.
    #[inline(always)]
    pub fn play(&mut self, square: Square) {
        debug_assert!(self.free.contains(square) && self.ply + 1 < MAX_PLY);
        // All four lines are gathered first, sixteen entries each, so that one loop serves them.
        let (mut changed, mut flips) = (0u64, [[0; 16]; 4]);
        for (direction, line_flips) in flips.iter_mut().enumerate() {
            let place = Place::of(square, direction);
            self.lines[place.line] |= place.put(cell_bits(self.side));
            let effect = self.cache.get(self.lines[place.line], place);
            changed |= effect.changed() << (16 * direction);
            for (spread_flips, &pair) in line_flips.iter_mut().zip(&effect.flips) {
                *spread_flips = spread(pair, direction);
            }
        }

        let (hash, last_move) = (self.hash_after(square), self.frame().recent[0]);
        let mut counts = self.frame().counts;
        self.ply += 1;
        let frame = &mut self.frames[self.ply % MAX_PLY];
        let change_count = 1 + changed.count_ones() as usize;
        let [own, others @ ..] = &mut frame.changes;
        *own = self.spots.flip(square, self.spots.classes(square), &mut counts);
        for change in &mut others[..change_count - 1] {
            let entry = changed.trailing_zeros() as usize % 64;
            changed &= changed - 1;
            let neighbour = Square::from_index(square.index() + usize::from(GAPS[entry]));
            *change = self.spots.flip(neighbour, flips.as_flattened()[entry], &mut counts);
        }

        (frame.hash, frame.counts, frame.threats) = (hash, counts, counts.threats());
        (frame.recent, frame.change_count) = ([square, last_move], change_count);
        self.free.remove(square);
        self.stones.insert(square);
        self.side = !self.side;
    }

    /// Takes back the last [`play`](Self::play).
    #[inline(always)]
    pub fn undo(&mut self) {
        let frame = &self.frames[self.ply % MAX_PLY];
        for change in &frame.changes[..frame.change_count] {
            self.spots.take_back(change);
        }
        let square = frame.recent[0];
        for place in [0, 1, 2, 3].map(|direction| Place::of(square, direction)) {
            self.lines[place.line] &= !place.put(WALL);
        }
        self.free.insert(square);
        self.stones.remove(square);
        self.side = !self.side;
        self.ply -= 1;
    }

    /// Gives the turn away: the null move, which shows what the opponent threatens.
    /// An evaluator cannot follow it.
    pub fn pass(&mut self) {
        debug_assert!(self.ply + 1 < MAX_PLY);
        let &Frame { hash, counts, threats, recent, .. } = self.frame();
        self.ply += 1;
        let frame = &mut self.frames[self.ply % MAX_PLY];
        (frame.hash, frame.counts, frame.threats) = (hash ^ TURN_KEY, counts, threats);
        (frame.recent, frame.change_count) = ([Square::NONE, recent[0]], 0);
        self.side = !self.side;
    }

    /// Takes back the last [`pass`](Self::pass).
    pub fn undo_pass(&mut self) {
        self.side = !self.side;
        self.ply -= 1;
    }

    fn frame(&self) -> &Frame {
        &self.frames[self.ply % MAX_PLY]
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// The number of stones, without dead ones. It is too high after a null move.
    pub fn stone_count(&self) -> usize {
        self.loaded_stones + self.ply
    }

    /// The side to move.
    pub fn side(&self) -> Side {
        self.side
    }

    /// The moves played since loading.
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// How many more moves can be played before the game is drawn.
    pub fn moves_left(&self) -> usize {
        self.draw_ply.saturating_sub(self.ply)
    }

    pub fn hash(&self) -> u64 {
        self.frame().hash
    }

    pub fn hash_after(&self, square: Square) -> u64 {
        self.hash() ^ cell_key(square, cell_bits(self.side)) ^ TURN_KEY
    }

    /// The hash as it was at an earlier `ply`.
    pub fn hash_at(&self, ply: usize) -> u64 {
        self.frames[ply % MAX_PLY].hash
    }

    /// The move that led to `ply`.
    pub fn move_at(&self, ply: usize) -> Square {
        self.frames[ply % MAX_PLY].recent[0]
    }

    /// What the move that led to `ply` changed.
    pub fn changes_at(&self, ply: usize) -> &[Change] {
        let frame = &self.frames[ply % MAX_PLY];
        &frame.changes[..frame.change_count]
    }

    /// The opponent's last move, then the mover's.
    pub fn recent_moves(&self) -> [Square; 2] {
        self.frame().recent
    }

    pub fn free(&self) -> &SquareSet {
        &self.free
    }

    pub fn code(&self, square: Square, side: Side) -> Code {
        self.spots.code(square, side)
    }

    /// Along each line, the four cells before `square` and the four after it, two bits each.
    pub fn neighbours(&self, square: Square) -> [u16; 4] {
        [0, 1, 2, 3].map(|direction| {
            let place = Place::of(square, direction);
            let cells = place.window(self.lines[place.line]) >> (2 * (REACH - 4));
            (cells & 0xFF | cells >> 2 & 0xFF00) as u16
        })
    }

    pub fn class(&self, square: Square, side: Side, direction: usize) -> Class {
        self.spots.class(square, side, direction)
    }
}

const TURN_KEY: u64 = 0xA076_1D64_78BD_642F;

fn cell_key(square: Square, cell: u64) -> u64 {
    scramble(square.index() as u64 * 4 + cell)
}

/// Turns any number into one that looks random (the SplitMix64 finaliser).
pub fn scramble(seed: u64) -> u64 {
    let mut bits = seed.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ bits >> 31
}
