//! Fits the network, in floats, to what the tables get wrong.

mod factors;
mod head;
mod learner;

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use rand::prelude::*;

use self::learner::Learner;
use super::Course;
use super::lessons::Classroom;
use super::optimiser::{Optimiser, Weight};
use super::sharing::Sharing;
use crate::eval::network::{Network, Row, WIDTH, one, rows};
use crate::eval::{Model, Tables};
use crate::random::Generator;

/// The games that make one step.
const BATCH: usize = 96;
/// The rate rises over these steps, while Adam learns the size of the slopes, and then falls to zero.
const WARM_UP_STEPS: f32 = 50.0;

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
pub fn fit(start: &Arc<Model>, Course { mut games, epochs, progress }: Course) -> Model {
    let (sharing, mut rng) = (factors::sharing(), Generator::seed_from_u64(0));
    let weights = start.network().map_or_else(|| random_rows(&sharing, &mut rng), in_floats);
    let mut learner = Learner::new(Optimiser::new(weights, sharing));
    let mut classroom = Classroom::new(|rule| Tables::new(start.clone(), rule));

    let steps = epochs * games.len().div_ceil(BATCH);
    let mut step = 0;
    for _ in 0..epochs {
        games.shuffle(&mut rng);
        for batch in games.chunks(BATCH) {
            batch.iter().for_each(|game| learner.learn_game(&mut classroom, game));
            step += 1;
            let warm_up = (step as f32 / WARM_UP_STEPS).min(1.0);
            learner.optimiser.step(warm_up * (1.0 - step as f32 / steps as f32));
            progress(step, steps);
        }
    }

    let mut network: Box<Network> = bytemuck::zeroed_box();
    for (index, row) in network.iter_mut().enumerate() {
        row.0 =
            learner.optimiser.weight(index).0.map(|weight| (weight * scale(index)).round() as i16);
    }
    start.with_network(Some(network))
}

fn in_floats(network: &Network) -> Vec<Floats> {
    let row =
        |(index, row): (usize, &Row)| Floats(row.0.map(|weight| f32::from(weight) / scale(index)));
    network.iter().enumerate().map(row).collect()
}

/// What the network stores for one, in the given row.
fn scale(row: usize) -> f32 {
    (if row < rows::HEADS { one::SUM } else { one::WEIGHT }) as f32
}

/// Only the widely shared factors are random, or a rare row would keep its noise for good.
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
    use crate::app::train::self_play::SelfPlay;
    use crate::eval::network::head as head_rows;

    /// The engine shares no arithmetic with the trainer, so this also checks the integers' scales.
    #[test]
    fn the_slopes_predict_how_the_engines_loss_changes() {
        let (model, leagues) =
            (Model::shipped(), ["renju", "freestyle:20"].map(|text| text.parse().unwrap()));
        let self_play = SelfPlay {
            model: model.clone(),
            leagues: &leagues,
            games: 0,
            nodes: 100,
            seed: 1,
            shard: Shard::WHOLE,
        };
        let games = [0, 1, 2, 3, 4, 5].map(|number| self_play.play(number).unwrap());
        let network = model.network().unwrap();
        let mut learner = Learner::new(Optimiser::new(in_floats(network), factors::sharing()));
        let mut classroom = Classroom::new(|rule| Tables::new(model.clone(), rule));
        games.iter().for_each(|game| learner.learn_game(&mut classroom, game));

        let layers = [head_rows::HIDDEN, head_rows::QUERY, head_rows::DEEP, head_rows::VALUE];
        let part_of = |index: usize| match index.checked_sub(rows::HEADS) {
            None => usize::from(index >= rows::CODES),
            Some(within) => 1 + layers.partition_point(|&start| start <= within % head_rows::END),
        };
        for (part, step) in [8, 8, 16, 64, 64, 64].into_iter().enumerate() {
            let (mut predicted, mut measured) = (0.0, 0.0);
            for sign in [1, -1] {
                let mut nudged: Box<Network> = network.to_vec().try_into().unwrap();
                for index in (0..rows::END).filter(|&index| part_of(index) == part) {
                    for (weight, slope) in
                        nudged[index].0.iter_mut().zip(learner.optimiser.gradient(index).0)
                    {
                        let uphill = step * (i16::from(slope > 0.0) - i16::from(slope < 0.0));
                        *weight = weight.saturating_add(sign * uphill);
                        predicted += f64::from(slope * f32::from(uphill) / scale(index));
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
