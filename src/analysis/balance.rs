//! The move, or the move for each side, after which the score is nearest to a target.

use super::decision::{DecisionError, Judge, Skill};
use crate::engine::{Engine, Request, SearchError};
use crate::game::{Game, Point};
use crate::random::Generator;

/// How many moves, and how many replies to each, are kept from the quick ranking for deeper
/// searches.
const MOVES: usize = 8;
const REPLIES: usize = 2;

/// One move, or two if `is_pair` and the game allows. `target` is a score for the side to move.
pub fn balance(
    engine: &mut Engine,
    game: &Game,
    (is_pair, target): (bool, i32),
    request: &Request,
    rng: &mut Generator,
) -> Result<Vec<Point>, DecisionError> {
    let mut judge = Judge::new(engine, request, Skill::FULL, rng);
    let moves = judge.with_share(3, |judge| nearest(judge, game, target, MOVES))?;
    let mut candidates = Vec::from_iter(moves.iter().map(|&point| vec![point]));
    if is_pair {
        let pairs = judge.with_share(2, |judge| with_replies(judge, game, &moves, target))?;
        candidates = if pairs.is_empty() { candidates } else { pairs };
    }
    let (line, _) = judge.successive_halving(candidates, |judge, line| {
        let Some(reached) = unfinished_after(game, line) else { return Ok(i32::MAX) };
        let sign = if reached.side_to_move() == game.side_to_move() { 1 } else { -1 };
        Ok((sign * judge.best(&reached)?.score).saturating_sub(target).saturating_abs())
    })?;
    Ok(line)
}

/// The `count` moves whose scores are nearest to `target`.
fn nearest(
    judge: &mut Judge,
    game: &Game,
    target: i32,
    count: usize,
) -> Result<Vec<Point>, SearchError> {
    let points = judge.request.choices(game)?;
    let mut ranked = judge.rank(game, &points, points.len())?;
    ranked.sort_by_key(|ranked| ranked.score.abs_diff(target));
    Ok(ranked.iter().take(count).map(|ranked| ranked.point).collect())
}

fn with_replies(
    judge: &mut Judge,
    game: &Game,
    moves: &[Point],
    target: i32,
) -> Result<Vec<Vec<Point>>, SearchError> {
    let mut pairs = Vec::new();
    for (&first, left) in moves.iter().zip((1..=moves.len()).rev()) {
        let Some(reached) = unfinished_after(game, &[first]) else { continue };
        let replies =
            |judge: &mut Judge| nearest(judge, &reached, target.saturating_neg(), REPLIES);
        pairs.extend(judge.with_share(left, replies)?.into_iter().map(|reply| vec![first, reply]));
        if judge.is_spent() {
            break;
        }
    }
    Ok(pairs)
}

/// The position after `line`, unless that ends the game.
fn unfinished_after(game: &Game, line: &[Point]) -> Option<Game> {
    let mut game = game.clone();
    line.iter().try_for_each(|&point| game.play(point)).ok()?;
    game.outcome().is_none().then_some(game)
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::engine::Limits;
    use crate::game::Rule;
    use crate::game::testing::game_after;
    use crate::strategy::Difficulty;

    /// The mover's score after balancing the position after `moves`.
    fn balanced_score(moves: &str, goal @ (is_pair, _): (bool, i32)) -> i32 {
        let (game, mut engine) = (game_after(Rule::Standard, moves), Engine::new(Difficulty::Hell));
        let request = Request::analyze(Limits::default().with_nodes(50_000), 1);
        let rng = &mut Generator::seed_from_u64(0);
        let line = balance(&mut engine, &game, goal, &request, rng).unwrap();
        assert_eq!(line.len(), 1 + usize::from(is_pair));
        let reached = unfinished_after(&game, &line).unwrap();
        let score = engine.search(&reached, &request, |_| {}).unwrap().score().0;
        if is_pair { score } else { -score }
    }

    #[test]
    fn the_score_after_the_moves_is_near_the_target() {
        // A deeper search overturns some of the quick ones, so take the median of three positions.
        let scores = [(false, -200), (false, 0), (true, 0), (true, 200)].map(|goal| {
            let mut scores = ["h8 h9", "h8 i9", "h8 j8"].map(|moves| balanced_score(moves, goal));
            scores.sort();
            scores[1]
        });
        // A deeper search magnifies a lead, so only the level targets can be met closely.
        let [worse, level, level_pair, better] = scores;
        assert!(level.abs().max(level_pair.abs()) < 200, "{scores:?}");
        assert!(worse < -100 && better > 100, "{scores:?}");
    }
}
