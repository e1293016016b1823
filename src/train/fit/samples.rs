//! Turns games into what the fit learns from: the weights a position selects, and a target.

use std::sync::LazyLock;

use crate::eval::Model;
use crate::eval::features::{self, table};
use crate::game::Game;
use crate::position::{Class, Code, Position};
use crate::train::data::{Move, TrainingGame};

/// How much of a position's target comes from later searches rather than its own.
const HINDSIGHT: f32 = 0.65;

pub struct Sample {
    /// Which of the model's sets of weights plays here.
    pub set: usize,
    /// The value's weights, each with how often it counts.
    pub value: Box<[(u16, u16)]>,
    pub win_chance: f32,
    /// The weights of each move, the search's choice first. Empty if there is nothing to choose.
    pub moves: Box<[[u16; 5]]>,
}

pub fn samples(record: &TrainingGame) -> Vec<Sample> {
    let mut game = Game::new(record.league.size, record.league.rule);
    let mut position = Position::new(&game);
    let mut samples = Vec::new();
    for (step, win_chance) in record.moves.iter().zip(targets(&record.moves)) {
        if let Some(win_chance) = win_chance.filter(|_| step.score.is_some()) {
            position.load(&game);
            // The search settles these without asking the model.
            if position.plain_win().is_none() && !position.faces_five() {
                let set = Model::set_index(game.rule(), game.side_to_move());
                samples.push(Sample {
                    set,
                    value: value_features(&position),
                    win_chance,
                    moves: move_features(&position, step),
                });
            }
        }
        if game.play(step.played).is_err() {
            break;
        }
    }
    samples
}

/// Each mover's win chance: his own search's, blended with what followed unless he strayed from it.
fn targets(moves: &[Move]) -> Vec<Option<f32>> {
    let mut later: Option<f32> = None;
    let mut targets: Vec<_> = (moves.iter().rev())
        .map(|step| {
            let hindsight = later.filter(|_| step.played == step.best).map(|chance| 1.0 - chance);
            later = match (step.score, hindsight) {
                (Some(score), Some(hindsight)) if !score.is_forced() => {
                    Some((1.0 - HINDSIGHT) * score.win_chance() as f32 + HINDSIGHT * hindsight)
                }
                (Some(score), _) => Some(score.win_chance() as f32),
                (None, _) => hindsight,
            };
            later
        })
        .collect();
    targets.reverse();
    targets
}

/// Points with nothing better than a one stay worthless, or a bigger board would change the score.
pub fn is_frozen(index: usize) -> bool {
    static PLAIN_CODES: LazyLock<usize> =
        LazyLock::new(|| Code::all().take_while(|classes| classes[0] < Class::ClosedTwo).count());
    index < table::TEMPO && index % Code::LIMIT < *PLAIN_CODES
}

fn value_features(position: &Position) -> Box<[(u16, u16)]> {
    let side = position.side();
    let mut indices = vec![features::tempo(position) as u16];
    for square in position.free().iter() {
        for (start, owner) in [(table::OWN_VALUE, side), (table::ENEMY_VALUE, !side)] {
            let index = start + position.code(square, owner).index();
            indices.extend((!is_frozen(index)).then_some(index as u16));
        }
    }
    indices.sort_unstable();
    indices.chunk_by(u16::eq).map(|run| (run[0], run.len() as u16)).collect()
}

fn move_features(position: &Position, step: &Move) -> Box<[[u16; 5]]> {
    let choices =
        position.defences().map_or_else(|| position.candidates(), |(_, defences)| defences);
    let is_lost = step.score.is_some_and(|score| score.plies_to_loss().is_some());
    if is_lost || !position.free().contains(step.best.into()) || !choices.contains(step.best.into())
    {
        return Box::default();
    }
    let (best, features) = (step.best.into(), features::moves(position));
    let ordered = [best].into_iter().chain(choices.iter().filter(|&square| square != best));
    ordered.map(|square| features(square).map(|index| index as u16)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Point;
    use crate::search::Score;

    #[test]
    fn a_target_looks_ahead_through_forced_moves_but_not_past_a_stray_one() {
        let step =
            |score, strayed| Move { played: Point::new(0, 0), best: Point::new(0, strayed), score };
        let level = Some(Score(0));
        let moves =
            [step(level, 1), step(level, 0), step(None, 0), step(Some(Score::win_in(5)), 0)];
        let expected = [0.5, 0.5 + HINDSIGHT / 2.0, 0.0, 1.0];
        for (target, expected) in targets(&moves).into_iter().zip(expected) {
            assert!((target.unwrap() - expected).abs() < 1e-6);
        }
    }
}
