//! Fits the network, in floats, to what the tables get wrong.

mod factors;
mod head;
mod learner;
mod regions;

use std::sync::Arc;
use std::{iter, thread};

use bytemuck::{Pod, Zeroable};
use rand::prelude::*;

use self::head::Weights;
use self::learner::Learner;
use super::Job;
use super::optimiser::{Optimiser, Weight};
use super::sharing::Sharing;
use crate::app::train::data::TrainingGame;
use crate::eval::Model;
use crate::eval::network::{Network, Row, WIDTH, head as head_rows, one, overflow, rows};
use crate::game::Symmetry;
use crate::random::Generator;

/// The games that make one step.
const BATCH: usize = 96;
/// The rate rises over these steps, while Adam learns the size of the gradients, and then falls to zero.
const WARM_UP_STEPS: f32 = 50.0;

/// The share of the full learning rate that is used when the network has been fitted before.
/// With more, it forgets the games that it no longer sees.
const FINE_TUNING: f32 = 0.12;
/// How much larger the initial weights of a new region layer are, since its inputs are small.
const REGION_SPREAD: f32 = 4.0;

/// A [`Row`] in floats.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Floats([f32; WIDTH]);

impl Weight for Floats {}

impl Floats {
    #[inline(always)]
    fn zip(&self, other: &Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        let mut result = *self;
        result.0.iter_mut().zip(&other.0).for_each(|(a, &b)| *a = combine(*a, b));
        result
    }

    #[inline(always)]
    fn dot(&self, other: &Self) -> f32 {
        let parts = bytemuck::cast::<_, [wide::f32x8; WIDTH / 8]>(self.zip(other, |a, b| a * b));
        parts[1..].iter().fold(parts[0], |sum, part| sum + part).reduce_add()
    }
}

/// Carries on from the network of `start`, or from a random one if it has none.
pub fn fit(start: &Arc<Model>, Job { mut games, epochs, threads, progress }: Job) -> Model {
    let (sharing, mut rng) = (factors::sharing(), Generator::seed_from_u64(0));
    let mut optimiser = Optimiser::new(first_weights(start, &sharing, &mut rng), sharing);
    let mut learners = Vec::from_iter((0..threads).map(|_| Learner::new(start)));

    let pace = if start.network().is_some() { FINE_TUNING } else { 1.0 };
    let steps = epochs * games.len().div_ceil(BATCH);
    let mut step = 0;
    for _ in 0..epochs {
        games.shuffle(&mut rng);
        for batch in games.chunks(BATCH) {
            // Data augmentation: only the tiles change when a game is mirrored.
            let mirrors = iter::repeat_with(|| Symmetry::ALL[rng.random_range(0..4)]);
            let batch = Vec::from_iter(batch.iter().copied().zip(mirrors));
            learn_batch(&mut learners, optimiser.weights(), &batch);
            let frozen = full_rows(optimiser.weights());
            for Learner { pass, .. } in &mut learners {
                frozen.iter().for_each(|&row| pass.gradients.discard(row));
                optimiser.absorb(&mut pass.gradients);
            }
            step += 1;
            let warm_up = (step as f32 / WARM_UP_STEPS).min(1.0);
            optimiser.step(warm_up * (1.0 - step as f32 / steps as f32) * pace);
            progress(step, steps);
        }
    }

    let mut network: Box<Network> = bytemuck::zeroed_box();
    for (index, row) in network.iter_mut().enumerate() {
        *row = in_integers(index, optimiser.weight(index));
    }
    overflow::bound_outputs(&mut network);
    start.with_network(Some(network))
}

/// The outputs' rows that must stop learning, since larger weights could overflow a sum. Scaling
/// them down after the fit would bias the output, whereas now the other weights make up for them.
/// The heads share factors, so a row that is full in one head stops in all.
fn full_rows(weights: &[Floats]) -> Vec<usize> {
    let in_every_head = |row| (rows::HEADS + row..rows::END).step_by(head_rows::END);
    let is_full = |index: usize| overflow::is_full(&in_integers(index, &weights[index]));
    let full = overflow::output_rows().filter(|&row| in_every_head(row).any(is_full));
    full.flat_map(in_every_head).collect()
}

