//! Logarithms and probabilities in integers, so that every target searches alike.

use crate::eval::LOGIT_SCALE;

/// A probability of one, and even odds.
pub const ONE: i32 = 1 << 16;

/// The odds of a move against one whose logit is higher by `gap`, which must not be negative.
#[inline(always)]
fn odds(gap: i32) -> i32 {
    /// In steps of 4/64 nat.
    static ODDS: [i32; 128] = {
        let mut odds = [ONE; 128];
        let mut step = 1;
        while step < odds.len() {
            odds[step] = odds[step - 1] * 9394 / 10_000;
            step += 1;
        }
        odds
    };
    ODDS[(gap as usize / 4).min(127)]
}

/// The probability that has these log odds.
#[inline(always)]
pub fn sigmoid(logit: i32) -> i32 {
    let odds = odds(logit.abs()) as u32;
    // Halving both parts keeps the product within 32 bits.
    let smaller = (odds * (ONE as u32 / 2) / ((ONE as u32 + odds) / 2)) as i32;
    if logit < 0 { smaller } else { ONE - smaller }
}

/// The log of the summed odds, where no logit is above `best`; never less than `best`.
#[inline(always)]
pub fn log_sum_exp(logits: impl Iterator<Item = i32>, best: i32) -> i32 {
    /// The logit that doubles the odds: `LOGIT_SCALE` times ln 2.
    const DOUBLING: i32 = LOGIT_SCALE * 693 / 1000;
    let total: i32 = logits.map(|logit| odds(best - logit)).sum();
    best + (log2_sixteenths(total.max(ONE) as u32) - log2_sixteenths(ONE as u32)) * DOUBLING / 16
}

/// Sixteen times the base-two logarithm, near enough.
pub fn log2_sixteenths(value: u32) -> i32 {
    let whole = value.max(1).ilog2();
    (16 * whole + ((u64::from(value) << 4 >> whole) as u32 & 15)) as i32
}

#[cfg(test)]
mod tests {
    use super::*;

    const SCALE: f64 = LOGIT_SCALE as f64;

    #[test]
    fn the_integer_softmax_is_close_to_the_real_one() {
        for logits in [&[40][..], &[-100; 8], &[300, 250, 10, -700]] {
            let total: f64 = logits.iter().map(|&logit| (f64::from(logit) / SCALE).exp()).sum();
            let near = f64::from(log_sum_exp(logits.iter().copied(), logits[0]));
            assert!((near - total.ln() * SCALE).abs() < 8.0, "{logits:?}");
        }
    }

    #[test]
    fn the_integer_sigmoid_is_close_to_the_real_one() {
        for logit in (-700..700).chain([-100_000, 100_000]) {
            let exact = 1.0 / (1.0 + (-f64::from(logit) / SCALE).exp());
            assert!((f64::from(sigmoid(logit)) / f64::from(ONE) - exact).abs() < 0.012, "{logit}");
        }
    }
}
