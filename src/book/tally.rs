//! The results of the games that reached a position.

use super::store::Visit;
use crate::game::Side;

/// How a number of games ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Tally {
    /// Won by black.
    pub black: u32,
    /// Won by white.
    pub white: u32,
    /// Drawn.
    pub draws: u32,
    /// With no recorded result.
    pub unknown: u32,
}

impl Tally {
    pub(super) fn of(visits: &[Visit]) -> Self {
        let mut counts = [0; 4];
        visits.iter().for_each(|visit| counts[*visit as usize % 4] += 1);
        let [black, white, draws, unknown] = counts;
        Self { black, white, draws, unknown }
    }

    /// The number of games.
    pub fn total(&self) -> u32 {
        self.black + self.white + self.draws + self.unknown
    }

    /// The wins, draws and losses of `side`, as in `+12 =3 -7`.
    pub fn text_for(&self, side: Side) -> String {
        let wins = [self.black, self.white];
        format!("+{} ={} -{}", wins[side as usize], self.draws, wins[!side as usize])
    }
}
