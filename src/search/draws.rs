//! How likely a line is to end in a draw.

use super::{Line, Searcher};
use crate::eval::Simd;

impl<S: Simd> Searcher<'_, S> {
    /// The model's estimate at the last quiet position of the line, where its score comes from too.
    pub(super) fn draw_chance(&mut self, line: &Line) -> Option<f64> {
        let (position, evaluator) = (&mut self.worker.position, &mut self.worker.evaluator);
        let mut chance = evaluator.draw_chance(position)?;
        let moves = if line.score.is_forced() { &[] } else { &line.moves[..] };
        for &point in moves {
            position.play(point.into());
            if position.moves_left() == 0 {
                chance = 1.0;
            } else if !position.faces_five() && position.plain_win().is_none() {
                chance = evaluator.draw_chance(position).unwrap_or(chance);
            }
        }
        moves.iter().for_each(|_| position.undo());
        // A draw counts half, so a lopsided score leaves little room for one.
        let win_chance = line.score.win_chance();
        Some(chance.min(2.0 * win_chance.min(1.0 - win_chance)))
    }
}
