//! The model's value and policy for a position, with no search.
//!
//! The network is trained only on the positions and moves that the search asks it about. So, as in
//! the search, fours and plain wins are read off the board first.

use super::{Engine, SearchError};
use crate::eval::{Evaluator, LOGIT_SCALE};
use crate::game::{Game, Rule};
use crate::position::{MAX_PLY, Position, Square, SquareSet, Threat};
use crate::search::Score;

/// A position's value and policy.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// What the position is worth to the side to move. It is a forced result only if the threats on
    /// the board show one.
    pub score: Score,
    /// For each point, row by row, the probability that it is the best move. It is 0 for a point
    /// that is taken, forbidden or far from the stones, and for one that ignores a win or a threat.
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
        let score = value(position, evaluator);
        let choices = choices(position, evaluator, score);
        let mut logits = vec![f32::NEG_INFINITY; size.area()];
        evaluator.policy(position, &choices, |square, logit| {
            let point = square.point();
            logits[usize::from(point.y) * size.width() + usize::from(point.x)] =
                logit as f32 / LOGIT_SCALE as f32;
        });
        Ok(Estimate { score, policy: softmax(logits) })
    }
}

/// The network's value once every four has been blocked.
fn value(position: &mut Position, evaluator: &mut Evaluator) -> Score {
    let ply = position.ply();
    if position.moves_left() == 0 || ply + 1 >= MAX_PLY {
        Score::default()
    } else if let Some(plies) = position.plain_win() {
        Score::win_in((ply + plies) as u32)
    } else if position.faces_five() {
        let blocks = legal(position, position.five_blocks().into_iter().flatten().collect());
        let values = blocks.iter().map(|block| value_after(block, position, evaluator));
        values.max().unwrap_or(-Score::win_in(ply as u32 + 2))
    } else {
        Score(evaluator.uncached_value(position))
    }
}

fn value_after(square: Square, position: &mut Position, evaluator: &mut Evaluator) -> Score {
    position.play(square);
    let score = -value(position, evaluator);
    position.undo();
    score
}

/// The moves that get a probability: the winning moves, else the defences, else all near the
/// stones. If none of those is legal, every legal move.
fn choices(position: &mut Position, evaluator: &mut Evaluator, score: Score) -> SquareSet {
    let side = position.side();
    let sensible = match position.plain_win() {
        Some(1) => position.points_making(side, Threat::Five),
        Some(_) => {
            let fours = legal(position, position.points_making(side, Threat::FourThree));
            let wins = fours.iter().filter(|&it| value_after(it, position, evaluator) >= score);
            // If no four wins, the win is by two threes.
            let wins = Some(wins.collect()).filter(|wins| *wins != SquareSet::default());
            let is_double = |&it: &Square| position.makes(it, side, Threat::DoubleThree);
            wins.unwrap_or_else(|| position.free().iter().filter(is_double).collect())
        }
        None if position.faces_five() => position.five_blocks().into_iter().flatten().collect(),
        None => position.defences().map_or_else(|| position.candidates(), |(_, moves)| moves),
    };
    let sensible = legal(position, sensible);
    if sensible == SquareSet::default() { legal(position, *position.free()) } else { sensible }
}

fn legal(position: &Position, moves: SquareSet) -> SquareSet {
    moves.iter().filter(|&square| !position.is_foul(square, position.side())).collect()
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
    use crate::game::testing::{game_after, random_game};
    use crate::game::{Origin, Point, Size};
    use crate::random::Generator;
    use crate::strategy::Difficulty;

    fn likely_moves(game: &Game, estimate: Estimate) -> Vec<Point> {
        let chances = game.size().points().zip(estimate.policy);
        chances.filter(|&(_, chance)| chance > 0.0).map(|(point, _)| point).collect()
    }

    #[test]
    fn an_estimate_has_only_legal_moves_and_owes_nothing_to_earlier_ones() {
        let mut rng = Generator::seed_from_u64(1);
        let mut used = Engine::new(Difficulty::Easy);
        for round in 0..60 {
            let size = [Size::default(), Size::new(9, 7).unwrap()][round % 2];
            let game = random_game(size, Rule::ALL[round % 5], round, &mut rng);
            let estimate = used.evaluate(&game);
            assert_eq!(estimate, Engine::new(Difficulty::Hell).evaluate(&game));
            let (Ok(estimate), legal) = (estimate, game.legal_moves()) else { continue };
            let likely = likely_moves(&game, estimate);
            assert!(!likely.is_empty() && likely.iter().all(|point| legal.contains(point)));
        }
    }

    #[test]
    fn threats_are_read_off_the_board() {
        for (moves, score, likely) in [
            ("h8 a1 i8 a3 j8 a5 k8 a7", Some("+M1"), "g8 l8"),
            ("h8 a1 i8 a3 j8 a5", Some("+M3"), "g8 k8"),
            ("f8 a1 g8 a15 h6 o1 h7 o15", Some("+M5"), "h8"),
            ("h8 g8 i8 a3 j8 a5 k8", None, "l8"),
            ("h8 a1 i8 a15 j8", None, "g8 k8"),
        ] {
            let game = game_after(Rule::Freestyle, moves);
            let estimate = Engine::new(Difficulty::Hell).evaluate(&game).unwrap();
            let forced = estimate.score.is_forced().then(|| estimate.score.to_string());
            assert_eq!(forced.as_deref(), score, "{moves}");
            assert_eq!(Origin::Top.names(likely_moves(&game, estimate), game.size()), likely);
        }
        let lost = game_after(Rule::Freestyle, "h8 a1 i8 a3 j8 a5 k8");
        let estimate = Engine::new(Difficulty::Hell).evaluate(&lost).unwrap();
        assert_eq!(estimate.score.plies_to_loss(), Some(2));
    }
}
