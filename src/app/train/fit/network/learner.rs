//! The network's forward and backward passes over a game, computed incrementally as in the engine.
//!
//! A move changes few points. So each version of a point is computed once, accumulates the
//! gradients of all the positions in which it stands, and passes them to its features when it changes.

use std::sync::Arc;

use bytemuck::Zeroable;

use super::floats::{Floats, HeadWeights, Views, dot, map, push_rows, zip};
use super::head::Head;
use super::regions::{self, Regions, Transposed};
use crate::app::train::data::TrainingGame;
use crate::app::train::fit::optimiser::{Gradients, Weight};
use crate::app::train::fit::replay::{Replay, Sample};
use crate::app::train::fit::value_error;
use crate::eval::network::BASE_UNCERTAINTY;
use crate::eval::network::grid::Grid;
use crate::eval::network::inputs::{self, Context, PointFeatures};
use crate::eval::network::layout::{CHANNEL_ROWS, Channels, FEATURE_ROWS, HEAD_ROWS, ROWS};
use crate::eval::{LOGIT_SCALE, Model, SCORE_SCALE, Tables};
use crate::game::Symmetry;
use crate::position::{Position, SQUARES, Square, SquareSet};
use crate::search::Score;

/// The weight of the policy's loss relative to the value's, whose gradients are far smaller.
pub const POLICY_WEIGHT: f32 = 0.1;
/// The same for each uncertainty's.
const UNCERTAINTY_WEIGHT: f32 = 0.1;
/// The same for the draw's.
const DRAW_WEIGHT: f32 = 0.1;
/// The same for the lookahead's. A search's score is far less noisy than the value's target, so it
/// teaches the layers that both share more in each position.
pub const LOOKAHEAD_WEIGHT: f32 = 1.0;
/// The share of searches that an uncertainty is to cover.
const UNCERTAINTY_QUANTILE: f32 = 6.0 / 7.0;
/// The cap on an uncertainty, in logits. Where searches often find a win, the quantile would
/// otherwise be unbounded.
const LARGEST_UNCERTAINTY: f32 = 4.0;
/// To save time, a move whose probability is off by less than this passes on no gradient.
const SMALLEST_ERROR: f32 = 5e-4;

/// The network as it stands during one batch.
pub struct Weights<'a> {
    rows: &'a [Floats],
    /// For each head.
    transposed_regions: Vec<Transposed>,
}

impl<'a> Weights<'a> {
    pub fn new(rows: &'a [Floats]) -> Self {
        let heads = rows[FEATURE_ROWS..].chunks(HEAD_ROWS);
        Self { rows, transposed_regions: heads.map(regions::transposed).collect() }
    }

    fn head(&self, position: &Position) -> (HeadWeights<'a>, &Transposed) {
        let start = inputs::head_start(position);
        let transposed = &self.transposed_regions[(start - FEATURE_ROWS) / HEAD_ROWS];
        (HeadWeights { rows: &self.rows[start..][..HEAD_ROWS], start }, transposed)
    }
}

/// The current version of a point. Each pair is black's view, then white's.
#[derive(Clone, Copy, Zeroable)]
struct Version {
    features: PointFeatures,
    /// The sum of their weights, clipped.
    sums: Views,
    channels: Views,
    /// The policy's gradients for the channels, less the tile's gradients when this version began.
    /// Adding the tile's gradients when it ends then gives the version's total.
    gradients: Views,
}

/// One thread's share of a fit.
pub struct Learner {
    replay: Replay<Tables>,
    pub pass: Pass,
}

pub struct Pass {
    pub gradients: Gradients<Floats>,
    versions: Vec<Version>,
    /// The points that have a version. The channels of the others are zero.
    live: SquareSet,
    grid: Grid,
    tiles: Vec<Views>,
    /// Summed over the game so far.
    tile_gradients: Vec<Views>,
    regions: Regions,
    /// The ply of the last sample.
    ply: usize,
    odds: Vec<(Square, f32)>,
}

impl Learner {
    pub fn new(model: &Arc<Model>) -> Self {
        let pass = Pass {
            gradients: Gradients::new(ROWS),
            versions: bytemuck::zeroed_vec(SQUARES),
            live: SquareSet::default(),
            grid: Grid::default(),
            tiles: Vec::new(),
            tile_gradients: Vec::new(),
            regions: Regions::default(),
            ply: 0,
            odds: Vec::new(),
        };
        Self { replay: Replay::new(|rule| Tables::new(model.clone(), rule)), pass }
    }

    /// Adds the game's gradients to those of the pass.
    pub fn learn_game(&mut self, weights: &Weights, game: (&TrainingGame, Symmetry)) {
        let pass = &mut self.pass;
        (pass.grid, pass.ply) = (Grid::new(game.0.league.size), 0);
        pass.tiles = vec![Views::zeroed(); pass.grid.tiles()];
        pass.tile_gradients = pass.tiles.clone();
        self.replay.game(game, Tables::reset, |tables, position, sample| {
            pass.learn(weights, tables, position, sample)
        });
        pass.live.clone().iter().for_each(|square| pass.end_version(square));
    }
}

