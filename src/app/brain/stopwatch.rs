//! When the manager's clock began to run for a request.

use std::time::Instant;

use super::inbox::AT_ONCE;

pub struct Stopwatch {
    launched: Instant,
    /// Just before the latest `START` got its `OK`.
    pub acknowledged: Option<Instant>,
    /// When the latest search ended.
    pub answered: Option<Instant>,
}

impl Stopwatch {
    pub fn new(launched: Instant) -> Self {
        Self { launched, acknowledged: None, answered: None }
    }

    /// When the manager began to time a request. Gomocup's judge sends the first one without waiting
    /// for `OK`, and counts from the launch.
    pub fn start_of(&self, arrived: Instant) -> Instant {
        let has_waited = self.acknowledged.is_some_and(|ok| arrived > ok);
        match self.answered {
            Some(answered) => arrived.max(answered),
            None if !has_waited && arrived <= self.launched + AT_ONCE => self.launched,
            None => arrived,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_request_is_timed_from_the_launch_its_arrival_or_the_answer_before_it() {
        let launched = Instant::now();
        let at = |ms| launched + Duration::from_millis(ms);
        let start = |ok, answered: Option<u64>, arrived| {
            Stopwatch { launched, acknowledged: Some(at(ok)), answered: answered.map(at) }
                .start_of(at(arrived))
        };
        assert_eq!(start(31, None, 30), launched);
        assert_eq!(start(2, None, 80), at(80));
        assert_eq!(start(501, None, 500), at(500));
        assert_eq!(start(31, Some(900), 30), at(900));
        assert_eq!(start(2, Some(20), 30), at(30));
    }
}
