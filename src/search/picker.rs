//! Hands out a node's moves, most likely first, and generates them only if the hash move fails.

use super::Searcher;
use super::history::History;
use crate::eval::LOGIT_SCALE;
use crate::position::{SQUARES, Square, SquareSet};

/// A move, and how unlikely the policy finds it: minus the log of its chance, in logit units.
#[derive(Clone, Copy)]
pub struct Pick {
    pub square: Square,
    pub surprise: i32,
}

/// Room for the moves of one ply: each a logit above a square's index, so that they sort as numbers.
pub type MoveList = [i32; SQUARES];

pub struct Picker {
    /// Not yet handed out, if `Some`.
    first: Option<Square>,
    skipped: Square,
    /// The only moves to offer; every candidate if `None`.
    only: Option<SquareSet>,
    /// `None` until the moves are generated.
    remaining: Option<usize>,
    /// The log of the sum of all moves' odds.
    log_total: i32,
}

impl Picker {
    /// Starts with `hash_move`, unless that is `excluded`.
    pub fn new(hash_move: Square, excluded: bool, only: Option<SquareSet>) -> Self {
        let first = Some(hash_move).filter(|&square| square != Square::NONE && !excluded);
        Self { first, skipped: hash_move, only, remaining: None, log_total: 0 }
    }

    #[inline]
    pub fn next(&mut self, searcher: &mut Searcher) -> Option<Pick> {
        if let Some(square) = self.first.take() {
            return Some(Pick { square, surprise: 0 });
        }
        let mut remaining = self.remaining.unwrap_or_else(|| self.generate(searcher));
        let list = &mut searcher.worker.move_lists[searcher.worker.position.ply()];
        loop {
            let best = *list[..remaining].iter().max()?;
            remaining -= 1;
            let last = list[remaining];
            list[..remaining]
                .iter_mut()
                .for_each(|entry| *entry = if *entry == best { last } else { *entry });
            self.remaining = Some(remaining);
            let square = Square::from_index(best as usize);
            if square != self.skipped {
                return Some(Pick { square, surprise: self.log_total - logit_of(best) });
            }
        }
    }

    fn generate(&mut self, searcher: &mut Searcher) -> usize {
        let (worker, history_weight) = (&mut *searcher.worker, searcher.params.history_weight);
        let position = &worker.position;
        let policy = worker.evaluator.policy(position);
        let list = &mut worker.move_lists[position.ply()];
        let mut count = 0;
        for square in self.only.unwrap_or_else(|| position.candidates()).iter() {
            let logit = policy(square)
                + ((worker.history.score(position, square) * history_weight)
                    >> History::LIMIT.ilog2());
            list[count % SQUARES] = logit * SQUARES as i32 + square.index() as i32;
            count += 1;
        }
        self.log_total = log_sum_exp(&list[..count]);
        count
    }
}

fn logit_of(entry: i32) -> i32 {
    entry >> SQUARES.ilog2()
}

/// The log of the summed odds, with straight lines between the powers of two.
fn log_sum_exp(entries: &[i32]) -> i32 {
    /// The logit that doubles the odds: `LOGIT_SCALE` times ln 2.
    const DOUBLING: i32 = LOGIT_SCALE * 693 / 1000;
    const ONE: u32 = 1 << 16;
    /// The odds of a move against the best, for each four logits that it trails by.
    static ODDS: [u32; 128] = {
        let mut odds = [ONE; 128];
        let mut step = 1;
        while step < odds.len() {
            odds[step] = odds[step - 1] * 9394 / 10_000;
            step += 1;
        }
        odds
    };
    let best = logit_of(entries.iter().copied().max().unwrap_or(0));
    let total: u32 =
        entries.iter().map(|&entry| ODDS[((best - logit_of(entry)) as usize / 4).min(127)]).sum();
    best + (log2_sixteenths(total.max(ONE)) - log2_sixteenths(ONE)) * DOUBLING / 16
}

/// Sixteen times the base-two logarithm, near enough.
pub fn log2_sixteenths(value: u32) -> i32 {
    let whole = value.max(1).ilog2();
    (16 * whole + ((u64::from(value) << 4 >> whole) as u32 & 15)) as i32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_integer_softmax_is_close_to_the_real_one() {
        for logits in [&[40][..], &[-100; 8], &[300, 250, 10, -700]] {
            let entries: Vec<i32> = logits.iter().map(|logit| logit * SQUARES as i32 + 5).collect();
            let scale = f64::from(LOGIT_SCALE);
            let exact =
                logits.iter().map(|&logit| (f64::from(logit) / scale).exp()).sum::<f64>().ln()
                    * scale;
            assert!((f64::from(log_sum_exp(&entries)) - exact).abs() < 8.0, "{logits:?}");
        }
    }
}
