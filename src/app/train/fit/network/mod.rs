//! Fits the network, in floats, to what the tables get wrong.

mod factors;
mod floats;
mod head;
mod learner;
mod regions;
mod start;

use std::sync::Arc;
use std::{iter, thread};

use rand::prelude::*;

use self::floats::Floats;
use self::learner::{Learner, Weights};
use self::start::first_weights;
use super::Job;
use super::optimiser::Optimiser;
use crate::app::train::data::TrainingGame;
use crate::eval::Model;
use crate::eval::network::layout::FEATURE_ROWS;
use crate::eval::network::simd::Row;
use crate::eval::network::{Network, one};
use crate::game::Symmetry;
use crate::random::Generator;

/// The games that make one step.
const BATCH: usize = 256;
/// The rate rises over these steps, while Adam learns the size of the gradients, and then falls to zero.
const WARM_UP_STEPS: f32 = 50.0;

/// A network that has been fitted before gets the full learning rate only from this many positions.
const POSITIONS_FOR_FULL_RATE: f32 = 200e6;

/// Carries on from the network of `start`, or from a random one if it has none.
pub fn fit(
    start: &Arc<Model>,
    Job { mut games, positions, epochs, threads, progress }: Job,
) -> Model {
    let (sharing, mut rng) = (factors::sharing(), Generator::seed_from_u64(0));
    let mut optimiser = Optimiser::new(first_weights(start, &sharing, &mut rng), scale, sharing);
    let mut learners = Vec::from_iter((0..threads).map(|_| Learner::new(start)));

    let pace = if start.network().is_some() { fine_tuning_pace(positions) } else { 1.0 };
    let steps = epochs * games.len().div_ceil(BATCH);
    let mut step = 0;
    for _ in 0..epochs {
        games.shuffle(&mut rng);
        for batch in games.chunks(BATCH) {
            // Data augmentation: only the tiles change when a game is mirrored.
            let mirrors = iter::repeat_with(|| Symmetry::ALL[rng.random_range(0..4)]);
            let batch = Vec::from_iter(batch.iter().copied().zip(mirrors));
            learn_batch(&mut learners, optimiser.weights(), &batch);
            for Learner { pass, .. } in &mut learners {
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
    start.with_network(Some(network))
}

/// The share of the full learning rate for a network that has been fitted before. A high rate makes
/// it forget the games that it no longer sees, and only many new ones make up for that.
fn fine_tuning_pace(positions: usize) -> f32 {
    (positions as f32 / POSITIONS_FOR_FULL_RATE).sqrt().clamp(0.1, 1.0)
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
    (if row < FEATURE_ROWS { one::SUM } else { one::WEIGHT }) as f32
}

#[cfg(test)]
mod tests {
    use bytemuck::Zeroable;

    use super::*;
    use crate::app::arena::Shard;
    use crate::app::train::fit::replay::Replay;
    use crate::app::train::fit::{losses, value_loss};
    use crate::app::train::self_play::SelfPlay;
    use crate::eval::network::layout::{CHANNEL_ROWS, HEAD, HEAD_ROWS, ROWS, features};
    use crate::eval::{Evaluation, Evaluator};
    use crate::processor::Portable;
    use crate::search::Score;

    fn fresh_games<const N: usize>(nodes: u64) -> [TrainingGame; N] {
        let (model, leagues) =
            (Model::shipped(), &["renju", "freestyle:20"].map(|text| text.parse().unwrap()));
        let self_play = SelfPlay { model, leagues, games: 0, nodes, seed: 1, shard: Shard::WHOLE };
        std::array::from_fn(|number| self_play.trunk(number as u32).unwrap().0)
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

    /// The loss that a fit lowers, for a model with no weights for the outputs after the value.
    fn whole_loss(model: &Arc<Model>, games: &[TrainingGame]) -> f64 {
        let [value, policy] =
            losses(model, &Vec::from_iter(games)).map(|all| all.iter().sum::<f64>());
        let mut lookahead = 0.0;
        let mut replay = Replay::new(|rule| Evaluator::new(model.clone(), rule));
        for game in games {
            replay.game(
                (game, Symmetry::Identity),
                Evaluator::reset,
                |evaluator, position, sample| {
                    lookahead +=
                        value_loss(evaluator.value(position), Score(sample.score).win_chance());
                },
            );
        }
        value
            + f64::from(learner::POLICY_WEIGHT) * policy
            + f64::from(learner::LOOKAHEAD_WEIGHT) * lookahead
    }

    /// The engine shares no arithmetic with the trainer, so this also checks the integers' scales.
    #[test]
    fn the_gradients_predict_how_the_engines_loss_changes() {
        // With no weights, the outputs after the value pass no gradient down to the layers that they share.
        let mut rows: Box<Network> =
            Model::shipped().network().unwrap().to_vec().try_into().unwrap();
        for head in rows[FEATURE_ROWS..].chunks_mut(HEAD_ROWS) {
            head[HEAD.downside[0].first_row()..].fill(Row::zeroed());
        }
        let (model, games) =
            (Arc::new(Model::shipped().with_network(Some(rows))), fresh_games::<6>(100));
        let network = model.network().unwrap();
        let mut learners = [Learner::new(&model)];
        let batch = games.each_ref().map(|game| (game, Symmetry::Identity));
        learn_batch(&mut learners, &in_floats(network), &batch);
        let mut gradients = vec![Floats::zeroed(); ROWS];
        learners[0].pass.gradients.drain().for_each(|(index, sum)| gradients[index] = sum);

        let layers = [
            HEAD.pools[0],
            HEAD.query[0][0],
            HEAD.deep[0],
            HEAD.value[0],
            HEAD.region[0],
            HEAD.regional,
            HEAD.downside[0],
        ];
        let part_of = |index: usize| match index.checked_sub(FEATURE_ROWS) {
            None => usize::from(index >= features::CODES * CHANNEL_ROWS),
            Some(within) => {
                1 + layers.partition_point(|layer| layer.first_row() <= within % HEAD_ROWS)
            }
        };
        for (part, step) in [8, 8, 16, 64, 64, 64, 64, 64].into_iter().enumerate() {
            let (mut predicted, mut measured) = (0.0, 0.0);
            for sign in [1, -1] {
                let mut nudged: Box<Network> = network.to_vec().try_into().unwrap();
                for index in (0..ROWS).filter(|&index| part_of(index) == part) {
                    for (weight, gradient) in nudged[index].0.iter_mut().zip(gradients[index].0) {
                        let uphill = step * (i16::from(gradient > 0.0) - i16::from(gradient < 0.0));
                        *weight = weight.saturating_add(sign * uphill);
                        predicted += f64::from(gradient * f32::from(uphill) / scale(index));
                    }
                }
                let nudged = model.with_network(Some(nudged)).into();
                measured += f64::from(sign) * whole_loss(&nudged, &games);
            }
            assert!(
                (0.8..1.2).contains(&(measured / predicted)),
                "part {part}: {measured} against {predicted}"
            );
        }
    }
}
