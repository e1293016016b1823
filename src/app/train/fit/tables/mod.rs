//! Fits the tables.

mod factors;
mod features;

use std::sync::Arc;

use rand::prelude::*;

use self::features::Features;
use super::optimiser::Optimiser;
use super::replay::Replay;
use super::{Job, value_error};
use crate::eval::features::table;
use crate::eval::{LOGIT_SCALE, Model, SCORE_SCALE};
use crate::game::Symmetry;
use crate::random::Generator;

const BATCH: usize = 4096;

/// The result has no network, since the old one corrected other tables.
pub fn fit(start: &Arc<Model>, Job { games, epochs, progress, .. }: Job) -> Model {
    let (mut replay, mut samples) = (Replay::new(|_| ()), Vec::new());
    for game in games {
        let visit =
            |(): &mut (), position: &_, sample: &_| samples.push(Features::new(position, sample));
        replay.game((game, Symmetry::Identity), |(), _| {}, visit);
    }
    let weights = start.tables().iter().enumerate();
    let in_nats = weights.map(|(index, &weight)| f32::from(weight) / scale(index));
    let mut optimiser = Optimiser::new(in_nats.collect(), scale, factors::sharing());

    let steps = epochs * samples.len().div_ceil(BATCH);
    let (mut rng, mut step) = (Generator::seed_from_u64(0), 0);
    for _ in 0..epochs {
        samples.shuffle(&mut rng);
        for batch in samples.chunks(BATCH) {
            for sample in batch {
                learn_value(&mut optimiser, sample);
                learn_policy(&mut optimiser, sample);
            }
            optimiser.step(1.0 - step as f32 / steps as f32);
            step += 1;
            progress(step, steps);
        }
    }
    let rounded = |index| (optimiser.weight(index) * scale(index)).round() as i16;
    Model::from_tables((0..start.tables().len()).map(rounded))
}

/// The integer that stands for one nat at the given index.
fn scale(index: usize) -> f32 {
    (if index % table::END < table::ATTACK { SCORE_SCALE } else { LOGIT_SCALE }) as f32
}

fn learn_value(optimiser: &mut Optimiser<f32>, sample: &Features) {
    let term = |&(index, count): &(u16, u16)| (sample.start + usize::from(index), f32::from(count));
    let terms = || sample.value.iter().map(term);
    let logit = terms().map(|(index, count)| count * optimiser.weight(index)).sum();
    let error = value_error(logit, sample.win_chance);
    terms().for_each(|(index, count)| optimiser.push(index, &error, count));
}

fn learn_policy(optimiser: &mut Optimiser<f32>, sample: &Features) {
    let indices = |features: &[u16; 5]| features.map(|index| sample.start + usize::from(index));
    let odds_of = |features| {
        indices(features).into_iter().map(|index| *optimiser.weight(index)).sum::<f32>().exp()
    };
    let odds: Vec<f32> = sample.moves.iter().map(odds_of).collect();
    let total: f32 = odds.iter().sum();
    for (rank, (features, odds)) in sample.moves.iter().zip(odds).enumerate() {
        let error = odds / total - f32::from(rank == 0);
        indices(features).into_iter().for_each(|index| optimiser.push(index, &error, 1.0));
    }
}
