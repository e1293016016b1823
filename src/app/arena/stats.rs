//! Elo and the sequential test, over pairs of games from one opening.
//!
//! The two games of a pair are not independent, so the unit of both is the pair's
//! score: 0, ½, 1, 1½ or 2 points (the pentanomial model). Elo is logistic.

use std::str::FromStr;

use derive_more::Display;
use serde::{Deserialize, Serialize};

/// The standard deviations on each side of a 95% interval.
pub const Z: f64 = 1.959_963_984_540_054;
/// The share of the points that each kind of pair stands for.
const SHARES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// How many pairs gave a player 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Pairs(pub [u64; 5]);

/// A difference in strength with its 95% interval. A clean sweep makes it infinite.
#[derive(Clone, Copy, Debug, Display, PartialEq, Serialize)]
#[display("{estimate:+.1} [{low:+.1}, {high:+.1}]")]
pub struct Elo {
    pub estimate: f64,
    pub low: f64,
    pub high: f64,
}

impl Pairs {
    /// Counts a pair in which the player scored `half_points`, from 0 to 4.
    pub fn add(&mut self, half_points: usize) {
        self.0[half_points] += 1;
    }

    pub fn count(self) -> u64 {
        self.0.iter().sum()
    }

    /// The pairs that one player won. The rest were shared, and say nothing of who is stronger.
    pub fn decided(self) -> u64 {
        self.count() - self.0[2]
    }

    /// The player's lead, or `None` before the first pair.
    ///
    /// The interval holds the leads that a likelihood-ratio test does not reject. With many pairs
    /// that is the usual normal interval. With few, it still never gives a better result a worse
    /// bound.
    pub fn elo(self) -> Option<Elo> {
        if self.count() == 0 {
            return None;
        }
        let mean = weighted_sum(self.0.map(|pairs| pairs as f64), |it| it) / self.count() as f64;
        let is_plausible = |share| -2.0 * self.log_likelihood(share) < Z * Z;
        let [low, high] = [0.0, 1.0].map(|end| bisect(mean, end, is_plausible));
        Some(Elo { estimate: elo_of(mean), low: elo_of(low), high: elo_of(high) })
    }

    /// The log-likelihood of the likeliest distribution of pairs whose mean share is `mean`,
    /// less that of the likeliest of all. See Van den Bergh, "The generalized likelihood ratio for the
    /// expectation value of a multinomial distribution".
    fn log_likelihood(self, mean: f64) -> f64 {
        // A kind of pair not seen yet must stay possible.
        let weights = self.0.map(|pairs| (pairs as f64).max(1e-3));
        // Find the Lagrange multiplier by bisection: `pull` falls between the two poles.
        let pull = |x: f64| weighted_sum(weights, |s| (s - mean) / (1.0 + x * (s - mean)));
        let multiplier = bisect(-1.0 / (1.0 - mean), 1.0 / mean, |x| pull(x) > 0.0);
        -weighted_sum(weights, |share| (multiplier * (share - mean)).ln_1p())
    }
}

/// The place between `inside` and `outside` at which `holds` stops being true.
fn bisect(mut inside: f64, mut outside: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..50 {
        let middle = inside.midpoint(outside);
        *if holds(middle) { &mut inside } else { &mut outside } = middle;
    }
    inside.midpoint(outside)
}

fn weighted_sum(weights: [f64; 5], term: impl Fn(f64) -> f64) -> f64 {
    weights.into_iter().zip(SHARES).map(|(weight, share)| weight * term(share)).sum()
}

fn elo_of(share: f64) -> f64 {
    let share = share.clamp(0.0, 1.0);
    400.0 * (share / (1.0 - share)).log10()
}

fn share_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// A sequential probability ratio test of "the lead is `elo0`" (H0) against "it is `elo1`" (H1).
///
/// As text it is `ELO0,ELO1` or `ELO0,ELO1,ALPHA,BETA`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    /// The chance of accepting H1 when H0 is true.
    pub alpha: f64,
    /// The chance of accepting H0 when H1 is true.
    pub beta: f64,
}

/// Where a test stands.
#[derive(Clone, Copy, Debug, Display, PartialEq, Serialize)]
#[display("SPRT [{}, {}]: LLR {llr:.2} ({lower:.2}, {upper:.2}), {verdict}", test.elo0, test.elo1)]
pub struct SprtState {
    #[serde(flatten)]
    pub test: Sprt,
    /// The log-likelihood ratio, which decides the test by leaving `lower..upper`.
    pub llr: f64,
    pub lower: f64,
    pub upper: f64,
    pub verdict: SprtVerdict,
}

/// The hypothesis that a test accepted.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum SprtVerdict {
    #[display("H0 accepted")]
    H0,
    #[display("H1 accepted")]
    H1,
    #[display("inconclusive")]
    Inconclusive,
}

impl Sprt {
    /// A test that errs one time in twenty either way.
    pub fn new(elo0: f64, elo1: f64) -> Self {
        Self { elo0, elo1, alpha: 0.05, beta: 0.05 }
    }

    pub fn judge(self, pairs: Pairs) -> SprtState {
        let likelihood = |elo| pairs.log_likelihood(share_of(elo));
        let llr =
            if pairs.count() == 0 { 0.0 } else { likelihood(self.elo1) - likelihood(self.elo0) };
        let lower = (self.beta / (1.0 - self.alpha)).ln();
        let upper = ((1.0 - self.beta) / self.alpha).ln();
        let verdict = match llr {
            _ if llr >= upper => SprtVerdict::H1,
            _ if llr <= lower => SprtVerdict::H0,
            _ => SprtVerdict::Inconclusive,
        };
        SprtState { test: self, llr, lower, upper, verdict }
    }
}

