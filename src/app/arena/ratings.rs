//! One rating for each player, fitted over all games.
//!
//! The model is Bradley and Terry's, on Elo's scale, with a draw as half a win. Each player
//! also gets one imagined draw against a player of fixed strength. That keeps a clean sweep
//! finite, and ties together players that have not met yet.

use std::f64::consts::LN_10;

use super::stats::{Elo, Z};
use super::tally::Results;

const ELO_PER_LOGIT: f64 = 400.0 / LN_10;
/// Newton's method can overshoot far from the answer, so no step is longer than this.
const MAX_STEP: f64 = 1.0;
const MAX_STEPS: usize = 1000;

type Matrix = Vec<Vec<f64>>;

/// The ratings, whose mean is 0, from each pairing's results as its first player sees them.
pub fn fit(players: usize, pairings: &[([usize; 2], Results)]) -> Vec<Elo> {
    let mut strengths = vec![0.0; players];
    let mut covariance = Matrix::new();
    for _ in 0..MAX_STEPS {
        let (gradient, information) = derivatives(&strengths, pairings);
        covariance = invert(information);
        let step: Vec<f64> = covariance.iter().map(|row| dot(row, &gradient)).collect();
        let length = step.iter().fold(0.0, |longest, part| part.abs().max(longest));
        let scale = (MAX_STEP / length).min(1.0);
        strengths.iter_mut().zip(step).for_each(|(strength, part)| *strength += scale * part);
        if length < 1e-7 {
            break;
        }
    }
    let row_means: Vec<f64> = covariance.iter().map(|row| mean(row)).collect();
    let rating = |player: usize| {
        // The variance of its distance from the mean.
        let variance = covariance[player][player] - 2.0 * row_means[player] + mean(&row_means);
        let margin = ELO_PER_LOGIT * Z * variance.max(0.0).sqrt();
        let estimate = ELO_PER_LOGIT * (strengths[player] - mean(&strengths));
        Elo { estimate, low: estimate - margin, high: estimate + margin }
    };
    (0..players).map(rating).collect()
}

/// The gradient of the log-likelihood, and Fisher's information.
fn derivatives(strengths: &[f64], pairings: &[([usize; 2], Results)]) -> (Vec<f64>, Matrix) {
    let chance = |lead: f64| 1.0 / (1.0 + (-lead).exp());
    let mut gradient: Vec<f64> = strengths.iter().map(|&strength| 0.5 - chance(strength)).collect();
    let mut information = vec![vec![0.0; strengths.len()]; strengths.len()];
    for (player, &strength) in strengths.iter().enumerate() {
        information[player][player] = chance(strength) * chance(-strength);
    }
    for &([first, second], results) in pairings {
        let (lead, games) = (strengths[first] - strengths[second], results.games() as f64);
        let residual = results.points() - games * chance(lead);
        let weight = games * chance(lead) * chance(-lead);
        for (player, other, sign) in [(first, second, 1.0), (second, first, -1.0)] {
            gradient[player] += sign * residual;
            information[player][player] += weight;
            information[player][other] -= weight;
        }
    }
    (gradient, information)
}

/// Gauss-Jordan elimination in place. A positive definite matrix needs no choice of pivot.
fn invert(mut matrix: Matrix) -> Matrix {
    for pivot in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[pivot]);
        let divisor = std::mem::replace(&mut pivot_row[pivot], 1.0);
        pivot_row.iter_mut().for_each(|cell| *cell /= divisor);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[pivot]);
            row.iter_mut().zip(&pivot_row).for_each(|(cell, above)| *cell -= factor * above);
        }
        matrix[pivot] = pivot_row;
    }
    matrix
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}
