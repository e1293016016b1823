//! One brain's clock in one game.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Settings;

/// The time that a player took over its answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Thinking {
    pub moves: u64,
    pub total_us: u64,
    pub longest_us: u64,
}

impl Thinking {
    pub fn add(&mut self, other: Self) {
        self.moves = self.moves.saturating_add(other.moves);
        self.total_us = self.total_us.saturating_add(other.total_us);
        self.longest_us = self.longest_us.max(other.longest_us);
    }

    pub fn add_move(&mut self, time: Duration) {
        let micros = time.as_micros() as u64;
        self.add(Self { moves: 1, total_us: micros, longest_us: micros });
    }

    /// What is left of the match time, if there is one.
    pub fn time_left(self, settings: &Settings) -> Option<Duration> {
        self.left_with(settings, Duration::ZERO)
    }

    /// How long the next answer may take.
    pub fn limit(self, settings: &Settings) -> Duration {
        let turn = settings.turn.saturating_add(settings.tolerance);
        // The tolerance is added to the match clock once a game, and not at each move.
        self.left_with(settings, settings.tolerance).map_or(turn, |left| left.min(turn))
    }

    fn left_with(self, settings: &Settings, extra: Duration) -> Option<Duration> {
        let earned = settings.increment.saturating_mul(self.moves as u32);
        let granted = settings.match_time?.saturating_add(earned).saturating_add(extra);
        Some(granted.saturating_sub(Duration::from_micros(self.total_us)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_move_earns_the_increment_and_the_tolerance_is_granted_once() {
        let ms = Duration::from_millis;
        let settings = Settings {
            turn: ms(500),
            match_time: Some(ms(600)),
            increment: ms(100),
            tolerance: ms(50),
            ..Settings::default()
        };
        let mut thinking = Thinking::default();
        for (left, limit, taken) in [(600, 550, 500), (200, 250, 240), (60, 110, 0), (160, 210, 0)]
        {
            assert_eq!(thinking.time_left(&settings), Some(ms(left)));
            assert_eq!(thinking.limit(&settings), ms(limit));
            thinking.add_move(ms(taken));
        }
    }
}
