//! The classic one-ply evaluation: a point scores the sum of the five-cell windows through it.

use std::cmp::Reverse;

use rand::prelude::*;

use crate::game::{Cell, DIRECTIONS, Direction, Game, Point};

/// A window's worth by the number of our stones in it, when it holds no enemy.
const ATTACK: [u32; 5] = [7, 35, 800, 15_000, 800_000];
/// A window's worth by the number of enemy stones in it, when it holds none of ours.
const DEFENCE: [u32; 5] = [7, 15, 400, 2_500, 100_000];
/// The same for a player who notices the enemy's stones, but not their rows.
const NO_DEFENCE: [u32; 5] = [7, 15, 15, 15, 15];

/// The best point, ties drawn at random.
pub fn best(game: &Game, allowed: &[Point], rng: &mut impl Rng) -> Option<Point> {
    ranked(game, allowed.to_vec(), DEFENCE, rng).first().map(|&(point, _)| point)
}

/// A random point near the stones that is in the best quarter, and scores at least 60% of the best.
pub fn good_enough(game: &Game, allowed: &[Point], rng: &mut impl Rng) -> Option<Point> {
    one_of_the_best(game, allowed, DEFENCE, rng)
}

/// As [`good_enough`], but blind to the opponent's threats.
pub fn careless(game: &Game, allowed: &[Point], rng: &mut impl Rng) -> Option<Point> {
    one_of_the_best(game, allowed, NO_DEFENCE, rng)
}

fn one_of_the_best(
    game: &Game,
    allowed: &[Point],
    defence: [u32; 5],
    rng: &mut impl Rng,
) -> Option<Point> {
    let is_near = |point: &Point| game.moves().iter().any(|stone| stone.distance(*point) <= 2);
    let near: Vec<Point> = allowed.iter().copied().filter(is_near).collect();
    let ranked = ranked(game, if near.is_empty() { allowed.to_vec() } else { near }, defence, rng);
    let &(_, top) = ranked.first()?;
    let quarter = &ranked[..ranked.len().div_ceil(4)];
    let close = quarter.iter().filter(|&&(_, score)| score * 10 >= top * 6);
    close.choose(rng).map(|&(point, _)| point)
}

fn ranked(
    game: &Game,
    mut points: Vec<Point>,
    defence: [u32; 5],
    rng: &mut impl Rng,
) -> Vec<(Point, u32)> {
    points.shuffle(rng);
    let mut scored: Vec<_> =
        points.into_iter().map(|point| (point, score(game, point, defence))).collect();
    scored.sort_by_key(|&(_, score)| Reverse(score));
    scored
}

fn score(game: &Game, point: Point, defence: [u32; 5]) -> u32 {
    let windows =
        DIRECTIONS.into_iter().flat_map(|direction| (-4..=0).map(move |start| (direction, start)));
    let worth = |(direction, start)| match stones_in_window(game, point, direction, start)? {
        (own, 0) => Some(ATTACK[own]),
        (0, enemy) => Some(defence[enemy]),
        _ => None,
    };
    windows.filter_map(worth).sum()
}

/// The mover's stones and the opponent's. `None` if the window holds a wall or leaves the board.
fn stones_in_window(
    game: &Game,
    point: Point,
    direction: Direction,
    start: i32,
) -> Option<(usize, usize)> {
    let (mut own, mut enemy) = (0, 0);
    for steps in start..start + 5 {
        match game.at(game.size().step(point, direction, steps)?) {
            Cell::Empty => {}
            Cell::Stone(side) if side == game.side_to_move() => own += 1,
            Cell::Stone(_) => enemy += 1,
            Cell::Wall => return None,
        }
    }
    Some((own, enemy))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::game::testing::{diagram, game_after, points};
    use crate::game::{Rule, Side};
    use crate::random::Generator;

    #[test]
    fn a_point_scores_the_sum_of_its_windows() {
        assert_eq!(score(&game_after(Rule::Freestyle, ""), Point::new(7, 7), DEFENCE), 20 * 7);
        let (game, marks) = diagram(Rule::Freestyle, Side::Black, "x x . * . o . #");
        // Across: two of ours, mixed, one of theirs, and a dead stone. One window in each other
        // direction, but for the diagonal that leaves the board.
        assert_eq!(score(&game, marks[0], DEFENCE), 800 + 15 + 7 + 7);
    }

    #[test]
    fn ties_are_drawn_at_random() {
        let game = game_after(Rule::Freestyle, "h8 a1 i8 a15 j8");
        let allowed: Vec<Point> = game.legal_points().collect();
        let mut rng = Generator::seed_from_u64(1);
        let seen: BTreeSet<Point> =
            (0..30).filter_map(|_| best(&game, &allowed, &mut rng)).collect();
        assert_eq!(Vec::from_iter(seen), points("g8 k8"));
    }

    #[test]
    fn good_enough_varies_but_stays_near_the_stones_and_the_best_score() {
        let game = game_after(Rule::Freestyle, "h8 i9 h9");
        let allowed: Vec<Point> = game.legal_points().collect();
        let top = allowed.iter().map(|&point| score(&game, point, DEFENCE)).max().unwrap();
        let mut rng = Generator::seed_from_u64(1);
        let seen: BTreeSet<Point> =
            (0..60).filter_map(|_| good_enough(&game, &allowed, &mut rng)).collect();
        assert!(seen.len() > 2);
        for point in seen {
            assert!(game.moves().iter().any(|stone| stone.distance(point) <= 2));
            assert!(score(&game, point, DEFENCE) * 10 >= top * 6);
        }
    }
}