impl FromStr for Sprt {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers: Result<Vec<f64>, _> = text.split(',').map(|n| n.trim().parse()).collect();
        let test = match numbers.as_deref() {
            Ok(&[elo0, elo1]) => Self::new(elo0, elo1),
            Ok(&[elo0, elo1, alpha, beta]) => Self { elo0, elo1, alpha, beta },
            _ => return Err("expected ELO0,ELO1 or ELO0,ELO1,ALPHA,BETA, such as 0,10"),
        };
        if !(-1000.0 <= test.elo0 && test.elo0 < test.elo1 && test.elo1 <= 1000.0) {
            return Err("ELO0 must be less than ELO1, and both within -1000 to 1000");
        }
        if ![test.alpha, test.beta].iter().all(|&chance| 0.0 < chance && chance < 0.5) {
            return Err("ALPHA and BETA must lie between 0 and 0.5");
        }
        Ok(test)
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::random::Generator;

    #[track_caller]
    fn assert_rounds_to(value: f64, published: f64) {
        assert!((value - published).abs() < 0.006, "{value} is not {published}");
    }

    // The published values are those that fastchess gives for these counts.
    #[test]
    fn elo_and_its_interval_agree_with_published_values() {
        for (pairs, estimate, margin) in
            [([34, 54, 63, 64, 75], 55.58, 27.65), ([332, 433, 498, 333, 334], -8.64, 10.33)]
        {
            let elo = Pairs(pairs).elo().unwrap();
            assert_rounds_to(elo.estimate, estimate);
            assert!(((elo.high - elo.low) / 2.0 - margin).abs() < 0.2, "{elo}");
        }
    }

    #[test]
    fn the_likelihood_ratio_agrees_with_published_values() {
        let state = Sprt::new(0.5, 2.5).judge(Pairs([223, 9863, 21279, 10037, 246]));
        assert_rounds_to(state.llr, -3.07);
        assert_rounds_to(state.lower, -2.94);
        assert_rounds_to(state.upper, 2.94);
        assert_eq!(state.verdict, SprtVerdict::H0);
        let state = Sprt::new(0.0, 2.0).judge(Pairs([871, 26175, 55983, 26678, 821]));
        assert_rounds_to(state.llr, -4.98);
    }

    #[test]
    fn pairs_that_all_end_alike_claim_no_certainty() {
        assert_eq!(Pairs::default().elo(), None);
        // The bound is the share p of the points for which 2 * 10 * ln(1 / p) = 1.96 * 1.96.
        let sweep = Pairs([0, 0, 0, 0, 10]);
        let Elo { estimate, low, high } = sweep.elo().unwrap();
        assert!((low - elo_of(0.8252)).abs() < 1.0 && estimate.min(high).is_infinite(), "{low}");
        let level = Pairs([0, 0, 10, 0, 0]).elo().unwrap();
        assert!((level.high - elo_of(0.5874)).abs() < 1.0 && (level.low + level.high).abs() < 1e-6);
        assert_eq!(Sprt::new(0.0, 10.0).judge(sweep).verdict, SprtVerdict::Inconclusive);
        assert_eq!(Sprt::new(0.0, 10.0).judge(Pairs([0, 0, 0, 0, 110])).verdict, SprtVerdict::H1);
    }

    #[test]
    fn a_better_result_never_has_a_worse_bound() {
        let mut rng = Generator::seed_from_u64(1);
        for count in [1, 2, 10, 40] {
            let mut pairs = Pairs([count, 0, 0, 0, 0]);
            while let Some(kind) = (0..4).filter(|&kind| pairs.0[kind] > 0).choose(&mut rng) {
                let before = pairs.elo().unwrap();
                pairs.0[kind] -= 1;
                pairs.add(kind + 1);
                let after = pairs.elo().unwrap();
                assert!(after.low > before.low && after.high > before.high, "{pairs:?}: {after}");
            }
        }
    }

    #[test]
    fn simulated_tests_err_about_as_often_as_promised() {
        let mut rng = Generator::seed_from_u64(1);
        let test = Sprt::new(0.0, 60.0);
        for (elo, wrong) in [(test.elo0, SprtVerdict::H1), (test.elo1, SprtVerdict::H0)] {
            let run = |_| {
                let mut pairs = Pairs::default();
                loop {
                    pairs
                        .add((0..2).map(|_| 2 * usize::from(rng.random_bool(share_of(elo)))).sum());
                    match test.judge(pairs).verdict {
                        SprtVerdict::Inconclusive => {}
                        verdict => break verdict,
                    }
                }
            };
            let errors = (0..400).map(run).filter(|&verdict| verdict == wrong).count();
            assert!((8..=32).contains(&errors), "{errors} of 400 at {elo} Elo");
        }
    }

    #[test]
    fn a_test_is_read_from_its_bounds() {
        assert_eq!("-5, 0".parse(), Ok(Sprt::new(-5.0, 0.0)));
        assert_eq!("0,5,0.1,0.2".parse(), Ok(Sprt { elo0: 0.0, elo1: 5.0, alpha: 0.1, beta: 0.2 }));
        for text in ["", "5", "5,0", "0,inf", "nan,1", "0,5,0.1", "0,5,0,0.1", "0,5,0.1,0.5"] {
            assert!(text.parse::<Sprt>().is_err(), "{text}");
        }
    }
}
