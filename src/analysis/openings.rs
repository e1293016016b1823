//! Random openings that a search judges level.

use rand::prelude::*;

use crate::engine::{Engine, Limits, Request};
use crate::game::{Game, Point, Rule, Size};
use crate::strategy::Difficulty;

/// Searches of growing size, each with the score it lets pass: most tries fail the cheap one.
const SIEVES: [(u64, i32); 3] = [(300, 200), (3_000, 120), (30_000, 80)];
/// After this many tries the last is taken, level or not.
const MAX_TRIES: usize = 500;

/// A level opening of three to eight stones. The same arguments give the same opening.
pub fn level_opening(size: Size, rule: Rule, seed: u64) -> Vec<Point> {
    let mut rng = SmallRng::seed_from_u64(seed);
    let mut engine = Engine::new(Difficulty::Hell);
    sift(&mut engine, size, rule, &SIEVES, &mut rng).moves().to_vec()
}

/// Draws openings until one passes all the `sieves`.
pub fn sift(
    engine: &mut Engine,
    size: Size,
    rule: Rule,
    sieves: &[(u64, i32)],
    rng: &mut SmallRng,
) -> Game {
    for _ in 0..MAX_TRIES {
        let game = scatter(size, rule, rng);
        let is_level = |&(nodes, margin): &(u64, i32)| {
            let request = Request::analyze(Limits::default().with_nodes(nodes), 1);
            let report = engine.think(&game, &request, |_| {});
            report.is_some_and(|report| report.score().0.abs() <= margin)
        };
        if sieves.iter().all(is_level) {
            return game;
        }
    }
    scatter(size, rule, rng)
}

/// Stones strewn around a random spot, which may be near the edge as in Gomocup's openings.
fn scatter(size: Size, rule: Rule, rng: &mut SmallRng) -> Game {
    let mut game = Game::new(size, rule);
    let spot = size.points().choose(rng).unwrap_or(size.centre());
    let radius = rng.random_range(2..=4);
    let mut around: Vec<Point> =
        size.points().filter(|point| point.distance(spot) <= radius).collect();
    around.shuffle(rng);
    for point in around.into_iter().take(rng.random_range(3..=8)) {
        if game.foul(point).is_none() && game.play(point).is_err() {
            break;
        }
    }
    game
}
