//! The limits that the manager has set, and the match clock.

use std::time::Duration;

use crate::app::protocol::Info;
use crate::engine::Limits;

/// A turn so long that only a stop ends the search.
pub const ENDLESS: Duration = Duration::from_secs(30 * 24 * 3600);
/// What managers send as `time_left` when the match has no limit.
const NO_MATCH_LIMIT: Duration = Duration::from_millis(i32::MAX as u64);
/// The turn and match times that together mean "no limit" in Yixin-Board.
const YIXIN_NO_LIMIT: (Duration, Duration) =
    (Duration::from_secs(2_000), Duration::from_secs(100_000));
/// What a move is assumed to cost on the manager's clock beyond the brain's own.
const PIPE_DELAY: Duration = Duration::from_millis(1);
/// Kept back from every turn for the pipes, a 16 ms timer tick, and being descheduled.
const TURN_MARGIN: Duration = Duration::from_millis(28);
/// Kept back from the match clock for the pipes of each move that may still come, and for a stall.
const MOVE_MARGIN: Duration = Duration::from_millis(4);
const MATCH_MARGIN: Duration = Duration::from_millis(250);

#[derive(Clone, Copy, Debug, Default)]
pub struct TimeControl {
    /// Every limit except `time_left`.
    limits: Limits,
    match_time: Option<Duration>,
    /// The manager's latest `time_left`. While there is one, it replaces `match_time`.
    reported: Option<Duration>,
    /// What the moves have cost and earned since that report, or else since the game began.
    spent: Duration,
    earned: Duration,
}

impl TimeControl {
    /// Takes note of `info` if it is a limit.
    pub fn apply(&mut self, info: &Info) {
        match *info {
            Info::TimeoutTurn(time) => self.limits.turn = Some(time),
            Info::TimeoutMatch(time) => {
                let time = Some(time).filter(|time| !time.is_zero());
                if time != self.match_time && self.reported.is_some() {
                    self.reset_clock();
                }
                self.match_time = time;
            }
            Info::TimeLeft(time) => {
                (self.spent, self.earned) = Default::default();
                self.reported = Some(time);
            }
            Info::TimeIncrement(time) => self.limits.increment = time.min(ENDLESS),
            Info::MaxNode(nodes) => self.limits.nodes = Some(nodes).filter(|&nodes| nodes > 0),
            Info::MaxDepth(depth) => self.limits.depth = Some(depth).filter(|&depth| depth > 0),
            _ => {}
        }
    }

    /// Refills the match clock. A `time_left` sent since the last move stays, as it is meant for the new game.
    pub fn reset_clock(&mut self) {
        if !self.spent.is_zero() {
            (self.reported, self.spent, self.earned) = Default::default();
        }
    }

    /// Runs the match clock for a move that took `time`.
    pub fn charge(&mut self, time: Duration) {
        self.spent += time + PIPE_DELAY;
        self.earned += self.limits.increment;
    }

    /// The limits for the engine, which leave time for its answer to reach the manager.
    /// `moves_left` counts both sides' moves until the game is drawn.
    pub fn engine_limits(&self, moves_left: usize) -> Limits {
        let limits = self.limits();
        let reserve = MATCH_MARGIN + MOVE_MARGIN * moves_left.div_ceil(2) as u32;
        Limits {
            turn: limits.effective_turn().map(|turn| turn - TURN_MARGIN.min(turn / 2)),
            time_left: limits.time_left.map(|time| time.saturating_sub(reserve)),
            ..limits
        }
    }

    /// The limits as the manager counts them.
    pub fn limits(&self) -> Limits {
        if self.is_unlimited() {
            return self.limits.with_turn(ENDLESS);
        }
        let allowance = self.reported.or(self.match_time).filter(|&time| time < NO_MATCH_LIMIT);
        Limits {
            turn: self.limits.turn.map(|turn| turn.min(ENDLESS)),
            time_left: allowance.map(|time| (time + self.earned).saturating_sub(self.spent)),
            ..self.limits
        }
    }

    /// Whether the times are the pair that Yixin-Board sends to mean no time limit.
    pub fn is_unlimited(&self) -> bool {
        self.limits.turn.zip(self.match_time) == Some(YIXIN_NO_LIMIT)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ms(count: u64) -> Duration {
        Duration::from_millis(count)
    }

    fn time_control(infos: &[Info]) -> TimeControl {
        let mut time_control = TimeControl::default();
        infos.iter().for_each(|info| time_control.apply(info));
        time_control
    }

    #[test]
    fn the_brain_keeps_the_match_clock_when_the_manager_does_not() {
        let mut time_control =
            time_control(&[Info::TimeoutMatch(ms(1000)), Info::TimeIncrement(ms(50))]);
        time_control.charge(ms(299));
        assert_eq!(time_control.limits().time_left, Some(ms(750)));
        time_control.charge(ms(5000));
        assert_eq!(time_control.limits().time_left, Some(ms(0)));
        time_control.reset_clock();
        assert_eq!(time_control.limits().time_left, Some(ms(1000)));
    }

    #[test]
    fn the_engine_gets_what_is_left_after_a_margin_for_the_pipes() {
        let turn = |infos: &[Info]| time_control(infos).engine_limits(200).turn;
        assert_eq!(turn(&[]), Some(ms(972)));
        assert_eq!(turn(&[Info::TimeoutTurn(ms(100))]), Some(ms(72)));
        assert_eq!(turn(&[Info::TimeoutTurn(ms(20))]), Some(ms(10)));
        assert_eq!(turn(&[Info::MaxNode(5)]), None);
        let limits = time_control(&[Info::TimeLeft(ms(2000))]).engine_limits(200);
        assert_eq!(limits, Limits::default().with_time_left(ms(1350)));
    }

    #[test]
    fn the_latest_report_is_trusted_even_if_it_rises() {
        let mut time_control = time_control(&[Info::TimeoutMatch(ms(1000))]);
        time_control.charge(ms(500));
        time_control.apply(&Info::TimeLeft(ms(1200)));
        time_control.charge(ms(199));
        assert_eq!(time_control.limits().time_left, Some(ms(1000)));
    }

    #[test]
    fn a_report_outlives_a_new_game_or_limit_until_a_move_has_used_it() {
        let mut time_control =
            time_control(&[Info::TimeLeft(ms(400)), Info::TimeoutMatch(ms(1000))]);
        time_control.reset_clock();
        assert_eq!(time_control.limits().time_left, Some(ms(400)));
        time_control.charge(ms(400));
        time_control.apply(&Info::TimeoutMatch(ms(0)));
        assert_eq!(time_control.limits().time_left, None);
    }

    #[test]
    fn each_way_to_say_no_limit_is_understood() {
        let none = [
            Info::TimeoutMatch(ms(0)),
            Info::TimeLeft(ms(2_147_483_647)),
            Info::MaxNode(0),
            Info::MaxDepth(0),
        ];
        assert_eq!(time_control(&none).limits(), Limits::default());
        let yixin = [
            Info::TimeoutMatch(ms(100_000_000)),
            Info::TimeLeft(ms(99_000_000)),
            Info::TimeoutTurn(ms(2_000_000)),
        ];
        assert_eq!(time_control(&yixin).limits(), Limits::default().with_turn(ENDLESS));
    }
}
