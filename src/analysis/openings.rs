//! Random openings that a search judges level.

use rand::prelude::*;

use crate::engine::{Engine, Limits, Request};
use crate::eval::Model;
use crate::game::{Game, Point, Rule, Size};
use crate::random::Generator;
use crate::strategy::Difficulty;

/// Searches of growing size, each with the score it lets pass: most tries fail the cheap one.
const SIEVES: [(u64, i32); 3] = [(300, 200), (3_000, 120), (30_000, 80)];
/// After this many tries the last is taken, level or not.
const MAX_TRIES: usize = 500;

/// A level opening of three to eight stones. The same arguments give the same opening.
pub fn level_opening(size: Size, rule: Rule, seed: u64) -> Vec<Point> {
    let mut rng = Generator::seed_from_u64(seed);
    let mut engine = Engine::new(Difficulty::Hell);
    // By the tables alone, so that a saved match still has its openings under a better network.
    engine.set_model(Model::shipped().with_network(None).into());
    sift(&mut engine, size, rule, &SIEVES, &mut rng).moves().to_vec()
}

/// Draws openings until one passes all the `sieves`.
pub fn sift(
    engine: &mut Engine,
    size: Size,
    rule: Rule,
    sieves: &[(u64, i32)],
    rng: &mut Generator,
) -> Game {
    let empty = Game::new(size, rule);
    let mut draw = || scatter(&empty, rng.random_range(3..=8), rng);
    let mut is_level = |game: &Game| {
        sieves.iter().all(|&(nodes, margin)| {
            let request = Request::analyze(Limits::default().with_nodes(nodes), 1);
            let report = engine.think(game, &request, |_| {});
            report.is_some_and(|report| report.score().0.abs() <= margin)
        })
    };
    (0..MAX_TRIES).map(|_| draw()).find(|game| is_level(game)).unwrap_or_else(draw)
}

/// `game` with `count` more stones, eight at most in all, around one of its own or around any
/// point: many of Gomocup's openings lie near the edge.
pub fn scatter(game: &Game, count: usize, rng: &mut Generator) -> Game {
    let spot = game.moves().choose(rng).copied().or_else(|| game.free_points().choose(rng));
    let radius = rng.random_range(2..=4);
    let is_near = |point: &Point| spot.is_some_and(|spot| point.distance(spot) <= radius);
    let mut around: Vec<Point> = game.free_points().filter(is_near).collect();
    around.shuffle(rng);
    let mut opening = game.clone();
    for &point in around.iter().take(count) {
        // Four stones a side can make neither a row nor a foul.
        opening.play(point).expect("the point is free and the game is not over");
    }
    opening
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_opening_is_level_and_decided_by_its_seed() {
        let opening = |seed| level_opening(Size::default(), Rule::Renju, seed);
        assert_eq!(opening(1), opening(1));
        assert_ne!(opening(1), opening(2));
        let game = Game::from_moves(Size::default(), Rule::Renju, &opening(3)).unwrap();
        let request = Request::analyze(Limits::default().with_nodes(50_000), 1);
        let report = Engine::new(Difficulty::Hell).think(&game, &request, |_| {}).unwrap();
        assert!((0.25..0.75).contains(&report.score().win_chance()));
    }
}
