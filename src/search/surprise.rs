//! Surprise history: whether a move has lately beaten alpha more often than its policy and the
//! static eval led one to expect. The policy tends to misjudge the same move all over the tree.
//!
//! Plain history rewards every cut-off, and so mostly learns what the policy already knows.

use super::learning::{LIMIT, nudge, slot_of};
use super::picker::Pick;
use super::softmax::{ONE, log2_sixteenths, sigmoid};
use super::window::{Kind, Window};
use crate::eval::LOGIT_SCALE;
use crate::position::{Position, Square};

const SLOTS: usize = 1 << 15;
/// The score that adds one to a logit, so that the limit stands for four nats.
const SCALE: i32 = LIMIT / (4 * LOGIT_SCALE);

pub struct Surprises {
    /// By side, square and the square's two codes, so that a new threat there starts afresh.
    scores: Box<[i16; SLOTS]>,
}

impl Surprises {
    pub fn new() -> Self {
        Self { scores: bytemuck::zeroed_box() }
    }

    /// What to add to the move's logit.
    #[inline(always)]
    pub fn logit(&self, position: &Position, square: Square) -> i32 {
        i32::from(self.scores[Self::slot(position, square)]) / SCALE
    }

    /// One step of logistic regression, of `rate` 64ths of a nat for the greatest `surprise`.
    #[inline(always)]
    pub fn learn(&mut self, position: &Position, square: Square, surprise: i32, rate: i32) {
        let step = surprise * rate.clamp(0, LOGIT_SCALE) * SCALE / ONE;
        nudge(&mut self.scores[Self::slot(position, square)], step);
    }

    #[inline(always)]
    fn slot(position: &Position, square: Square) -> usize {
        let side = position.side();
        let [own, enemy] = [side, !side].map(|side| position.code(square, side).index() as u32);
        (slot_of(own << 13 | enemy << 1 | side as u32, SLOTS) + square.index()) % SLOTS
    }
}

/// How much better a move did than expected, from minus [`ONE`] to plus that.
#[inline(always)]
pub fn surprise(expected_logit: i32, beat_alpha: bool) -> i32 {
    (if beat_alpha { ONE } else { 0 }) - sigmoid(expected_logit)
}

/// The log odds that a move beats alpha after `count` others have not, in a node whose static eval
/// is `value`. The weights are rough: they loosely follow a regression on real searches.
#[inline(always)]
pub fn expected_logit(window: Window, value: i32, pick: Pick, count: usize) -> i32 {
    let by_kind = if window.kind == Kind::All { -30 } else { 20 };
    let deficit = (window.alpha - value).clamp(-300, 300);
    by_kind - pick.neg_log_policy * 3 / 4 - 2 * log2_sixteenths(count as u32 + 1) - deficit / 2
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rule;
    use crate::game::testing::{game_after, points};

    fn position(moves: &str) -> Position {
        Position::new(&game_after(Rule::Freestyle, moves))
    }

    #[test]
    fn only_the_unexpected_moves_a_score_and_never_past_four_nats() {
        let (position, square) = (position("h8 i9"), points("j8")[0].into());
        let logit_after = |times, expected_logit, beat_alpha| {
            let mut surprises = Surprises::new();
            for _ in 0..times {
                surprises.learn(&position, square, surprise(expected_logit, beat_alpha), 32);
            }
            surprises.logit(&position, square)
        };
        assert_eq!([logit_after(9, 999, true), logit_after(9, -999, false)], [0, 0]);
        assert_eq!([logit_after(1, 0, true), logit_after(1, 0, false)], [16, -16]);
        assert_eq!([logit_after(999, -999, true), logit_after(999, 999, false)], [256, -256]);
    }

    #[test]
    fn a_surprise_carries_over_until_the_points_lines_change() {
        let (mut surprises, square) = (Surprises::new(), points("j8")[0].into());
        surprises.learn(&position("h8 i9"), square, surprise(0, true), 32);
        let [far_stones, new_threat, other_side] = ["h8 i9 a1 a15", "h8 i9 i8 a15", "h8 i9 a1"]
            .map(|moves| surprises.logit(&position(moves), square));
        assert_eq!([far_stones, new_threat, other_side], [16, 0, 0]);
    }
}
