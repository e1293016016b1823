//! Where to branch off a game, to learn from positions that good play does not reach.

use rand::prelude::*;

use super::data::Move;
use crate::engine::{Engine, Limits, Request};
use crate::game::{Game, Point};
use crate::random::Generator;

/// A move is tried again if the mover's win chance fell by this much before their next turn.
const LEAST_SWING: f64 = 0.15;
/// A detour has up to `DETOUR_MOVES` moves, each drawn from the `DETOUR_CHOICES` best at depth 1.
const DETOUR_MOVES: usize = 3;
const DETOUR_CHOICES: usize = 8;

/// The index of the move after which its player's chances fell most, if they fell far.
pub fn swing(moves: &[Move]) -> Option<usize> {
    let fall = |(index, window): (usize, &[Move])| {
        let (before, after) = (window[0].score?, window[2].score?);
        Some((index, before.win_chance() - after.win_chance()))
    };
    let falls = moves.windows(3).enumerate().filter_map(fall);
    let (index, fall) = falls.max_by(|a, b| a.1.total_cmp(&b.1))?;
    (fall >= LEAST_SWING).then_some(index)
}

/// Plays the best move other than `mistake`, if there is one.
pub fn try_another(game: &mut Game, mistake: Point, engine: &mut Engine, limits: Limits) -> bool {
    let request = Request::play(limits).with_excluded([mistake]);
    engine.search(game, &request, |_| {}).is_ok_and(|report| game.play(report.best_move()).is_ok())
}

/// Plays a few moves of the kind that a search tries and rejects, since most of the positions in a
/// search come after such moves.
pub fn detour(game: &mut Game, engine: &mut Engine, rng: &mut Generator) -> anyhow::Result<()> {
    let request = Request::analyze(Limits::default().with_depth(1), DETOUR_CHOICES);
    for _ in 0..rng.random_range(1..=DETOUR_MOVES) {
        if game.outcome().is_some() {
            break;
        }
        let mut lines = engine.search(game, &request, |_| {})?.lines;
        // The search needs no model to refute a move that overlooks a three or a four.
        lines.retain(|line| line.score.plies_to_loss().is_none_or(|plies| plies > 6));
        let Some(line) = lines.choose(rng) else { break };
        game.play(line.moves[0])?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Score;

    #[test]
    fn the_swing_is_at_the_move_that_cost_its_player_most() {
        let moves = |scores: &[i32]| {
            let point = Point::new(0, 0);
            let step = |&score| Move { played: point, best: point, score: Some(Score(score)) };
            Vec::from_iter(scores.iter().map(step))
        };
        assert_eq!(swing(&moves(&[0, 10, -10, 0, 300, -400, 500])), Some(3));
        assert_eq!(swing(&moves(&[0, 10, -10, 40, -50])), None);
    }
}
