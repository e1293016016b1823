//! Fits a model to self-play games: the value by logistic regression, and the policy by softmax.

pub mod network;
mod optimiser;
mod replay;
mod sharing;
pub mod tables;

use std::fmt;
use std::sync::Arc;

use anyhow::ensure;

use super::Progress;
use super::data::TrainingGame;
use crate::eval::{Evaluator, LOGIT_SCALE, Model, SCORE_SCALE};
use crate::game::Symmetry;
use crate::position::scramble;

/// One game in this many is held out, to measure the fit on positions it has not seen.
const HOLD_OUT_EVERY: u64 = 20;

/// Mean cross-entropies, in nats.
#[derive(Clone, Copy, Debug, Default)]
pub struct Loss {
    pub value: f64,
    pub policy: f64,
}

impl Loss {
    fn of(losses: &[Vec<f64>; 2]) -> Self {
        let [value, policy] =
            losses.each_ref().map(|all| all.iter().sum::<f64>() / all.len().max(1) as f64);
        Self { value, policy }
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "value {:.5}, policy {:.4}", self.value, self.policy)
    }
}

/// What to fit a model to.
pub struct Job<'a> {
    pub games: Vec<&'a TrainingGame>,
    /// How many positions those games hold.
    pub positions: usize,
    pub epochs: usize,
    pub threads: usize,
    pub progress: Progress<'a>,
}

pub struct Fitted {
    pub model: Arc<Model>,
    pub positions: usize,
    /// On the held-out games.
    pub loss_before: Loss,
    pub loss_after: Loss,
}

/// Fits one part of `start` by `method`, which is [`tables::fit`] or [`network::fit`].
pub fn fit(
    method: fn(&Arc<Model>, Job) -> Model,
    start: &Arc<Model>,
    games: &[TrainingGame],
    (epochs, threads): (usize, usize),
    progress: Progress,
) -> anyhow::Result<Fitted> {
    // Split by the game's number, so that adding games moves none between the two sets. The number
    // is scrambled, since the leagues take the numbers in turn.
    let (held_out, training): (Vec<_>, Vec<_>) =
        games.iter().partition(|game| scramble(game.number.into()).is_multiple_of(HOLD_OUT_EVERY));
    ensure!(
        !training.is_empty() && !held_out.is_empty(),
        "{} games are too few to fit",
        games.len()
    );
    let positions = training.iter().map(|game| game.positions()).sum();
    let model =
        Arc::new(method(start, Job { games: training, positions, epochs, threads, progress }));
    let [loss_before, loss_after] =
        [start, &model].map(|model| Loss::of(&losses(model, &held_out)));
    Ok(Fitted { model, positions, loss_before, loss_after })
}

/// Each position's loss for the value, then each one's for the policy. They come from the
/// engine's own evaluator, so that the rounding of weights counts too.
fn losses(model: &Arc<Model>, games: &[&TrainingGame]) -> [Vec<f64>; 2] {
    let (mut values, mut policies) = (Vec::new(), Vec::new());
    let mut replay = replay::Replay::new(|rule| Evaluator::new(model.clone(), rule));
    for game in games {
        replay.game((game, Symmetry::Identity), Evaluator::reset, |evaluator, position, sample| {
            values.push(value_loss(evaluator.value(position), sample.win_chance.into()));
            let Some((best, choices)) = &sample.choice else { return };
            let (mut total, mut best_logit) = (0.0, 0.0);
            evaluator.policy(position, choices, |square, logit| {
                let logit = f64::from(logit) / f64::from(LOGIT_SCALE);
                total += logit.exp();
                best_logit += if square == *best { logit } else { 0.0 };
            });
            policies.push(total.ln() - best_logit);
        });
    }
    [values, policies]
}

/// The cross-entropy of the engine's `value` against `win_chance`.
fn value_loss(value: i32, win_chance: f64) -> f64 {
    let logit = f64::from(value) / f64::from(SCORE_SCALE);
    logit.exp().ln_1p() - win_chance * logit
}

/// The gradient of the value's loss at `logit`.
fn value_error(logit: f32, win_chance: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp()) - win_chance
}
