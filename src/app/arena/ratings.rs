//! One rating for each player, fitted over all games.
//!
//! The model is Bradley and Terry's, on Elo's scale, with a draw as half a win. A weak prior keeps
//! a clean sweep finite, and ties together players that have not met yet.

use std::f64::consts::LN_10;

use super::stats::{Elo, Z};
use super::tally::Results;

const ELO_PER_LOGIT: f64 = 400.0 / LN_10;
/// Newton's method can overshoot far from the answer, so no step is longer than this.
const MAX_STEP: f64 = 1.0;
const MAX_STEPS: usize = 1000;

/// With anchors, the prior is a normal distribution around their mean, with this standard deviation
/// in Elo. The prior of one imagined draw would pull a strong player down far more.
const ANCHORED_SPREAD: f64 = 1000.0;

type Pairings<'a> = &'a [([usize; 2], Results)];
type Matrix = Vec<Vec<f64>>;

/// The ratings, from each pairing's results as its first player sees them.
///
/// A player with an entry in `anchors` keeps that rating, and the others are fitted to those. If
/// nobody has one the mean is 0. If all have one, only their mean is kept.
pub fn fit(anchors: &[Option<f64>], pairings: Pairings) -> Vec<Elo> {
    let known = Vec::from_iter(anchors.iter().flatten().copied());
    let centre = if known.is_empty() { 0.0 } else { mean(&known) };
    if known.is_empty() || known.len() == anchors.len() {
        return fit_to_mean(anchors.len(), pairings, centre);
    }
    let weight = (ELO_PER_LOGIT / ANCHORED_SPREAD).powi(2);
    let fixed = Vec::from_iter(anchors.iter().map(|&it| Some((it? - centre) / ELO_PER_LOGIT)));
    let (strengths, covariance) = maximise(&fixed, pairings, |it| (-weight * it, weight));
    let rating = |(player, anchor): (usize, &Option<f64>)| match *anchor {
        Some(elo) => with_interval(elo, 0.0),
        None => {
            with_interval(centre + ELO_PER_LOGIT * strengths[player], covariance[player][player])
        }
    };
    anchors.iter().enumerate().map(rating).collect()
}

/// The prior is one imagined draw for each player, against a player of the mean's strength.
fn fit_to_mean(players: usize, pairings: Pairings, centre: f64) -> Vec<Elo> {
    let draw = |strength: f64| (0.5 - chance(strength), chance(strength) * chance(-strength));
    let (strengths, covariance) = maximise(&vec![None; players], pairings, draw);
    let row_means: Vec<f64> = covariance.iter().map(|row| mean(row)).collect();
    let rating = |player: usize| {
        // The variance of its distance from the mean.
        let variance = covariance[player][player] - 2.0 * row_means[player] + mean(&row_means);
        with_interval(centre + ELO_PER_LOGIT * (strengths[player] - mean(&strengths)), variance)
    };
    (0..players).map(rating).collect()
}

fn with_interval(estimate: f64, variance: f64) -> Elo {
    let margin = ELO_PER_LOGIT * Z * variance.max(0.0).sqrt();
    Elo { estimate, low: estimate - margin, high: estimate + margin }
}

/// The likeliest strengths, in logits, and their covariance, by Newton's method.
///
/// `prior` gives the gradient and the information of a strength's own prior.
fn maximise(
    fixed: &[Option<f64>],
    pairings: Pairings,
    prior: impl Fn(f64) -> (f64, f64),
) -> (Vec<f64>, Matrix) {
    let mut strengths = Vec::from_iter(fixed.iter().map(|it| it.unwrap_or(0.0)));
    let mut covariance = Matrix::new();
    for _ in 0..MAX_STEPS {
        let (mut gradient, mut information) = derivatives(&strengths, pairings);
        for (player, &strength) in strengths.iter().enumerate() {
            let (slope, curvature) = prior(strength);
            gradient[player] += slope;
            information[player][player] += curvature;
            if fixed[player].is_some() {
                // A fixed rating is decoupled from the others and given no gradient, so it does not
                // move.
                information.iter_mut().for_each(|row| row[player] = 0.0);
                information[player].fill(0.0);
                (gradient[player], information[player][player]) = (0.0, 1.0);
            }
        }
        covariance = invert(information);
        let step: Vec<f64> = covariance.iter().map(|row| dot(row, &gradient)).collect();
        let length = step.iter().fold(0.0, |longest, part| part.abs().max(longest));
        let scale = (MAX_STEP / length).min(1.0);
        strengths.iter_mut().zip(step).for_each(|(strength, part)| *strength += scale * part);
        if length < 1e-7 {
            break;
        }
    }
    (strengths, covariance)
}

fn chance(lead: f64) -> f64 {
    1.0 / (1.0 + (-lead).exp())
}

/// The gradient of the games' log-likelihood, and Fisher's information.
fn derivatives(strengths: &[f64], pairings: Pairings) -> (Vec<f64>, Matrix) {
    let mut gradient = vec![0.0; strengths.len()];
    let mut information = vec![vec![0.0; strengths.len()]; strengths.len()];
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

#[cfg(test)]
mod tests {
    use super::*;

    /// What a player who is `lead` Elo ahead scores in a thousand games.
    fn expected(lead: f64) -> Results {
        let wins = (1000.0 * chance(lead / ELO_PER_LOGIT)).round() as u64;
        Results { wins, draws: 0, losses: 1000 - wins }
    }

    #[test]
    fn a_brain_gets_the_same_rating_in_any_field() {
        for field in [&[900.0][..], &[0.0, 300.0, 900.0], &[950.0, 1300.0, 2250.0]] {
            let anchors = Vec::from_iter([None].into_iter().chain(field.iter().copied().map(Some)));
            let meet = |(place, elo): (usize, &f64)| ([0, place], expected(1000.0 - elo));
            let ratings = fit(&anchors, &Vec::from_iter((1..).zip(field).map(meet)));
            let Elo { estimate, low, high } = ratings[0];
            assert!((estimate - 1000.0).abs() < 3.0 && (30.0..50.0).contains(&(high - low)));
            assert_eq!(ratings[1], Elo { estimate: field[0], low: field[0], high: field[0] });
        }
    }

    #[test]
    fn an_anchor_reaches_a_player_through_another() {
        let pairings = [([0, 1], expected(100.0)), ([1, 2], expected(200.0))];
        let ratings = fit(&[None, None, Some(300.0)], &pairings);
        assert!((ratings[0].estimate - 600.0).abs() < 3.0);
        assert!(ratings[0].high - ratings[0].low > ratings[1].high - ratings[1].low);
    }

    #[test]
    fn levels_alone_show_their_own_games_about_the_ladders_mean() {
        let ratings = fit(&[Some(300.0), Some(0.0)], &[([0, 1], expected(100.0))]);
        assert_eq!(Vec::from_iter(ratings.iter().map(|it| it.estimate.round())), [200.0, 100.0]);
    }

    #[test]
    fn a_sweep_of_an_anchor_is_finite_and_above_it() {
        let sweep = Results { wins: 20, draws: 0, losses: 0 };
        let Elo { low, high, .. } = fit(&[None, Some(900.0)], &[([0, 1], sweep)])[0];
        assert!(low > 900.0 && high.is_finite());
    }
}
