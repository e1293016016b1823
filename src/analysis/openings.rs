//! Random openings that a search judges level.

use std::iter;

use rand::prelude::*;

use crate::engine::{Engine, Limits, Request, SearchError};
use crate::game::{Game, Point, Rule, Size};
use crate::random::Generator;
use crate::strategy::Difficulty;

/// A search's node limit, and the largest score for either side that passes as level.
pub(crate) type Filter = (u64, i32);

/// The last search of an opening must give a win chance of 43 to 57%.
const MARGIN: i32 = 60;
/// Cheaper searches reject most openings first. Each has a fifth of the next one's nodes, and a
/// margin that is 20 wider.
const FILTER_STEP: (u64, i32) = (5, 20);
const FEWEST_NODES: u64 = 200;
const MAX_TRIES: usize = 20_000;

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
    judge_nodes: u64,
}

/// Why no level opening was made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LevelOpeningError {
    /// A search failed.
    #[error(transparent)]
    Search(#[from] SearchError),
    /// The judge turned down every try.
    #[error("none of {MAX_TRIES} random openings was level")]
    NoneLevel,
}

impl LevelOpenings {
    /// The nodes of the search that judges an opening, unless they are changed.
    pub const JUDGE_NODES: u64 = 100_000;

    /// The openings of `wuzi match`: the search gives each a win chance of 43 to 57%.
    pub fn new(size: Size, rule: Rule) -> Self {
        Self { size, rule, judge_nodes: Self::JUDGE_NODES }
    }

    /// Judges with this many nodes: fewer are quicker, and more are surer.
    pub fn with_judge_nodes(self, judge_nodes: u64) -> Self {
        Self { judge_nodes, ..self }
    }

    /// The opening of this seed. Another version of the engine may give another.
    pub fn draw(&self, seed: u64) -> Result<Game, LevelOpeningError> {
        let mut rng = Generator::seed_from_u64(seed);
        let tries = random_openings(self.size, self.rule, &mut rng).take(MAX_TRIES);
        first_level(&mut Engine::new(Difficulty::Hell), tries, &filters(self.judge_nodes))?
            .ok_or(LevelOpeningError::NoneLevel)
    }
}

/// Ever larger and stricter searches, ending with one of `nodes`.
fn filters(nodes: u64) -> Vec<Filter> {
    let cheaper = |&(nodes, margin): &Filter| {
        Some((nodes / FILTER_STEP.0, margin + FILTER_STEP.1)).filter(|it| it.0 >= FEWEST_NODES)
    };
    let mut filters = Vec::from_iter(iter::successors(Some((nodes, MARGIN)), cheaper));
    filters.reverse();
    filters
}

/// A random opening that passes all the `filters`, or any if 500 have failed them.
#[cfg(any(test, feature = "train"))]
pub(crate) fn roughly_level(
    engine: &mut Engine,
    size: Size,
    rule: Rule,
    filters: &[Filter],
    rng: &mut Generator,
) -> Result<Game, SearchError> {
    let level = first_level(engine, random_openings(size, rule, rng).take(500), filters)?;
    Ok(level.unwrap_or_else(|| random_opening(size, rule, rng)))
}

/// The first of `tries` that passes all the `filters`.
fn first_level(
    engine: &mut Engine,
    tries: impl Iterator<Item = Game>,
    filters: &[Filter],
) -> Result<Option<Game>, SearchError> {
    'tries: for game in tries {
        for &(nodes, margin) in filters {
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
    fn openings_are_decided_by_their_seeds_and_stay_level_on_a_deeper_look() {
        let openings = LevelOpenings::new(Size::default(), Rule::Renju).with_judge_nodes(20_000);
        let games = Vec::from_iter((1..=6).map(|seed| openings.draw(seed).unwrap()));
        assert!(games[0] == openings.draw(1).unwrap() && games[0] != games[1]);
        let request = Request::analyze(Limits::default().with_nodes(80_000), 1);
        for game in games {
            let report = Engine::new(Difficulty::Hell).search(&game, &request, |_| {}).unwrap();
            assert!((0.25..0.75).contains(&report.score().win_chance()), "{:?}", game.moves());
        }
    }
}
