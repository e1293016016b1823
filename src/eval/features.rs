//! Which weights a position and a move select. The engine sums them; the trainer fits them.

use crate::position::{Code, Position, SQUARES, STRIDE, Square, Threat};

/// How many values [`Code::rank`] can take.
pub const RANKS: usize = 16;
/// What the opponent threatens: little, two threes, a four-three, or an open four.
pub const PRESSURES: usize = 4;
/// The number of distinct offsets between two points up to four steps apart, counting mirror images
/// once, with room for "far".
pub const OFFSETS: usize = 16;
/// How many bits of [`Threats`](crate::position::Threats) are used: all but the five's.
pub const THREAT_BITS: usize = 7;

/// Where each table starts among one side's weights. "Own" is the side to move.
pub mod table {
    use super::*;

    /// What a free point is worth, by its code.
    pub const OWN_VALUE: usize = 0;
    pub const ENEMY_VALUE: usize = OWN_VALUE + Code::LIMIT;
    /// What it is worth to have the move, by the threats that each side holds.
    pub const TEMPO: usize = ENEMY_VALUE + Code::LIMIT;
    /// How likely a move is, by what it makes and by what it takes away.
    pub const ATTACK: usize = TEMPO + (1 << (2 * THREAT_BITS));
    pub const DEFENCE: usize = ATTACK + Code::LIMIT;
    /// How likely a move is under some pressure, by its threat for both sides.
    pub const URGENCY: usize = DEFENCE + Code::LIMIT;
    /// How likely a move is under some pressure, by its threat and its offset from a recent move.
    pub const FOLLOW_UP: usize = URGENCY + PRESSURES * RANKS * RANKS;
    pub const REPLY: usize = FOLLOW_UP + PRESSURES * RANKS * OFFSETS;
    pub const END: usize = REPLY + PRESSURES * RANKS * OFFSETS;
}

/// The index in [`table::TEMPO`] of the position's threats.
pub fn tempo(position: &Position) -> usize {
    let bits = |side| usize::from(position.threats(side).0) % (1 << THREAT_BITS);
    table::TEMPO + (bits(position.side()) << THREAT_BITS | bits(!position.side()))
}

/// Which of the [`PRESSURES`] the side to move is under.
#[inline(always)]
pub fn pressure(position: &Position) -> usize {
    let threats = position.threats(!position.side());
    let pressing = [Threat::DoubleThree, Threat::FourThree, Threat::OpenFour];
    pressing.iter().rposition(|&threat| threats.has(threat)).map_or(0, |index| index + 1)
}

/// The weights that add up to the logit of a move.
pub type MoveFeatures = [usize; 5];

/// A function from each move of `position` to its weights.
#[inline]
pub fn moves(position: &Position) -> impl Fn(Square) -> MoveFeatures {
    let (side, [last_enemy, last_own]) = (position.side(), position.recent_moves());
    let pressure = pressure(position);
    move |square| {
        let (own, enemy) = (position.code(square, side), position.code(square, !side));
        let row = |code: Code| pressure % PRESSURES * RANKS + code.rank();
        [
            table::ATTACK + own.index(),
            table::DEFENCE + enemy.index(),
            table::URGENCY + row(own) * RANKS + enemy.rank(),
            table::FOLLOW_UP + row(own) * OFFSETS + offset(square, last_own),
            table::REPLY + row(enemy) * OFFSETS + offset(square, last_enemy),
        ]
    }
}

fn offset(square: Square, from: Square) -> usize {
    usize::from(OFFSET_BY_GAP[square.index().abs_diff(from.index()) % SQUARES]) % OFFSETS
}

/// The offset of two squares, by the difference of their indices; 0 is "far".
static OFFSET_BY_GAP: [u8; SQUARES] = {
    let mut offsets = [0; SQUARES];
    let mut gap = 0;
    while gap < SQUARES {
        let (dx, dy) = (((gap + 4) % STRIDE).abs_diff(4), (gap + 4) / STRIDE);
        let (long, short) = if dx > dy { (dx, dy) } else { (dy, dx) };
        if long <= 4 {
            offsets[gap] = (long * (long + 1) / 2 + short) as u8;
        }
        gap += 1;
    }
    offsets
};

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::points;

    #[test]
    fn offsets_are_the_same_in_every_mirror_and_do_not_wrap_round_the_board() {
        let offsets = |from: &str, to: &str| -> Vec<usize> {
            points(to)
                .into_iter()
                .map(|point| offset(point.into(), points(from)[0].into()))
                .collect()
        };
        assert_eq!(offsets("h8", "j9 i10 g10 f9 f7 g6 i6 j7"), [4; 8]);
        assert_eq!(offsets("h8", "h9 i9 l12 m8"), [1, 2, 14, 0]);
        assert_eq!(offsets("z8", "a9 a8"), [0, 0]);
    }
}
