//! Moves that need no thought: the five, the block, the first stone.

use rand::prelude::*;

use crate::game::{Cell, Game, Point};

/// The points of `allowed` that win at once.
pub fn fives(game: &Game, allowed: &[Point]) -> Vec<Point> {
    let side = game.side_to_move();
    let mut fives: Vec<Point> =
        allowed.iter().copied().filter(|&point| game.wins(point, side)).collect();
    // c-gomoku-cli calls a renju five that also makes an overline a foul.
    let clean = |point: &Point| !game.board().makes_overline(*point, side);
    if game.rule().has_fouls(side) && fives.iter().any(clean) {
        fives.retain(clean);
    }
    fives
}

/// The points of `allowed` that leave the opponent the fewest fives; none if no point removes any.
pub fn blocks(game: &Game, allowed: &[Point]) -> Vec<Point> {
    let enemy = !game.side_to_move();
    let threats: Vec<Point> = game.free_points().filter(|&point| game.wins(point, enemy)).collect();
    if !game.rule().fives_can_be_shut() || threats.is_empty() {
        return threats.into_iter().filter(|point| allowed.contains(point)).collect();
    }
    // In caro a stone at the far end also stops a five, and one stone may stop two.
    let mut board = game.board().clone();
    let mut fives_left = |point: Point| {
        board.set(point, Cell::Stone(!enemy));
        let stands = |&&threat: &&Point| {
            threat != point && board.winning_row(threat, enemy, game.rule()).is_some()
        };
        let left = threats.iter().filter(stands).count();
        board.set(point, Cell::Empty);
        left
    };
    let left: Vec<usize> = allowed.iter().map(|&point| fives_left(point)).collect();
    let fewest = left.iter().copied().min().filter(|&fewest| fewest < threats.len());
    (allowed.iter().zip(left))
        .filter(|&(_, left)| Some(left) == fewest)
        .map(|(&point, _)| point)
        .collect()
}

/// The fives if there are any, else the blocks.
#[cfg(any(test, feature = "cli"))]
pub fn forced(game: &Game, allowed: &[Point]) -> Vec<Point> {
    let fives = fives(game, allowed);
    if fives.is_empty() { blocks(game, allowed) } else { fives }
}

/// The move of last resort: a five, else a block, else any point.
#[cfg(feature = "cli")]
pub fn fallback(game: &Game, allowed: &[Point], rng: &mut impl Rng) -> Option<Point> {
    forced(game, allowed).choose(rng).or_else(|| allowed.choose(rng)).copied()
}

/// A point at the centre or beside it, or as near as dead stones allow.
pub fn first_stone(game: &Game, allowed: &[Point], rng: &mut impl Rng) -> Option<Point> {
    let distance = |point: Point| point.distance(game.size().centre()).max(1);
    let nearest = allowed.iter().map(|&point| distance(point)).min()?;
    allowed.iter().copied().filter(|&point| distance(point) == nearest).choose(rng)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::diagram;
    use crate::game::{Rule, Side};

    fn assert_forced(rule: Rule, side: Side, rows: &str) {
        let (game, marks) = diagram(rule, side, rows);
        assert_eq!(forced(&game, &game.legal_points().collect::<Vec<_>>()), marks);
    }

    #[test]
    fn a_five_comes_before_a_block() {
        assert_forced(Rule::Freestyle, Side::Black, "x x x x * \n o o o o .");
        assert_forced(Rule::Freestyle, Side::Black, "x x x . . \n o o o o *");
    }

    #[test]
    fn caro_blocks_at_the_far_end_too() {
        assert_forced(Rule::Caro, Side::White, "o x x x x * *");
        assert_forced(Rule::Caro, Side::White, "o . x x x x * .");
    }

    #[test]
    fn renju_prefers_the_five_without_an_overline() {
        let rows = ". . . . . x
                    . . . . . x
                    * x x x x .
                    . . . . . x
                    . . . . . x
                    . . . . . x";
        assert_forced(Rule::Renju, Side::Black, rows);
    }
}
