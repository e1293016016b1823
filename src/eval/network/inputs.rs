//! Which weights a position selects. The engine sums them; the trainer fits them.

use bytemuck::cast;

use super::layout::{FEATURE_ROWS, HEAD_ROWS, features};
use super::one;
use super::shapes::{self, ShapeTable};
use crate::eval::features::{PRESSURES, THREAT_BITS, pressure};
use crate::eval::sets;
use crate::game::{Rule, Side};
use crate::position::{Code, Position, Square, SquareSet, Threat};

/// The features that add up to a free point: a shape for each direction, and a code for each side.
/// Each is a pair, for black's view and for white's.
pub type PointFeatures = [[u16; 2]; 6];

/// A function from each free point of `position`, and its neighbours, to its features.
#[inline(always)]
pub fn points(position: &Position) -> impl Fn(Square, &[u16; 4]) -> PointFeatures {
    let table: &ShapeTable = shapes::table();
    let code_starts = Side::BOTH.map(|side| {
        features::CODES + 2 * Code::LIMIT * usize::from(position.rule().has_fouls(side))
    });
    #[inline(always)]
    move |square, neighbours| {
        let line = |direction: usize| {
            let pair: u32 = cast(table[usize::from(neighbours[direction])]);
            // One addition serves both views.
            cast(pair + (features::SHAPES + direction / 2 * shapes::COUNT) as u32 * 0x1_0001)
        };
        let code =
            |side| (code_starts[side as usize] + 2 * position.code(square, side).index()) as u16;
        let (black, white) = (code(Side::Black), code(Side::White));
        [line(0), line(1), line(2), line(3), [black, black + 1], [white + 1, white]]
    }
}

/// The points that are still free, and whose features the moves after `ply` may have changed.
#[inline(always)]
pub fn changed_since(position: &Position, ply: usize) -> SquareSet {
    let mut changed = SquareSet::default();
    for ply in ply + 1..=position.ply() {
        changed.insert_star(position.move_at(ply));
        // Under the other rules a code can depend on a fifth cell, which no shape sees.
        if position.rule() != Rule::Freestyle {
            position.changes_at(ply).iter().for_each(|change| changed.insert(change.square()));
        }
    }
    changed & *position.free()
}

/// How many [`Context::flags`] there are.
pub const FLAGS: usize = 2 * THREAT_BITS + 2;
/// The count of stones is capped here, since training sees no fuller board.
const MOST_STONES: usize = 128;

/// The hidden layer's inputs other than the points' channels.
pub struct Context {
    /// The threats that each side holds, the tables' value (roughly in logits), and a constant.
    pub flags: [i16; FLAGS],
    /// The count of stones divided by 64. A crowded board is more often drawn.
    pub stones: i16,
}

impl Context {
    #[inline(always)]
    pub fn new(position: &Position, table_value: i32) -> Self {
        let bits = |side| u16::from(position.threats(side).0) % (1 << THREAT_BITS);
        let set = bits(position.side()) | bits(!position.side()) << THREAT_BITS | 1 << (FLAGS - 1);
        let mut flags =
            std::array::from_fn(|bit| if set & 1 << bit != 0 { one::INPUT as i16 } else { 0 });
        flags[FLAGS - 2] = (5 * table_value) as i16;
        Self {
            flags,
            stones: position.stone_count().min(MOST_STONES) as i16 * (one::INPUT / 64) as i16,
        }
    }
}

/// Positions are sorted into buckets by their threats, and each bucket has its own head. That lets
/// the network judge an attack and a defence differently, with no more arithmetic.
pub const BUCKETS: usize = 2 * PRESSURES;

/// The first row of the head that serves the position.
#[inline(always)]
pub fn head_start(position: &Position) -> usize {
    let own = position.threats(position.side());
    let can_fork = own.has(Threat::DoubleThree) || own.has(Threat::FourThree);
    let bucket = 2 * pressure(position) + usize::from(can_fork);
    FEATURE_ROWS + (sets::index(position.rule(), position.side()) * BUCKETS + bucket) * HEAD_ROWS
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::game_after;

    #[test]
    fn the_threats_of_both_sides_choose_the_head() {
        let head = |rule, moves| {
            (head_start(&Position::new(&game_after(rule, moves))) - FEATURE_ROWS) / HEAD_ROWS
        };
        assert_eq!(head(Rule::Freestyle, "h8 a1"), 0);
        // Black has two open twos that cross at j8: first with the move, and then without it.
        assert_eq!(head(Rule::Freestyle, "h8 a1 i8 o1 j9 a15 j10 o15"), 1);
        assert_eq!(head(Rule::Freestyle, "h8 a1 i8 o1 j9 a15 j10"), 2);
        assert_eq!(head(Rule::Freestyle, "h8 a1 i8 o1 j8"), 6);
        assert_eq!(head(Rule::Renju, "h8 a1 i8 o1 j8"), (sets::COUNT - 1) * BUCKETS + 6);
    }
}
