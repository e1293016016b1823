//! Fits the values by logistic regression, and the policy by softmax, to self-play games.

mod optimiser;
mod samples;
mod sharing;

use std::fmt;

use anyhow::ensure;
use indicatif::ProgressBar;
use rand::prelude::*;

use self::optimiser::Optimiser;
use self::samples::{Sample, samples};
use super::data::TrainingGame;
use crate::eval::features::table;
use crate::eval::{LOGIT_SCALE, Model};
use crate::search::SCORE_SCALE;

const BATCH: usize = 4096;
/// One game in this many is held out, to measure the fit on positions it has not seen.
const HOLD_OUT_EVERY: usize = 20;
/// A position sums about a hundred values but a move only five logits, so values take smaller steps.
const VALUE_RATE: f32 = 0.002;
const POLICY_RATE: f32 = 0.01;

/// Mean cross-entropies, in nats.
#[derive(Clone, Copy, Debug, Default)]
pub struct Loss {
    pub value: f64,
    pub policy: f64,
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "value {:.5}, policy {:.4}", self.value, self.policy)
    }
}

pub struct Fitted {
    pub model: Model,
    pub positions: usize,
    /// On the held-out games.
    pub loss_before: Loss,
    pub loss_after: Loss,
}

pub fn fit(
    start: &Model,
    games: &[TrainingGame],
    epochs: usize,
    progress: &ProgressBar,
) -> anyhow::Result<Fitted> {
    let (mut training, mut held_out) = (Vec::new(), Vec::new());
    for (index, game) in games.iter().enumerate() {
        // Leagues come in turn, so a plain count would hold out only some of them.
        let is_held_out =
            crate::position::scramble(index as u64).is_multiple_of(HOLD_OUT_EVERY as u64);
        if is_held_out { &mut held_out } else { &mut training }.extend(samples(game));
    }
    ensure!(
        !training.is_empty() && !held_out.is_empty(),
        "{} games are too few to fit",
        games.len()
    );

    let in_nats =
        start.all_weights().enumerate().map(|(index, weight)| f32::from(weight) / scale(index));
    let mut optimiser = Optimiser::new(in_nats.collect());
    let loss_before = measure(&mut optimiser, &held_out);
    let mut loss_after = loss_before;
    let steps = epochs * training.len().div_ceil(BATCH);
    progress.set_length(steps as u64);
    let (mut rng, mut step) = (SmallRng::seed_from_u64(0), 0);
    for _ in 0..epochs {
        training.shuffle(&mut rng);
        for batch in training.chunks(BATCH) {
            let annealing = 1.0 - step as f32 / steps as f32;
            batch.iter().for_each(|sample| _ = value_loss(&mut optimiser, sample));
            optimiser.step(VALUE_RATE * annealing);
            batch.iter().for_each(|sample| _ = policy_loss(&mut optimiser, sample));
            optimiser.step(POLICY_RATE * annealing);
            step += 1;
            progress.inc(1);
        }
        loss_after = measure(&mut optimiser, &held_out);
        progress.set_message(loss_after.to_string());
    }

    let mut model = start.clone();
    for (index, weight) in model.all_weights_mut().enumerate() {
        if !samples::is_frozen(index % table::END) {
            *weight = (optimiser.weight(index) * scale(index)).round() as i16;
        }
    }
    Ok(Fitted { model, positions: training.len(), loss_before, loss_after })
}

/// What the model stores for one nat.
fn scale(index: usize) -> f32 {
    if index % table::END < table::ATTACK { SCORE_SCALE as f32 } else { LOGIT_SCALE as f32 }
}

fn measure(optimiser: &mut Optimiser, samples: &[Sample]) -> Loss {
    let value: f64 = samples.iter().map(|sample| f64::from(value_loss(optimiser, sample))).sum();
    let policy: Vec<f64> =
        samples.iter().filter_map(|sample| policy_loss(optimiser, sample)).map(f64::from).collect();
    optimiser.discard();
    Loss {
        value: value / samples.len() as f64,
        policy: policy.iter().sum::<f64>() / policy.len().max(1) as f64,
    }
}

/// Also pushes the gradient.
fn value_loss(optimiser: &mut Optimiser, sample: &Sample) -> f32 {
    let terms = || {
        sample
            .value
            .iter()
            .map(|&(index, count)| (sample.set * table::END + usize::from(index), f32::from(count)))
    };
    let logit: f32 = terms().map(|(index, count)| count * optimiser.weight(index)).sum();
    let error = 1.0 / (1.0 + (-logit).exp()) - sample.win_chance;
    terms().for_each(|(index, count)| optimiser.push(index, count * error));
    logit.max(0.0) + (-logit.abs()).exp().ln_1p() - sample.win_chance * logit
}

/// Also pushes the gradient. `None` if the sample has no moves.
fn policy_loss(optimiser: &mut Optimiser, sample: &Sample) -> Option<f32> {
    let indices =
        |features: &[u16; 5]| features.map(|index| sample.set * table::END + usize::from(index));
    let odds_of = |features| {
        indices(features).into_iter().map(|index| optimiser.weight(index)).sum::<f32>().exp()
    };
    let odds: Vec<f32> = sample.moves.iter().map(odds_of).collect();
    let (best, total) = (*odds.first()?, odds.iter().sum::<f32>());
    for (rank, (features, odds)) in sample.moves.iter().zip(odds).enumerate() {
        let error = odds / total - f32::from(rank == 0);
        indices(features).into_iter().for_each(|index| optimiser.push(index, error));
    }
    Some((total / best).ln())
}