impl Pass {
    fn learn(
        &mut self,
        weights: &Weights,
        tables: &mut Tables,
        position: &Position,
        sample: &Sample,
    ) {
        self.catch_up(weights.rows, position);
        let (side, table_value) = (position.side() as usize, tables.value(position));
        let ((weights, transposed), mut pools) = (weights.head(position), Views::zeroed());
        self.tiles.iter().for_each(|tile| pools.add_scaled(tile, 1.0));
        let regional = self.regions.forward(weights, (self.grid, &self.tiles), side);
        let context = Context::new(position, table_value);
        let mut head = Head::new(weights, from_movers_view(pools, side), regional, &context);
        head.learn_outputs(&mut self.gradients, |[correction, down, up, draw, lookahead]| {
            let value = logits(table_value) + correction;
            let rise = logits(sample.score) - value;
            let searched = Score(sample.score).win_chance() as f32;
            let lookahead_error = LOOKAHEAD_WEIGHT * value_error(value + lookahead, searched);
            [
                value_error(value, sample.win_chance) + lookahead_error,
                uncertainty_error(down, -rise),
                uncertainty_error(up, rise),
                sample.is_drawn.map_or(0.0, |it| DRAW_WEIGHT * value_error(draw, it.into())),
                lookahead_error,
            ]
        });
        if let Some(choice) = &sample.choice {
            let query = from_movers_view(head.query(), side);
            let gradients = self.learn_policy(&query, tables.policy(position), choice);
            head.push_query(&mut self.gradients, &from_movers_view(gradients, side));
        }
        let (for_pools, for_regional) = head.finish(&mut self.gradients);
        let for_pools = from_movers_view(for_pools, side);
        self.tile_gradients.iter_mut().for_each(|tile| tile.add_scaled(&for_pools, 1.0));
        self.regions.backward(
            (weights, transposed),
            &for_regional,
            &mut self.gradients,
            |tiles, views| {
                let views = from_movers_view(views, side);
                tiles.iter().for_each(|&tile| self.tile_gradients[tile].add_scaled(&views, 1.0));
            },
        );
    }

    /// Returns the gradients for the query.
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
                + dot(channels.as_flattened(), query.as_flattened());
            let odds = logit.clamp(-60.0, 60.0).exp();
            total += odds;
            self.odds.push((square, odds));
        }
        let mut gradients = Views::zeroed();
        for &(square, odds) in &self.odds {
            let error = odds / total - f32::from(square == *best);
            if error.abs() > SMALLEST_ERROR {
                let version = &mut self.versions[square.index()];
                gradients.add_scaled(&version.channels, POLICY_WEIGHT * error);
                version.gradients.add_scaled(query, POLICY_WEIGHT * error);
            }
        }
        gradients
    }

    fn catch_up(&mut self, weights: &[Floats], position: &Position) {
        for ply in self.ply + 1..=position.ply() {
            self.end_version(position.move_at(ply));
        }
        let features_of = inputs::points(position);
        for square in inputs::changed_since(position, self.ply).iter() {
            self.end_version(square);
            self.begin_version(weights, square, features_of(square, &position.neighbours(square)));
        }
        self.ply = position.ply();
    }

    fn begin_version(&mut self, rows: &[Floats], square: Square, features: PointFeatures) {
        let (version, tile) = (&mut self.versions[square.index()], self.grid.tile_of(square));
        let weights: &[Channels<Floats>] = rows.as_chunks().0;
        for view in 0..2 {
            let mut sum = Channels::<Floats>::zeroed();
            for pair in features {
                sum.add_scaled(&weights[usize::from(pair[view])], 1.0);
            }
            version.sums[view] = map(sum, |sum| sum.clamp(0.0, 1.0));
        }
        version.features = features;
        version.channels = map(version.sums, |sum| sum * sum);
        version.gradients = map(self.tile_gradients[tile], |gradient| -gradient);
        self.tiles[tile].add_scaled(&version.channels, 1.0);
        self.live.insert(square);
    }

    fn end_version(&mut self, square: Square) {
        if !self.live.contains(square) {
            return;
        }
        self.live.remove(square);
        let (version, tile) = (&mut self.versions[square.index()], self.grid.tile_of(square));
        self.tiles[tile].add_scaled(&version.channels, -1.0);
        version.channels = Views::zeroed();
        let gradients = zip(version.gradients, &self.tile_gradients[tile], |a, b| a + b);
        let through_square = |gradient, sum| if sum < 1.0 { 2.0 * sum * gradient } else { 0.0 };
        for (view, gradients) in zip(gradients, &version.sums, through_square).iter().enumerate() {
            for pair in version.features {
                push_rows(
                    &mut self.gradients,
                    usize::from(pair[view]) * CHANNEL_ROWS,
                    gradients,
                    1.0,
                );
            }
        }
    }
}

fn logits(score: i32) -> f32 {
    score as f32 / SCORE_SCALE as f32
}

/// The gradient of the pinball loss, which is least where the output is the quantile of `change`.
fn uncertainty_error(output: f32, change: f32) -> f32 {
    let is_enough = logits(BASE_UNCERTAINTY) + output > change.min(LARGEST_UNCERTAINTY);
    UNCERTAINTY_WEIGHT * (f32::from(is_enough) - UNCERTAINTY_QUANTILE)
}

/// Turns the mover's and the opponent's into black's and white's, or back.
fn from_movers_view([first, second]: Views, side: usize) -> Views {
    if side == 0 { [first, second] } else { [second, first] }
}
