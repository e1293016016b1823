//! The search's board: every free point's patterns and threats, kept up to date stone by stone.
//!
//! It reports which points a move changed, and knows no weights.

mod fouls;
mod line;
mod pattern;
mod shape;
mod square;
#[cfg(test)]
mod tests;
mod threats;

use wide::i16x8;

use self::line::{EffectCache, LINES, Place, class_pair};
pub use self::pattern::Class;
use self::pattern::{Patterns, REACH, WALL, cell_bits};
use self::shape::CodeTable;
pub use self::shape::{Code, Threat, Threats};
pub use self::square::{SQUARES, STEP, STRIDE, Square, SquareSet};
use crate::game::{Cell, Game, Rule, Side, Size};
use crate::memory::boxed_array;

/// A position can stand fewer than this many moves from the one it was loaded with.
pub const MAX_PLY: usize = 128;

/// What a free point offers each side. A point that is not free offers nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Spot {
    /// A nibble for each direction's class: black's four, then white's.
    classes: u32,
    codes: [Code; 2],
}

/// One point's codes before and after a move.
#[derive(Clone, Copy, Default)]
pub struct Change {
    before: Spot,
    after: [Code; 2],
    square: Square,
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

/// The totals at one ply, and how to undo the move that led to it.
#[derive(Clone, Copy)]
struct Frame {
    hash: u64,
    /// How many points hold each of the [`Threats`], by side.
    counts: [i16x8; 2],
    threats: [Threats; 2],
    /// The move that led here, and the one before it.
    recent: [Square; 2],
    change_count: usize,
    /// The point and ten on each line can change; a power of two needs no bounds check.
    changes: [Change; 64],
}

/// What one point adds to [`Frame::counts`], by the rank of its threat.
static COUNT_OF: [i16x8; 16] = {
    let mut counts = [i16x8::ZERO; 16];
    let mut bit = 0;
    while bit < 8 {
        let mut lanes = [0; 8];
        lanes[bit] = 1;
        counts[Threat::Three as usize + bit] = i16x8::from_array(lanes);
        bit += 1;
    }
    counts
};

/// For each entry of a stone's four lines: how far on its square is, and its shift in [`Spot::classes`].
static NEIGHBOURS: [(u16, u16); 64] = {
    let mut neighbours = [(0, 0); 64];
    let mut entry = 0;
    while entry < 64 {
        let (direction, steps) = (entry / 16, (entry % 16) as isize - REACH as isize);
        neighbours[entry] = ((STEP[direction] * steps) as u16, 4 * direction as u16);
        entry += 1;
    }
    neighbours
};

pub struct Position {
    rule: Rule,
    size: Size,
    patterns: &'static [Patterns; 2],
    code_tables: [&'static CodeTable; 2],
    cache: EffectCache,
    lines: [u64; LINES],
    spots: [Spot; SQUARES],
    /// Each point's threat again, by side, packed so that a whole row is scanned at once.
    ranks: [[i8; SQUARES]; 2],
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
            code_tables: Side::BOTH.map(|side| Code::table(rule.has_fouls(side))),
            cache: EffectCache::new(Patterns::of(rule)),
            lines: [0; LINES],
            spots: [Spot::default(); SQUARES],
            ranks: [[0; SQUARES]; 2],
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

    /// Becomes `game`'s position, built from its stones alone, keeping what tables it can.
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
        (root.hash, root.counts, root.threats) = (hash, counts, counts.map(threats_among));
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
    fn load_spots(&mut self) -> [i16x8; 2] {
        let mut counts = [i16x8::ZERO; 2];
        self.ranks = [[Threat::None as i8; SQUARES]; 2];
        for square in self.size.points().map(Square::from) {
            let classes = (0..4).fold(0, |classes, direction| {
                let place = Place::of(square, direction);
                classes
                    | spread(
                        class_pair(self.patterns, self.lines[place.line], place.slot),
                        direction,
                    )
            });
            let spot = Spot::new(classes, self.code_tables);
            self.spots[square.index()] = spot;
            for (side, count) in counts.iter_mut().enumerate() {
                self.ranks[side][square.index()] = spot.codes[side].rank() as i8;
                *count += COUNT_OF[spot.codes[side].rank()];
            }
        }
        counts
    }

    /// Places a stone of the side to move on a free square.
    #[inline(always)]
    pub fn play(&mut self, square: Square) {
        debug_assert!(self.free.contains(square) && self.ply + 1 < MAX_PLY);
        // All four lines are gathered first, sixteen entries each, so that one loop serves them.
        let (mut changed, mut flips) = (0, [[0; 16]; 4]);
        let mut gather = |direction: usize| {
            let place = Place::of(square, direction);
            self.lines[place.line] |= place.put(cell_bits(self.side));
            let effect = self.cache.get(self.lines[place.line], place);
            changed |= effect.changed() << (16 * direction);
            flips[direction] = effect.flips;
        };
        gather(0);
        gather(1);
        gather(2);
        gather(3);

        let (hash, last_move) = (self.hash_after(square), self.frame().recent[0]);
        let (mut counts, mut change_count) = (self.frame().counts, 0);
        self.ply += 1;
        let frame = &mut self.frames[self.ply % MAX_PLY];
        let (code_tables, own_classes) = (self.code_tables, self.spots[square.index()].classes);
        let mut update = |square: Square, flips: u32| {
            let (spot, change) =
                (&mut self.spots[square.index()], &mut frame.changes[change_count % 64]);
            (change.before, change.square) = (*spot, square);
            change_count += 1;
            spot.classes ^= flips;
            for (side, count) in counts.iter_mut().enumerate() {
                let code = code_tables[side][(spot.classes >> (16 * side)) as usize & 0xFFFF];
                let rank = &mut self.ranks[side][square.index()];
                *count += COUNT_OF[code.rank()] - COUNT_OF[*rank as usize % 16];
                (spot.codes[side], change.after[side], *rank) = (code, code, code.rank() as i8);
            }
        };
        update(square, own_classes);
        for entry in square::bits(changed) {
            let (gap, shift) = NEIGHBOURS[entry];
            update(
                Square::from_index(square.index() + usize::from(gap)),
                spread(flips.as_flattened()[entry], 0) << shift,
            );
        }

        (frame.hash, frame.counts, frame.threats) = (hash, counts, counts.map(threats_among));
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
            self.spots[change.square.index()] = change.before;
            self.ranks[0][change.square.index()] = change.before.codes[0].rank() as i8;
            self.ranks[1][change.square.index()] = change.before.codes[1].rank() as i8;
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

    /// The live stones, unless a side has passed.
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
        self.spots[square.index()].codes[side as usize]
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
        Class::from_nibble(
            (self.spots[square.index()].classes >> (16 * side as usize + 4 * direction)) as usize,
        )
    }
}

impl Spot {
    fn new(classes: u32, [black, white]: [&CodeTable; 2]) -> Self {
        Self { classes, codes: [black[classes as usize & 0xFFFF], white[classes as usize >> 16]] }
    }
}

/// Moves a line's pair of classes to their places in [`Spot::classes`].
const fn spread(pair: u8, direction: usize) -> u32 {
    ((pair as u32 * 0x1001) & 0x000F_000F) << (4 * direction)
}

fn threats_among(counts: i16x8) -> Threats {
    Threats(counts.simd_gt(i16x8::ZERO).to_bitmask() as u8)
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
