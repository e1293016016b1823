//! The network's passes over a game, as incremental as the engine's.
//!
//! A move changes few points. So each version of a point is computed once, gathers the slopes of
//! all the positions that it lasts for, and hands them to its rows when it ends.

use bytemuck::Zeroable;

use super::Floats;
use super::head::{Head, Views};
use crate::app::train::data::TrainingGame;
use crate::app::train::fit::lessons::{Classroom, Lesson};
use crate::app::train::fit::optimiser::{Optimiser, Weight};
use crate::app::train::fit::value_error;
use crate::eval::network::inputs::{self, PointRows};
use crate::eval::{LOGIT_SCALE, SCORE_SCALE, Tables};
use crate::position::{Position, SQUARES, Square, SquareSet};

/// How much the policy's loss counts beside the value's, whose slopes are far fainter.
pub const POLICY_WEIGHT: f32 = 0.1;
/// A move whose chance is off by less than this is not worth the time of passing its slope on.
const SMALLEST_ERROR: f32 = 5e-4;

/// The current version of a point. Each pair is black's view, then white's.
#[derive(Clone, Copy, Zeroable)]
struct Version {
    rows: PointRows,
    /// The sum of the rows, clipped.
    sums: Views,
    channels: Views,
    /// The policy's slopes for the channels, less [`Learner::pool_slopes`] as they stood at first.
    slopes: Views,
}

pub struct Learner {
    pub optimiser: Optimiser<Floats>,
    versions: Vec<Version>,
    /// The points that have a version. The channels of the others are zero.
    live: SquareSet,
    pools: Views,
    /// Summed over the game so far.
    pool_slopes: Views,
    /// The ply of the last lesson.
    ply: usize,
    odds: Vec<(Square, f32)>,
}

impl Learner {
    pub fn new(optimiser: Optimiser<Floats>) -> Self {
        Self {
            optimiser,
            versions: bytemuck::zeroed_vec(SQUARES),
            live: SquareSet::default(),
            pools: Views::zeroed(),
            pool_slopes: Views::zeroed(),
            ply: 0,
            odds: Vec::new(),
        }
    }

    /// Pushes the game's slopes to the optimiser.
    pub fn learn_game(&mut self, classroom: &mut Classroom<Tables>, game: &TrainingGame) {
        classroom.replay(game, Tables::reset, |tables, position, lesson| {
            self.learn(tables, position, lesson)
        });
        for square in self.live.clone().iter() {
            self.end_version(square);
        }
        (self.pools, self.pool_slopes, self.ply) = (Views::zeroed(), Views::zeroed(), 0);
    }

    fn learn(&mut self, tables: &mut Tables, position: &Position, lesson: &Lesson) {
        self.catch_up(position);
        let (side, table_value) = (position.side() as usize, tables.value(position));
        let mut head = Head::new(
            &mut self.optimiser,
            inputs::head_start(position),
            [&self.pools[side], &self.pools[1 - side]],
            inputs::context(position, table_value),
        );
        head.learn_value(&mut self.optimiser, |correction| {
            value_error(table_value as f32 / SCORE_SCALE as f32 + correction, lesson.win_chance)
        });
        if let Some(choice) = &lesson.choice {
            let query = from_movers_view(head.query(&mut self.optimiser), side);
            let slopes = self.learn_policy(&query, tables.policy(position), choice);
            head.push_query(&mut self.optimiser, &from_movers_view(slopes, side));
        }
        let slopes = from_movers_view(head.finish(&mut self.optimiser), side);
        add_scaled(&mut self.pool_slopes, &slopes, 1.0);
    }

    /// Returns the slopes for the query.
    fn learn_policy(
        &mut self,
        query: &Views,
        table_logit: impl Fn(Square) -> i32,
        (best, choices): &(Square, SquareSet),
    ) -> Views {
        self.odds.clear();
        let mut total = 0.0;
        for square in choices.iter() {
            let channels = &self.versions[square.index()].channels;
            let logit = table_logit(square) as f32 / LOGIT_SCALE as f32
                + channels[0].dot(&query[0])
                + channels[1].dot(&query[1]);
            let odds = logit.clamp(-60.0, 60.0).exp();
            total += odds;
            self.odds.push((square, odds));
        }
        let mut slopes = Views::zeroed();
        for &(square, odds) in &self.odds {
            let error = odds / total - f32::from(square == *best);
            if error.abs() > SMALLEST_ERROR {
                let version = &mut self.versions[square.index()];
                add_scaled(&mut slopes, &version.channels, POLICY_WEIGHT * error);
                add_scaled(&mut version.slopes, query, POLICY_WEIGHT * error);
            }
        }
        slopes
    }

    fn catch_up(&mut self, position: &Position) {
        for ply in self.ply + 1..=position.ply() {
            self.end_version(position.move_at(ply));
        }
        let rows_of = inputs::points(position);
        for square in inputs::changed_since(position, self.ply).iter() {
            self.end_version(square);
            self.begin_version(square, rows_of(square));
        }
        self.ply = position.ply();
    }

    fn begin_version(&mut self, square: Square, rows: PointRows) {
        let version = &mut self.versions[square.index()];
        for (view, rows) in rows.into_iter().enumerate() {
            let mut sum = Floats::zeroed();
            for row in rows {
                sum.add_scaled(self.optimiser.weight(row.into()), 1.0);
            }
            version.sums[view] = Floats(sum.0.map(|sum| sum.clamp(0.0, 1.0)));
            version.channels[view] = Floats(version.sums[view].0.map(|sum| sum * sum));
            version.slopes[view] = Floats(self.pool_slopes[view].0.map(|slope| -slope));
        }
        version.rows = rows;
        add_scaled(&mut self.pools, &version.channels, 1.0);
        self.live.insert(square);
    }

    fn end_version(&mut self, square: Square) {
        if !self.live.contains(square) {
            return;
        }
        self.live.remove(square);
        let version = &mut self.versions[square.index()];
        add_scaled(
            &mut self.pools,
            &std::mem::replace(&mut version.channels, Views::zeroed()),
            -1.0,
        );
        for (view, rows) in version.rows.into_iter().enumerate() {
            let slopes = version.slopes[view].zip(&self.pool_slopes[view], |a, b| a + b);
            let through_square = |slope, sum| if sum < 1.0 { 2.0 * sum * slope } else { 0.0 };
            let slopes = slopes.zip(&version.sums[view], through_square);
            for row in rows {
                self.optimiser.push(row.into(), &slopes, 1.0);
            }
        }
    }
}

/// Turns the mover's and the opponent's into black's and white's, or back.
fn from_movers_view([first, second]: Views, side: usize) -> Views {
    if side == 0 { [first, second] } else { [second, first] }
}

#[inline(always)]
fn add_scaled(sums: &mut Views, terms: &Views, scale: f32) {
    sums[0].add_scaled(&terms[0], scale);
    sums[1].add_scaled(&terms[1], scale);
}
