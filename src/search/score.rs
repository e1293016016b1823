//! What a position is worth.

use std::fmt;
use std::ops::Neg;

use crate::eval::SCORE_SCALE;

/// The worth of a position to the side to move: an estimate, or a forced result.
///
/// As text it is a number such as `35`, or `+M7` for a five on the seventh ply from now.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(pub(crate) i32);

/// A five on ply `n` scores `FIVE - n`.
pub(crate) const FIVE: i32 = 30_000;
/// Every forced result lies beyond this, and every estimate within it.
pub(crate) const FORCED: i32 = 29_000;

impl Score {
    pub(crate) fn win_in(plies: u32) -> Self {
        Self(FIVE - plies as i32)
    }

    pub(crate) fn is_forced(self) -> bool {
        self.0.abs() > FORCED
    }

    /// The same score, as the player who has just moved saw it before the move.
    pub(crate) fn one_ply_earlier(self) -> Self {
        Self(if self.is_forced() { self.0.signum() - self.0 } else { -self.0 })
    }

    /// The plies until the side to move makes five, if it can force that.
    pub fn plies_to_win(self) -> Option<u32> {
        (self.0 > FORCED).then(|| (FIVE - self.0) as u32)
    }

    /// The plies until the opponent makes five, if nothing can stop that.
    pub fn plies_to_loss(self) -> Option<u32> {
        (-self).plies_to_win()
    }

    /// The expected result from 0 (lost) to 1 (won), a draw counting half.
    pub fn win_chance(self) -> f64 {
        match self.0 {
            score if score > FORCED => 1.0,
            score if score < -FORCED => 0.0,
            score => 1.0 / (1.0 + (-f64::from(score) / f64::from(SCORE_SCALE)).exp()),
        }
    }

    /// The [win chance](Self::win_chance) in whole percent. Only a forced result is 0 or 100.
    pub fn win_percent(self) -> u32 {
        let percent = (100.0 * self.win_chance()).round() as u32;
        if self.is_forced() { percent } else { percent.clamp(1, 99) }
    }

    /// The win chance to three decimals, for display. Only a forced result gives 0 or 1.
    pub fn rounded_win_chance(self) -> f64 {
        let rounded = (self.win_chance() * 1000.0).round() / 1000.0;
        if self.is_forced() { rounded } else { rounded.clamp(0.001, 0.999) }
    }
}

impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match (self.plies_to_win(), self.plies_to_loss()) {
            (Some(plies), _) => format!("+M{plies}"),
            (_, Some(plies)) => format!("-M{plies}"),
            _ => self.0.to_string(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_print_as_clients_expect() {
        let texts = [Score(-35), Score::win_in(7), -Score::win_in(4)].map(|s| s.to_string());
        assert_eq!(texts, ["-35", "+M7", "-M4"]);
    }

    #[test]
    fn win_chance_is_logistic() {
        assert_eq!(Score(0).win_chance(), 0.5);
        assert!((Score(200).win_chance() - 0.731).abs() < 0.001);
        assert_eq!((-Score::win_in(2)).win_chance(), 0.0);
    }

    #[test]
    fn only_a_forced_result_is_certain() {
        let scores = [-Score::win_in(2), Score(-6000), Score(200), Score(6000), Score::win_in(9)];
        assert_eq!(scores.map(Score::win_percent), [0, 1, 73, 99, 100]);
    }
}
