//! Replays games, and makes a sample of each position.

use crate::app::train::data::{Move, TrainingGame};
use crate::app::train::playout::WON_SCORE;
use crate::game::{Game, Rule, Symmetry};
use crate::position::{MAX_PLY, Position, Square, SquareSet};
use crate::search::Score;

/// How much of a position's target comes from later searches rather than its own.
const HINDSIGHT: f32 = 0.9;

pub struct Sample {
    pub win_chance: f32,
    /// Whether the game was drawn. `None` if a later move was not the search's choice.
    pub is_drawn: Option<bool>,
    /// What the position's own search found.
    pub score: i32,
    /// The search's move, and those that it generates. `None` if there is nothing to choose.
    pub choice: Option<(Square, SquareSet)>,
}

/// A position and a state for each rule, since making them anew for each game takes too long.
pub struct Replay<State>([(Position, State); Rule::ALL.len()]);

impl<State> Replay<State> {
    pub fn new(state: impl Fn(Rule) -> State) -> Self {
        let slot = |rule| (Position::new(&Game::new(Default::default(), rule)), state(rule));
        Self(Rule::ALL.map(slot))
    }

    /// Calls `begin` on the empty board, and `visit` on each position with a sample, turned by `symmetry`.
    #[inline(always)]
    pub fn game(
        &mut self,
        (record, symmetry): (&TrainingGame, Symmetry),
        begin: impl FnOnce(&mut State, &Position),
        mut visit: impl FnMut(&mut State, &Position, &Sample),
    ) {
        let (position, state) = &mut self.0[record.league.rule as usize];
        position.load(&Game::new(record.league.size, record.league.rule));
        begin(state, position);
        let square = |point| Square::from(symmetry.apply(point, record.league.size));
        let last_stray = record.moves.iter().rposition(|step| step.played != step.best);
        let is_drawn =
            record.moves.iter().rev().find_map(|step| step.score).map(|it| it.0.abs() < WON_SCORE);
        let steps = record.moves.iter().zip(targets(&record.moves));
        for (ply, (step, win_chance)) in steps.enumerate().take(MAX_PLY - 1) {
            // The search settles some positions without asking the model.
            if let Some((win_chance, Score(score))) = win_chance.zip(step.score)
                && position.plain_win().is_none()
                && !position.faces_five()
            {
                visit(
                    state,
                    position,
                    &Sample {
                        win_chance,
                        is_drawn: is_drawn.filter(|_| Some(ply) > last_stray),
                        score,
                        choice: choice(position, step, square(step.best)),
                    },
                );
            }
            position.play(square(step.played));
        }
    }
}

fn choice(position: &Position, step: &Move, best: Square) -> Option<(Square, SquareSet)> {
    let choices =
        position.defences().map_or_else(|| position.candidates(), |(_, defences)| defences);
    let is_lost = step.score?.plies_to_loss().is_some();
    (!is_lost && choices.contains(best)).then_some((best, choices))
}

/// The value's target for each move, by TD(λ): the search's win chance, blended with the next
/// target if the search's move was played.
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