/// Shares the games among the learners, each on a thread.
fn learn_batch(learners: &mut [Learner], weights: &[Floats], batch: &[(&TrainingGame, Symmetry)]) {
    let weights = &Weights::new(weights);
    let shares = batch.chunks(batch.len().div_ceil(learners.len()));
    thread::scope(|scope| {
        for (learner, games) in learners.iter_mut().zip(shares) {
            scope.spawn(move || games.iter().for_each(|&game| learner.learn_game(weights, game)));
        }
    });
}

fn first_weights(start: &Model, sharing: &Sharing, rng: &mut Generator) -> Vec<Floats> {
    let random = random_rows(sharing, rng);
    let Some(network) = start.network() else { return random };
    let mut weights = in_floats(network);
    // A network from before the regions has zeros there, through which no gradient passes.
    for first in (rows::HEADS..rows::END).step_by(head_rows::END) {
        let region = first + head_rows::REGION..first + head_rows::REGIONAL;
        if network[region.clone()].iter().all(|row| *row == Row::zeroed()) {
            region.for_each(|row| weights[row].add_scaled(&random[row], REGION_SPREAD));
        }
    }
    weights
}

fn in_floats(network: &Network) -> Vec<Floats> {
    let row =
        |(index, row): (usize, &Row)| Floats(row.0.map(|weight| f32::from(weight) / scale(index)));
    network.iter().enumerate().map(row).collect()
}

fn in_integers(index: usize, row: &Floats) -> Row {
    Row(row.0.map(|weight| (weight * scale(index)).round() as i16))
}

/// The integer that stands for 1.0 in the given row.
fn scale(row: usize) -> f32 {
    (if row < rows::HEADS { one::SUM } else { one::WEIGHT }) as f32
}

