//! Decides when a search has gone on long enough.

use std::ops::ControlFlow;
use std::time::Duration;

use super::budget::Budget;
use super::{Control, Request};
use crate::game::{Game, Point};
use crate::search::{Progress, Report, Score};

/// The time that the first iteration gets even after the deadline, since casual games go on when
/// the clock has run out.
const GRACE: Duration = Duration::from_millis(5);
/// The grace also lasts until the clock has been polled this often (about a thousand nodes), so
/// that a stall of the machine cannot use it up.
const GRACE_POLLS: u32 = 26;
/// A forced result that has stood for this many iterations is unlikely to get any shorter or longer.
pub const SETTLED_AFTER: u32 = 5;
/// Those iterations follow the known line and take almost no time, so they can miss a much quicker
/// win. A forced result of more than this many plies is therefore searched for a quarter of the
/// move's time, or for `LONGEST_SECOND_LOOK` if that is less.
const SHORT_RESULT: u32 = 9;
const LONGEST_SECOND_LOOK: Duration = Duration::from_millis(250);

/// Decides when to stop. It reads no clock: each `now` comes from the engine's.
pub struct Timekeeper {
    control: Control,
    is_analysis: bool,
    is_counted: bool,
    /// The moves of both sides until the game is drawn.
    moves_left: usize,
    /// When the engine was called, and how long the request had already waited by then.
    called: Duration,
    waited: Duration,
    budget: Budget,
    grace: Duration,
    /// When the first iteration's grace ends; `None` outside it.
    grace_until: Option<Duration>,
    polls: u32,
    previous: Option<(Point, Score)>,
    /// How often the best move has changed, older changes counting less.
    instability: f64,
    /// For how many iterations the score has been the same forced result.
    forced_for: u32,
}

impl Timekeeper {
    pub fn new(game: &Game, request: &Request, now: Duration) -> Self {
        let moves_left = game.moves_until_draw();
        Self {
            control: request.control(),
            is_analysis: request.lines.is_some(),
            is_counted: request.limits.is_counted(),
            moves_left,
            called: now,
            waited: request.elapsed,
            budget: Budget::new(&request.limits, moves_left),
            grace: if request.finishes_first_depth { Duration::MAX } else { GRACE },
            grace_until: None,
            polls: 0,
            previous: None,
            instability: 0.0,
            forced_for: 0,
        }
    }

    /// The time since the request.
    pub fn elapsed(&self, now: Duration) -> Duration {
        self.waited.saturating_add(now.saturating_sub(self.called))
    }

    /// The longest that the search may take.
    pub fn deadline(&self) -> Duration {
        self.budget.deadline
    }

    /// Call once the tables are ready, before the first node.
    pub fn begin(&mut self, now: Duration) {
        self.grace_until = Some(now.saturating_add(self.grace));
    }

    /// Whether the search must end at once.
    pub fn is_over(&mut self, now: Duration) -> bool {
        if let Some(limits) = self.control.take_new_limits() {
            self.budget = Budget::new(&limits, self.moves_left);
        }
        let is_over = self.elapsed(now) >= self.budget.deadline || self.control.is_stopped();
        self.polls = self.polls.saturating_add(1);
        is_over && self.grace_until.is_none_or(|until| now >= until && self.polls > GRACE_POLLS)
    }

    /// Whether another iteration is worth starting.
    pub fn after_depth(&mut self, progress: &Progress, now: Duration) -> ControlFlow<()> {
        self.grace_until = None;
        let elapsed = self.elapsed(now);
        let score_drop = self.track(progress.report);
        // `is_over` comes first, since it applies any new limits.
        let is_enough = self.is_over(now)
            || self.is_settled(progress, elapsed)
            || elapsed >= self.soft_limit(progress, score_drop);
        if is_enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Notes how the iteration differs from the last, and returns by how much its score fell.
    fn track(&mut self, report: &Report) -> i32 {
        let (best, score) = (report.best_move(), report.score());
        let (last_best, last_score) = self.previous.replace((best, score)).unwrap_or((best, score));
        self.instability = self.instability / 2.0 + f64::from(best != last_best);
        self.forced_for =
            if score.is_forced() && score == last_score { self.forced_for + 1 } else { 0 };
        last_score.0 - score.0
    }

    /// Whether more depth is unlikely to change the move.
    fn is_settled(&self, progress: &Progress, elapsed: Duration) -> bool {
        let report = progress.report;
        if progress.choices == 1 && !self.is_analysis {
            return true;
        }
        let all_forced = report.lines.iter().all(|line| line.score.is_forced());
        let plies = report.score().plies_to_win().or(report.score().plies_to_loss());
        let Some(plies) = plies.filter(|_| all_forced) else { return false };
        let is_plain_win = plies <= 3 && report.score().0 > 0;
        // The clock must have no say in a search that is to be repeatable.
        let has_looked_enough = plies <= SHORT_RESULT
            || self.is_counted
            || elapsed >= (self.budget.deadline / 4).min(LONGEST_SECOND_LOOK);
        is_plain_win || (self.forced_for >= SETTLED_AFTER && has_looked_enough)
    }

    /// The time after which no new iteration starts: later when the search is unsure, and sooner
    /// when one move stands out.
    fn soft_limit(&self, progress: &Progress, score_drop: i32) -> Duration {
        let Some(share) = self.budget.share else { return self.budget.deadline };
        let instability = 1.0 + 0.6 * self.instability;
        let falling_eval = 1.0 + f64::from(score_drop.clamp(-20, 100)) / 100.0;
        let node_share = 1.5 - progress.best_share;
        share.mul_f64(0.7 * instability * falling_eval * node_share)
    }
}
