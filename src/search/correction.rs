//! Correction history: the mean difference between search results and the static eval after the
//! same last moves. The network tends to repeat a local misjudgement all over the tree.

use super::Params;
use super::learning::slot_of;
use crate::position::Position;

/// Errors are stored in sixteenths of a point.
const SCALE: i32 = 16;
/// Errors are clamped to this: a larger one comes from a tactic, which other positions may lack.
const LARGEST_ERROR: i32 = 300;
const SLOTS: usize = 1 << 14;

pub struct Corrections {
    /// Running means, by a hash of the last two moves and by one of the last alone.
    errors: [i16; SLOTS],
}

impl Corrections {
    pub fn new() -> Self {
        Self { errors: [0; SLOTS] }
    }

    /// What to add to the evaluation.
    #[inline(always)]
    pub fn of(&self, position: &Position, params: &Params) -> i32 {
        let [by_two, by_one] = Self::slots(position).map(|slot| i32::from(self.errors[slot]));
        (by_two * params.correction_two_moves + by_one * params.correction_one_move) / (64 * SCALE)
    }

    /// Notes that a search of `depth` ended `error` above the evaluation.
    #[inline(always)]
    pub fn learn(&mut self, position: &Position, error: i32, depth: i32) {
        let error = error.clamp(-LARGEST_ERROR, LARGEST_ERROR) * SCALE;
        let weight = (depth / 2 + 8).clamp(0, 64);
        for slot in Self::slots(position) {
            let mean = &mut self.errors[slot];
            *mean += ((error - i32::from(*mean)) * weight / 256) as i16;
        }
    }

    #[inline(always)]
    fn slots(position: &Position) -> [usize; 2] {
        let [last, before] = position.recent_moves().map(|square| square.index() as u32);
        let one_move = last << 1 | position.side() as u32;
        [(before + 1) << 11 | one_move, one_move].map(|key| slot_of(key, SLOTS))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rule;
    use crate::game::testing::game_after;

    #[test]
    fn an_error_carries_over_to_positions_that_end_in_the_same_moves() {
        let position = |moves| Position::new(&game_after(Rule::Freestyle, moves));
        let params =
            Params { correction_two_moves: 32, correction_one_move: 16, ..Params::default() };
        let mut corrections = Corrections::new();
        for _ in 0..100 {
            corrections.learn(&position("a1 b1 h8 i9"), 5_000, 200);
        }
        let [same_two, same_one, other] = ["c3 d4 h8 i9", "c3 d4 g7 i9", "h8 i9 c3 d4"]
            .map(|moves| corrections.of(&position(moves), &params));
        assert_eq!([same_two, same_one, other], [224, 74, 0]);
    }
}
