//! What a brain is told and held to.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::BrainError;
use crate::text::quote;

/// The most bytes of INFO keys and values. They fit in a pipe's buffer, so sending them cannot
/// block even if the brain does not read.
const MAX_INFO_BYTES: usize = 2048;

/// A brain's limits and INFO keys. Start from [`Settings::default`] and change the fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// The time for a move: one second unless changed.
    pub turn: Duration,
    /// The time for all its moves in one game: no limit unless changed.
    pub match_time: Option<Duration>,
    /// What each move adds to the match time.
    pub increment: Duration,
    /// How far it may overstep each turn, and the match time once: one second unless changed.
    pub tolerance: Duration,
    /// How long it may take to answer `START`, off the clock: ten seconds unless changed.
    pub start_limit: Duration,
    /// A pause between `START` and the first request, off the clock, in which engines allocate
    /// their tables: 500 ms unless changed.
    pub start_pause: Duration,
    /// A pause before each request, off the clock, since some engines drop a command that follows
    /// their move at once: 10 ms unless changed.
    pub move_pause: Duration,
    /// Further INFO keys and their values, sent after each `START`; 2 KiB in all.
    ///
    /// The clock and the game decide `rule`, `timeout_turn`, `timeout_match` and `time_left`, so
    /// those are refused. `timeout` and `time_increment` replace `turn` and `increment`.
    pub info: Vec<(String, String)>,
    /// Once this is set, from any thread, a wait for the brain ends within 50 ms.
    pub stop: Arc<AtomicBool>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            turn: Duration::from_secs(1),
            match_time: None,
            increment: Duration::ZERO,
            tolerance: Duration::from_secs(1),
            start_limit: Duration::from_secs(10),
            start_pause: Duration::from_millis(500),
            move_pause: Duration::from_millis(10),
            info: Vec::new(),
            stop: Arc::default(),
        }
    }
}

impl Settings {
    /// These settings with sound INFO keys, and a clock that agrees with them.
    pub(crate) fn checked(mut self) -> Result<Self, BrainError> {
        let bytes: usize = self.info.iter().map(|(key, value)| key.len() + value.len()).sum();
        if bytes > MAX_INFO_BYTES {
            return Err(BrainError::BadInfo(format!("the keys are over {MAX_INFO_BYTES} bytes")));
        }
        for (key, value) in &self.info {
            let bad = |cause: &str| BrainError::BadInfo(format!("{} {cause}", quote(key)));
            let time = || value.trim().parse::<u32>().map_err(|_| bad("needs milliseconds"));
            match key.to_lowercase().as_str() {
                _ if !is_sendable(key, value) => {
                    return Err(bad("must be one word, with a value on one line"));
                }
                "rule" | "timeout_turn" | "timeout_match" | "time_left" => {
                    return Err(bad("is decided by the game and the clock"));
                }
                "timeout" => self.turn = Duration::from_millis(time()?.into()),
                "time_increment" => self.increment = Duration::from_millis(time()?.into()),
                _ => {}
            }
        }
        Ok(self)
    }
}

/// Whether an INFO key and its value can be sent as one unambiguous line.
pub fn is_sendable(key: &str, value: &str) -> bool {
    let is_word = !key.is_empty() && !key.contains(|c: char| c.is_whitespace() || c.is_control());
    is_word && !value.trim().is_empty() && !value.contains(char::is_control)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_key(key: &str, value: &str) -> Result<Settings, BrainError> {
        Settings { info: vec![(key.into(), value.into())], ..Settings::default() }.checked()
    }

    #[test]
    fn no_key_slips_past_the_clock_or_carries_a_command() {
        assert_eq!(with_key("TimeOut", "50").unwrap().turn.as_millis(), 50);
        assert_eq!(with_key("time_increment", "7").unwrap().increment.as_millis(), 7);
        for (key, value) in [("timeout", "soon"), ("Rule", "4"), ("a b", "1"), ("a", "1\nEND")] {
            assert!(with_key(key, value).is_err(), "{key} {value}");
        }
        assert!(with_key("folder", &"x".repeat(MAX_INFO_BYTES)).is_err());
    }
}
