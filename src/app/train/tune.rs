//! Tunes the search's constants by SPSA: perturb them all at random, play the perturbation against
//! its opposite, and move towards the winner.

use std::sync::{Mutex, PoisonError};

use rand::prelude::*;

use super::Progress;
use super::gate::{Contender, Gate};
use crate::app::parallel;
use crate::random::Generator;
use crate::search::Params;

/// The size of a perturbation, in steps: enough to show through the noise of a few thousand games.
const NUDGE: f64 = 2.5;
/// How many steps each constant moves when one side wins both games of a pair. It falls to a fifth
/// of this by the end of the run.
const LEARNING_RATE: f64 = 0.07;

/// The constants that `start` drifts to over the gate's pairs.
pub fn tune(start: &Contender, gate: &Gate, progress: Progress) -> anyhow::Result<Params> {
    let knobs = start.params.clone().knobs().len();
    // Each constant's distance from its start, in its own steps.
    let drift = Mutex::new(vec![0.0; knobs]);
    let drift = || drift.lock().unwrap_or_else(PoisonError::into_inner);
    let probe = |number: u64| {
        let mut rng = Generator::seed_from_u64(gate.seed.wrapping_add(number));
        let signs: Vec<f64> = (0..knobs).map(|_| if rng.random() { 1.0 } else { -1.0 }).collect();
        let centre = drift().clone();
        let [plus, minus] = [NUDGE, -NUDGE].map(|nudge| {
            let steps = centre.iter().zip(&signs).map(|(centre, sign)| centre + nudge * sign);
            Contender { params: moved(start.params, steps), ..start.clone() }
        });
        (number, signs, gate.play_pair([&plus, &minus], number))
    };
    let mut played = 0;
    parallel::for_each(gate.threads, 0..gate.pairs, probe, |(number, signs, half_points)| {
        let rate = LEARNING_RATE * (1.0 - 0.8 * number as f64 / gate.pairs as f64);
        let lead = (half_points? as f64 - 2.0) / 2.0;
        drift().iter_mut().zip(signs).for_each(|(steps, sign)| *steps += rate * lead * sign);
        played += 1;
        progress(played, gate.pairs as usize);
        Ok(())
    })?;
    Ok(moved(start.params, drift().iter().copied()))
}

fn moved(mut params: Params, steps: impl Iterator<Item = f64>) -> Params {
    for ((_, value, step), steps) in params.knobs().into_iter().zip(steps) {
        *value += (steps * f64::from(step)).round() as i32;
    }
    params
}
