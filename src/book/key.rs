//! The key of a position, which all its rotations and mirror images share.
//!
//! Saved books depend on every number here.

use super::{BookError, Result};
use crate::game::{Cell, Game, Point, Rule, Side, Size, Symmetry};

/// The least of a position's Zobrist hashes under the board's symmetries. In a book of ten million
/// positions, the chance that any two share a key is about one in 100,000.
pub type Key = i64;

/// A rule's code, a width and a height.
pub type BoardCode = [u8; 3];

const WHITE_TO_MOVE: u64 = mix(1 << 32);

/// The hash of a position under each symmetry.
#[derive(Clone, Copy)]
pub struct Hashes {
    size: Size,
    by_symmetry: [u64; 8],
}

impl Hashes {
    pub fn of(game: &Game) -> Self {
        let [rule, width, height] = board_code(game.rule(), game.size());
        let board = mix(u64::from_le_bytes([rule, width, height, 0, 2, 0, 0, 0]));
        let empty = Self { size: game.size(), by_symmetry: [board; 8] };
        let hashes = game.stones().fold(empty, |hashes, (point, side)| hashes.toggled(point, side));
        if game.side_to_move() == Side::White { hashes.after_pass() } else { hashes }
    }

    /// The position after `side` plays `point`, or before it did if the stone is there.
    pub fn after(self, point: Point, side: Side) -> Self {
        self.toggled(point, side).after_pass()
    }

    pub fn after_pass(self) -> Self {
        Self { by_symmetry: self.by_symmetry.map(|hash| hash ^ WHITE_TO_MOVE), ..self }
    }

    fn toggled(mut self, point: Point, side: Side) -> Self {
        for (hash, symmetry) in self.by_symmetry.iter_mut().zip(self.size.symmetries()) {
            *hash ^= mix(stone_code(symmetry.apply(point, self.size), side).into());
        }
        self
    }

    pub fn key(&self) -> Key {
        let hashes = self.by_symmetry.iter().zip(self.size.symmetries());
        hashes.fold(Key::MAX, |least, (&hash, _)| least.min(hash as Key))
    }

    /// The symmetries that turn the position to the orientation in which it is stored. A symmetric
    /// position has several.
    pub fn to_stored(self) -> impl Iterator<Item = Symmetry> {
        let (key, hashes) = (self.key(), self.size.symmetries().zip(self.by_symmetry));
        hashes.filter(move |&(_, hash)| hash as Key == key).map(|(symmetry, _)| symmetry)
    }

    /// A line of play as it is stored: the same for all its mirror images in this position.
    pub fn stored_line(self, line: &[Point]) -> Vec<Point> {
        self.to_stored().map(|it| turned(line, it, self.size)).min().unwrap_or_default()
    }

    pub fn stored_point(self, point: Point) -> Point {
        self.to_stored().map(|symmetry| symmetry.apply(point, self.size)).min().unwrap_or(point)
    }

    /// A stored line, turned to this position so that it starts with `first`.
    pub fn line_from(self, first: Point, stored: &[Point]) -> Vec<Point> {
        let lines = self.to_stored().map(|it| turned(stored, it.inverse(), self.size));
        lines.filter(|line| line.first() == Some(&first)).min().unwrap_or_default()
    }

    /// `game`, which has these hashes, as it is stored: the board, the side to move and the stones.
    pub fn encode(self, game: &Game) -> Vec<u8> {
        let symmetry = self.to_stored().next().unwrap_or_default();
        let code = |(point, side)| stone_code(symmetry.apply(point, self.size), side);
        let mut stones = Vec::from_iter(game.stones().map(code));
        stones.sort_unstable();
        let mut bytes = Vec::with_capacity(4 + 2 * stones.len());
        bytes.extend(board_code(game.rule(), self.size));
        bytes.push(game.side_to_move() as u8);
        bytes.extend(stones.into_iter().flat_map(u16::to_le_bytes));
        bytes
    }
}

/// The position that [`Hashes::encode`] wrote.
pub fn decode(bytes: &[u8]) -> Result<Game> {
    let &[rule, width, height, side, ref stones @ ..] = bytes else { return Err(no_position()) };
    let (rule, size) = decode_board([rule, width, height])?;
    let stones = stones.as_chunks().0.iter().map(|&pair| {
        let code = u16::from_le_bytes(pair);
        let point = Point::new((code & 31) as u8, (code >> 5 & 31) as u8);
        (point, Cell::Stone(Side::after((code >> 10).into())))
    });
    Game::unjudged(size, rule, stones, Side::after(side.into())).map_err(|_| no_position())
}

pub fn board_code(rule: Rule, size: Size) -> BoardCode {
    [rule.code(), size.width() as u8, size.height() as u8]
}

pub fn decode_board([rule, width, height]: BoardCode) -> Result<(Rule, Size)> {
    let size = Size::new(width.into(), height.into()).ok();
    Rule::from_code(rule).zip(size).ok_or_else(no_position)
}

fn no_position() -> BookError {
    BookError::Damaged("an entry has no valid position".into())
}

fn stone_code(point: Point, side: Side) -> u16 {
    (side as u16) << 10 | u16::from(point.y) << 5 | u16::from(point.x)
}

fn turned(line: &[Point], symmetry: Symmetry, size: Size) -> Vec<Point> {
    line.iter().map(|&point| symmetry.apply(point, size)).collect()
}

/// A hash of `bytes` that goes on from `hash`, and is the same in every release.
pub fn digest(hash: u64, bytes: &[u8]) -> u64 {
    let (words, rest) = bytes.as_chunks();
    let words = words.iter().map(|&word| u64::from_le_bytes(word));
    let words = words.chain(rest.iter().map(|&byte| byte.into()));
    words.fold(mix(hash ^ bytes.len() as u64), |hash, word| mix(hash ^ word))
}

/// One step of SplitMix64.
const fn mix(number: u64) -> u64 {
    let mut bits = number.wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
