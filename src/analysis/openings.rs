//! Random openings that a search judges level.

use std::iter;

use rand::prelude::*;

use crate::engine::{Engine, Limits, Request, SearchError};
use crate::eval::Model;
use crate::game::{Game, Point, Rule, Size};
use crate::random::Generator;
use crate::strategy::Difficulty;

/// The nodes of a search, and the furthest from zero that it lets a score pass.
pub(crate) type Sieve = (u64, i32);

/// Searches of growing size: most tries fail the cheap one. Saved matches rely on these.
const QUICK_SIEVES: [Sieve; 3] = [(300, 200), (3_000, 120), (30_000, 80)];
/// After this many tries the quick sieves take the next, level or not.
const QUICK_TRIES: usize = 500;

/// What the deep judge lets pass: win chances of 43 to 57%.
const DEEP_MARGIN: i32 = 60;
/// Each sieve before it has this many times fewer nodes, and lets this much more pass.
const DEEP_STEP: (u64, i32) = (5, 20);
const SMALLEST_SIEVE: u64 = 200;
const DEEP_TRIES: usize = 20_000;

/// Makes level openings of three to eight stones, for matches.
///
/// ```
/// use wuzi::analysis::openings::LevelOpenings;
/// use wuzi::{Rule, Size};
///
/// let openings = LevelOpenings::new(Size::square(15)?, Rule::Renju).with_judge_nodes(5_000);
/// let game = openings.draw(1)?;
/// assert!((3..=8).contains(&game.moves().len()));
/// assert_eq!(openings.draw(1)?, game);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LevelOpenings {
    size: Size,
    rule: Rule,
    judge_nodes: Option<u64>,
}

/// Why no level opening was made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LevelOpeningError {
    /// A search failed.
    #[error(transparent)]
    Search(#[from] SearchError),
    /// The judge turned down every try.
    #[error("none of {DEEP_TRIES} random openings was level")]
    NoneLevel,
}

impl LevelOpenings {
    /// The openings of `wuzi match`: quickly judged, and the same for a seed in every release.
    pub fn new(size: Size, rule: Rule) -> Self {
        Self { size, rule, judge_nodes: None }
    }

    /// Takes only what the full search, with this many nodes, gives a win chance of 43 to 57%.
    /// A seed's opening then changes with the engine's strength.
    pub fn with_judge_nodes(self, nodes: u64) -> Self {
        Self { judge_nodes: Some(nodes), ..self }
    }

    /// The opening of this seed.
    pub fn draw(&self, seed: u64) -> Result<Game, LevelOpeningError> {
        let mut rng = Generator::seed_from_u64(seed);
        let mut engine = Engine::new(Difficulty::Hell);
        let Some(nodes) = self.judge_nodes else {
            // By the tables alone, so that a saved match still has its openings under a better network.
            engine.set_model(Model::shipped().with_network(None).into());
            return Ok(roughly_level(&mut engine, self.size, self.rule, &QUICK_SIEVES, &mut rng)?);
        };
        let tries = random_openings(self.size, self.rule, &mut rng).take(DEEP_TRIES);
        first_level(&mut engine, tries, &deep_sieves(nodes))?.ok_or(LevelOpeningError::NoneLevel)
    }
}

/// Ever larger and stricter searches, ending with one of `nodes`.
fn deep_sieves(nodes: u64) -> Vec<Sieve> {
    let coarser = |&(nodes, margin): &Sieve| {
        Some((nodes / DEEP_STEP.0, margin + DEEP_STEP.1))
            .filter(|&(nodes, _)| nodes >= SMALLEST_SIEVE)
    };
    let mut sieves: Vec<Sieve> = iter::successors(Some((nodes, DEEP_MARGIN)), coarser).collect();
    sieves.reverse();
    sieves
}

/// A random opening that passes all the `sieves`, or any if hundreds have failed them.
pub(crate) fn roughly_level(
    engine: &mut Engine,
    size: Size,
    rule: Rule,
    sieves: &[Sieve],
    rng: &mut Generator,
) -> Result<Game, SearchError> {
    let level = first_level(engine, random_openings(size, rule, rng).take(QUICK_TRIES), sieves)?;
    Ok(level.unwrap_or_else(|| random_opening(size, rule, rng)))
}

/// The first of `tries` that passes all the `sieves`.
fn first_level(
    engine: &mut Engine,
    tries: impl Iterator<Item = Game>,
    sieves: &[Sieve],
) -> Result<Option<Game>, SearchError> {
    'tries: for game in tries {
        for &(nodes, margin) in sieves {
            let request = Request::analyze(Limits::default().with_nodes(nodes), 1);
            if engine.search(&game, &request, |_| {})?.score().0.abs() > margin {
                continue 'tries;
            }
        }
        return Ok(Some(game));
    }
    Ok(None)
}

fn random_openings(size: Size, rule: Rule, rng: &mut Generator) -> impl Iterator<Item = Game> {
    iter::repeat_with(move || random_opening(size, rule, rng))
}

fn random_opening(size: Size, rule: Rule, rng: &mut Generator) -> Game {
    scatter(&Game::new(size, rule), rng.random_range(3..=8), rng)
}

/// `game` with `count` more stones, eight at most in all, around one of its own or around any
/// point: many of Gomocup's openings lie near the edge.
pub(crate) fn scatter(game: &Game, count: usize, rng: &mut Generator) -> Game {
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
        let opening = |seed| LevelOpenings::new(Size::default(), Rule::Renju).draw(seed).unwrap();
        assert_eq!(opening(1), opening(1));
        assert_ne!(opening(1), opening(2));
        // The quick judge is often wrong, but right more often.
        let request = Request::analyze(Limits::default().with_nodes(10_000), 1);
        let level = (1..=9).map(opening).filter(|game| {
            let report = Engine::new(Difficulty::Hell).search(game, &request, |_| {}).unwrap();
            (0.25..0.75).contains(&report.score().win_chance())
        });
        assert!(level.count() >= 5);
    }

    #[test]
    fn the_deep_judge_comes_last_after_cheaper_and_laxer_sieves() {
        assert_eq!(deep_sieves(25_000), [(200, 120), (1_000, 100), (5_000, 80), (25_000, 60)]);
        assert_eq!(deep_sieves(1), [(1, 60)]);
    }
}
