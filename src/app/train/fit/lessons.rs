//! Replays games, and says what each position teaches.

use crate::app::train::data::{Move, TrainingGame};
use crate::game::{Game, Rule};
use crate::position::{MAX_PLY, Position, Square, SquareSet};

/// How much of a position's target comes from later searches rather than its own.
const HINDSIGHT: f32 = 0.85;

pub struct Lesson {
    pub win_chance: f32,
    /// The search's move, and those that it generates. `None` if there is nothing to choose.
    pub choice: Option<(Square, SquareSet)>,
}

/// A position and a pupil for each rule, since making them anew for each game takes too long.
pub struct Classroom<Pupil>([(Position, Pupil); Rule::ALL.len()]);

impl<Pupil> Classroom<Pupil> {
    pub fn new(pupil: impl Fn(Rule) -> Pupil) -> Self {
        let desk = |rule| (Position::new(&Game::new(Default::default(), rule)), pupil(rule));
        Self(Rule::ALL.map(desk))
    }

    /// Calls `begin` on the empty board, and `teach` on each position with a lesson.
    #[inline(always)]
    pub fn replay(
        &mut self,
        record: &TrainingGame,
        begin: impl FnOnce(&mut Pupil, &Position),
        mut teach: impl FnMut(&mut Pupil, &Position, &Lesson),
    ) {
        let (position, pupil) = &mut self.0[record.league.rule as usize];
        position.load(&Game::new(record.league.size, record.league.rule));
        begin(pupil, position);
        for (step, win_chance) in record.moves.iter().zip(targets(&record.moves)).take(MAX_PLY - 1)
        {
            // The search settles some positions without asking the model.
            if let Some(win_chance) = win_chance.filter(|_| step.score.is_some())
                && position.plain_win().is_none()
                && !position.faces_five()
            {
                teach(pupil, position, &Lesson { win_chance, choice: choice(position, step) });
            }
            position.play(step.played.into());
        }
    }
}

fn choice(position: &Position, step: &Move) -> Option<(Square, SquareSet)> {
    let choices =
        position.defences().map_or_else(|| position.candidates(), |(_, defences)| defences);
    let (best, is_lost) = (step.best.into(), step.score?.plies_to_loss().is_some());
    (!is_lost && choices.contains(best)).then_some((best, choices))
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