/// Random initial rows. Only the widely shared factors get noise, since training would never remove
/// it from a rare row.
fn random_rows(sharing: &Sharing, rng: &mut Generator) -> Vec<Floats> {
    let mut noise = || Floats(std::array::from_fn(|_| rng.random_range(-1.0..1.0)));
    let factors: Vec<Floats> = (sharing.paces.iter())
        .map(|pace| if pace.decay < factors::RARE_DECAY { noise() } else { Floats::zeroed() })
        .collect();
    let row = |index: usize| {
        let (mut row, spread) = (Floats::zeroed(), if index < rows::HEADS { 0.04 } else { 0.15 });
        for &number in &sharing.factors_of[index] {
            row.add_scaled(&factors[number as usize], spread);
        }
        row
    };
    (0..rows::END).map(row).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::arena::Shard;
    use crate::app::train::fit::losses;
    use crate::app::train::fit::replay::Replay;
    use crate::app::train::self_play::SelfPlay;
    use crate::eval::{Evaluation, Evaluator};
    use crate::processor::Portable;

    fn fresh_games<const N: usize>(nodes: u64) -> [TrainingGame; N] {
        let (model, leagues) =
            (Model::shipped(), &["renju", "freestyle:20"].map(|text| text.parse().unwrap()));
        let self_play = SelfPlay { model, leagues, games: 0, nodes, seed: 1, shard: Shard::WHOLE };
        std::array::from_fn(|number| self_play.play(number as u32).unwrap().swap_remove(0))
    }

    #[test]
    fn the_shipped_uncertainties_cover_about_six_searches_in_seven() {
        let (mut covered, mut searches) = ([0, 0], 0);
        let mut replay = Replay::new(|rule| Evaluator::new(Model::shipped(), rule));
        for game in &fresh_games::<20>(1_000) {
            replay.game(
                (game, Symmetry::Identity),
                Evaluator::reset,
                |evaluator, position, sample| {
                    let Evaluation { value, downside, upside } =
                        evaluator.evaluate(Portable, position);
                    covered[0] += u32::from(sample.score >= value - downside);
                    covered[1] += u32::from(sample.score <= value + upside);
                    searches += 1;
                },
            );
        }
        for count in covered {
            assert!((78..=92).contains(&(100 * count / searches)), "{covered:?} of {searches}");
        }
    }

    #[test]
    fn the_shipped_draw_chance_tells_drawn_games_from_decided_ones() {
        let mut chances = [Vec::new(), Vec::new()];
        let mut replay = Replay::new(|rule| Evaluator::new(Model::shipped(), rule));
        // Few games are drawn, so a smaller sample may hold none.
        for game in &fresh_games::<120>(600) {
            replay.game(
                (game, Symmetry::Identity),
                Evaluator::reset,
                |evaluator, position, sample| {
                    chances[usize::from(sample.is_drawn.unwrap())]
                        .extend(evaluator.draw_chance(position));
                },
            );
        }
        let [decided, drawn] = chances.map(|all| all.iter().sum::<f64>() / all.len() as f64);
        assert!(decided < 0.25 && drawn > decided + 0.25, "{decided} and {drawn}");
    }

    #[test]
    fn an_output_row_that_is_full_in_one_head_stops_in_all() {
        let mut weights = vec![Floats::zeroed(); rows::END];
        let draw_rows =
            [0, 1, 2, 3, 4, 5].map(|set| rows::HEADS + set * head_rows::END + head_rows::DRAW);
        // With all 32 units at their largest, weights of 0.25 just reach 2^31.
        weights[draw_rows[2]] = Floats([0.24; WIDTH]);
        assert!(full_rows(&weights).is_empty());
        weights[draw_rows[2]] = Floats([0.25; WIDTH]);
        assert_eq!(full_rows(&weights), draw_rows);
    }

    /// The engine shares no arithmetic with the trainer, so this also checks the integers' scales.
    #[test]
    fn the_gradients_predict_how_the_engines_loss_changes() {
        // With no weights, the uncertainties and the draw pass no gradient down to the layers that they share.
        let mut rows: Box<Network> =
            Model::shipped().network().unwrap().to_vec().try_into().unwrap();
        for head in rows[rows::HEADS..].chunks_mut(head_rows::END) {
            head[head_rows::UNCERTAINTY..].fill(Row::zeroed());
        }
        let (model, games) =
            (Arc::new(Model::shipped().with_network(Some(rows))), fresh_games::<6>(100));
        let network = model.network().unwrap();
        let mut learners = [Learner::new(&model)];
        let batch = games.each_ref().map(|game| (game, Symmetry::Identity));
        learn_batch(&mut learners, &in_floats(network), &batch);
        let mut gradients = vec![Floats::zeroed(); rows::END];
        learners[0].pass.gradients.drain().for_each(|(index, sum)| gradients[index] = sum);

        use head_rows::*;
        let layers = [HIDDEN, QUERY, DEEP, VALUE, REGION, REGIONAL, UNCERTAINTY];
        let part_of = |index: usize| match index.checked_sub(rows::HEADS) {
            None => usize::from(index >= rows::CODES),
            Some(within) => 1 + layers.partition_point(|&start| start <= within % head_rows::END),
        };
        for (part, step) in [8, 8, 16, 64, 64, 64, 64, 64].into_iter().enumerate() {
            let (mut predicted, mut measured) = (0.0, 0.0);
            for sign in [1, -1] {
                let mut nudged: Box<Network> = network.to_vec().try_into().unwrap();
                for index in (0..rows::END).filter(|&index| part_of(index) == part) {
                    for (weight, gradient) in nudged[index].0.iter_mut().zip(gradients[index].0) {
                        let uphill = step * (i16::from(gradient > 0.0) - i16::from(gradient < 0.0));
                        *weight = weight.saturating_add(sign * uphill);
                        predicted += f64::from(gradient * f32::from(uphill) / scale(index));
                    }
                }
                let losses = losses(&model.with_network(Some(nudged)).into(), &games.each_ref());
                let [value, policy] = losses.map(|all| all.iter().sum::<f64>());
                measured += f64::from(sign) * (value + f64::from(learner::POLICY_WEIGHT) * policy);
            }
            assert!(
                (0.8..1.2).contains(&(measured / predicted)),
                "part {part}: {measured} against {predicted}"
            );
        }
    }
}
