//! The leaves: the evaluation, unless a run of fours wins first (victory by continuous fours).

use super::{Searcher, win_in};
use crate::eval::Simd;
use crate::game::Side;
use crate::position::{Square, Threat};
use crate::processor::compiled_for;

impl<S: Simd> Searcher<'_, S> {
    /// The worth of a quiet position whose evaluation is `value`.
    #[inline(always)]
    pub(super) fn leaf(&mut self, value: i32, beta: i32) -> i32 {
        if value >= beta || !self.sees_combinations {
            return value;
        }
        self.win_by_fours(self.params.vcf_fours, None).unwrap_or(value)
    }

    /// A winning score for the side to move, which has no plain win and faces no five.
    /// After the first four, only those that build on the `previous` one are tried.
    #[inline(always)]
    fn win_by_fours(&mut self, fours_left: i32, previous: Option<Square>) -> Option<i32> {
        let position = &self.worker.position;
        let side = position.side();
        // A bare four leads nowhere, unless its block can be a foul.
        let weakest =
            if position.rule().has_fouls(!side) { Threat::Four } else { Threat::FourPlus };
        if fours_left <= 0 || !position.threats(side).has_at_least(weakest) {
            return None;
        }
        let fours = position.points_making(side, weakest);
        let related =
            |square: &Square| previous.is_none_or(|previous| builds_on(*square, previous));
        for square in fours.iter().filter(related) {
            if let Some(score) = self.try_four(square, side, fours_left) {
                return Some(score);
            }
        }
        None
    }

    #[inline(always)]
    fn try_four(&mut self, square: Square, side: Side, fours_left: i32) -> Option<i32> {
        compiled_for!(self.simd, self.play_four(square, side, fours_left))
    }

    #[inline(always)]
    fn play_four(&mut self, square: Square, side: Side, fours_left: i32) -> Option<i32> {
        if self.stopped || self.is_near_horizon() || self.worker.position.is_foul(square, side) {
            return None;
        }
        self.play(square);
        let mut slowest = Some(win_in(self.ply() + 2));
        for block in self.worker.position.five_blocks().into_iter().flatten() {
            if slowest.is_some() && !self.worker.position.is_foul(block, !side) {
                self.play(block);
                slowest = slowest.min(self.keep_attacking(square, fours_left - 1));
                self.undo();
            }
        }
        self.undo();
        slowest
    }

    #[inline(always)]
    fn keep_attacking(&mut self, previous: Square, fours_left: i32) -> Option<i32> {
        let position = &self.worker.position;
        if let Some(plies) = position.plain_win() {
            return Some(win_in(self.ply() + plies));
        } else if !position.faces_five() {
            return self.win_by_fours(fours_left, Some(previous));
        }
        // The block was itself a four: the attack goes on only if a four stops that.
        let (side, blocks) = (position.side(), position.five_blocks());
        blocks.into_iter().flatten().find_map(|block| {
            let is_four = self.worker.position.makes_at_least(block, side, Threat::Four);
            is_four.then(|| self.try_four(block, side, fours_left))?
        })
    }
}

/// Whether two stones are close enough to work together.
fn builds_on(square: Square, previous: Square) -> bool {
    let (dx, dy) = (square.x().abs_diff(previous.x()), square.y().abs_diff(previous.y()));
    let in_line = dx == 0 || dy == 0 || dx == dy;
    dx.max(dy) <= if in_line { 4 } else { 2 }
}
