//! The ways to choose a move, and the difficulties made from them.

mod difficulty;
pub(crate) mod reflex;
pub(crate) mod score_table;
mod style;

use rand::prelude::*;

pub use self::difficulty::{Difficulty, UnknownDifficulty};
pub(crate) use self::style::{Style, Weights};
use crate::game::{Game, Point};
use crate::search::Score;

/// Below this strength, some moves are chosen without a search, as `easy` chooses them.
const ALWAYS_SEARCHES: u32 = 40;
/// How often `beginner` looks only at its own rows: when it faces a four, and otherwise.
const OVERLOOKS_FOUR: f64 = 0.2;
const OVERLOOKS_ROWS: f64 = 0.5;

/// How a move is to be found.
pub(crate) enum Method {
    /// It has been found already.
    Play(Point, Score),
    /// By a search among these points.
    Search(Style, Vec<Point>),
}

impl Difficulty {
    /// Decides how to choose among the `allowed` points; `None` if there are none.
    pub(crate) fn method(
        self,
        game: &Game,
        allowed: &[Point],
        rng: &mut impl Rng,
    ) -> Option<Method> {
        let unscored =
            |point: Option<Point>| point.map(|point| Method::Play(point, Score::default()));
        if self == Self::Random {
            return unscored(allowed.choose(rng).copied());
        } else if let Some(&five) = reflex::fives(game, allowed).choose(rng) {
            return Some(Method::Play(five, Score::win_in(1)));
        } else if game.moves().is_empty() {
            return unscored(reflex::first_stone(game, allowed, rng));
        }
        let blocks = reflex::blocks(game, allowed);
        let carelessness = if blocks.is_empty() { OVERLOOKS_ROWS } else { OVERLOOKS_FOUR };
        if self == Self::Beginner && rng.random_bool(carelessness) {
            return unscored(score_table::careless(game, allowed, rng));
        }
        let choices = if blocks.is_empty() { allowed } else { &blocks };
        let style = match self {
            _ if choices.len() <= 1 => return unscored(choices.first().copied()),
            Self::Strength(level) if rng.random_range(0..ALWAYS_SEARCHES) < level.into() => {
                Style::dial(level)
            }
            Self::Random | Self::Beginner | Self::Easy | Self::Strength(_) => {
                return unscored(score_table::good_enough(game, choices, rng));
            }
            Self::Normal => return unscored(score_table::best(game, choices, rng)),
            Self::Hard => Style::HARD,
            Self::Hell => Style::FULL,
        };
        Some(Method::Search(style, choices.to_vec()))
    }
}
