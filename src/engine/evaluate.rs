//! The network's own opinion of a position, with no search.

use super::{Engine, SearchError};
use crate::eval::{Evaluator, LOGIT_SCALE};
use crate::game::{Game, Rule};
use crate::position::{Position, SquareSet};
use crate::search::Score;

/// A position's value and policy.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// What the position is worth to the side to move. It is never a forced result.
    pub score: Score,
    /// For each point, row by row, the probability that it is the best move. It is 0 for a point
    /// that is taken or forbidden.
    pub policy: Vec<f32>,
}

/// A board and an evaluator for each rule, kept because they take long to set up.
#[derive(Default)]
pub(super) struct Evaluators([Option<Box<(Position, Evaluator)>>; Rule::ALL.len()]);

impl Engine {
    /// The value and the policy that the model gives to `game`, whatever the difficulty.
    ///
    /// ```
    /// use wuzi::{Difficulty, Engine, Game, Rule, Size};
    ///
    /// let moves = wuzi::record::parse_pos("h8 a1 i9 o1 i8 a15")?;
    /// let game = Game::from_moves(Size::default(), Rule::Renju, &moves)?;
    /// let estimate = Engine::new(Difficulty::Hell).evaluate(&game)?;
    /// assert!(estimate.score.win_chance() > 0.6);
    /// assert_eq!(estimate.policy[0], 0.0);
    /// assert!((estimate.policy.iter().sum::<f32>() - 1.0).abs() < 1e-4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn evaluate(&mut self, game: &Game) -> Result<Estimate, SearchError> {
        if game.outcome().is_some() {
            return Err(SearchError::GameOver);
        }
        let (model, rule, size) = (self.model(), game.rule(), game.size());
        let slot = &mut self.evaluators.0[rule as usize];
        slot.take_if(|kept| !kept.1.serves(&model, rule));
        let make = || Box::new((Position::new(game), Evaluator::new(model, rule)));
        let (position, evaluator) = &mut **slot.get_or_insert_with(make);
        position.load(game);
        evaluator.reset(position);
        let score = Score(evaluator.uncached_value(position));

        let is_legal = |&square: &_| !position.is_foul(square, position.side());
        let legal: SquareSet = position.free().iter().filter(is_legal).collect();
        let mut logits = vec![f32::NEG_INFINITY; size.area()];
        evaluator.policy(position, &legal, |square, logit| {
            let point = square.point();
            logits[usize::from(point.y) * size.width() + usize::from(point.x)] =
                logit as f32 / LOGIT_SCALE as f32;
        });
        Ok(Estimate { score, policy: softmax(logits) })
    }
}

/// All zeros if every logit is minus infinity.
fn softmax(mut logits: Vec<f32>) -> Vec<f32> {
    let highest = logits.iter().copied().fold(f32::MIN, f32::max);
    logits.iter_mut().for_each(|logit| *logit = (*logit - highest).exp());
    let total = logits.iter().sum::<f32>().max(1.0);
    logits.iter_mut().for_each(|weight| *weight /= total);
    logits
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::game::Size;
    use crate::game::testing::random_game;
    use crate::random::Generator;
    use crate::strategy::Difficulty;

    #[test]
    fn an_estimate_covers_the_legal_moves_and_owes_nothing_to_earlier_ones() {
        let mut rng = Generator::seed_from_u64(1);
        let mut used = Engine::new(Difficulty::Easy);
        for round in 0..30 {
            let size = [Size::default(), Size::new(9, 12).unwrap()][round % 2];
            let game = random_game(size, Rule::ALL[round % 3], 2 * round, &mut rng);
            let estimate = used.evaluate(&game);
            assert_eq!(estimate, Engine::new(Difficulty::Hell).evaluate(&game));
            let policy = estimate.map_or(Vec::new(), |it| it.policy);
            let likely = size.points().zip(policy).filter(|&(_, chance)| chance > 0.0);
            assert_eq!(Vec::from_iter(likely.map(|it| it.0)), game.legal_moves());
        }
    }
}
