//! Which rows a position selects. The engine sums them; the trainer fits them.

use super::shapes::{self, ShapeTable};
use super::{head, one, rows};
use crate::eval::Model;
use crate::eval::features::THREAT_BITS;
use crate::game::{Rule, Side};
use crate::position::{Code, Position, Square, SquareSet};

/// The rows that add up to a free point, as black sees it and as white does: a shape for each
/// direction, and a code for each side.
pub type PointRows = [[u16; 6]; 2];

/// A function from each free point of `position` to its rows.
#[inline(always)]
pub fn points(position: &Position) -> impl Fn(Square) -> PointRows {
    let table: &ShapeTable = shapes::table();
    let code_starts = Side::BOTH
        .map(|side| rows::CODES + 2 * Code::LIMIT * usize::from(position.rule().has_fouls(side)));
    #[inline(always)]
    move |square| {
        let line = |direction: usize| {
            let [black, white] = table[usize::from(position.neighbours(square, direction))];
            let start = (rows::SHAPES + direction / 2 * shapes::COUNT) as u16;
            [start + black, start + white]
        };
        let code =
            |side| (code_starts[side as usize] + 2 * position.code(square, side).index()) as u16;
        let (a, b, c, d) = (line(0), line(1), line(2), line(3));
        let (black, white) = (code(Side::Black), code(Side::White));
        [[a[0], b[0], c[0], d[0], black, white + 1], [a[1], b[1], c[1], d[1], white, black + 1]]
    }
}

/// The points that are still free, and whose rows the moves after `ply` may have changed.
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

/// How many inputs the hidden layer has beside the pools.
pub const CONTEXT: usize = 2 * THREAT_BITS + 2;

/// The threats that each side holds, the tables' value in about logits, and a constant.
#[inline(always)]
pub fn context(position: &Position, table_value: i32) -> [i16; CONTEXT] {
    let bits = |side| u16::from(position.threats(side).0) % (1 << THREAT_BITS);
    let flags = bits(position.side()) | bits(!position.side()) << THREAT_BITS | 1 << (CONTEXT - 1);
    let mut context =
        std::array::from_fn(|bit| if flags & 1 << bit != 0 { one::INPUT as i16 } else { 0 });
    context[CONTEXT - 2] = (5 * table_value) as i16;
    context
}

/// The first row of the head that serves the side to move.
pub fn head_start(position: &Position) -> usize {
    rows::HEADS + Model::set_index(position.rule(), position.side()) * head::END
}
