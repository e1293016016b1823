//! Runs one search on several threads: the caller's, and helpers that sleep between searches.

use std::ops::ControlFlow;
use std::panic::AssertUnwindSafe;
use std::process;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rayon_core::{ThreadPool, ThreadPoolBuilder};

use super::timekeeper::SETTLED_AFTER;
use super::vote::elect;
use crate::search::{Monitor, Progress, Report, Score, Task, Team, TranspositionTable, Worker};

/// The threads on which the helpers search.
pub struct Helpers {
    /// A panic in a helper is passed on to the caller, and leaves the threads as they were.
    threads: Option<AssertUnwindSafe<ThreadPool>>,
    /// The id of the process that started the threads. A forked child inherits none of them, and
    /// would wait for them for ever.
    process: u32,
}

impl Helpers {
    /// `None` if the system refuses the threads.
    pub fn start(count: usize) -> Option<Self> {
        let threads = ThreadPoolBuilder::new().num_threads(count).build().ok()?;
        Some(Self { threads: Some(AssertUnwindSafe(threads)), process: process::id() })
    }

    /// How many threads this process has for helpers.
    pub fn count(&self) -> usize {
        let threads = self.threads.as_ref().filter(|_| self.process == process::id());
        threads.map_or(0, |threads| threads.current_num_threads())
    }

    /// Searches with all `workers` until `monitor` stops the first, or a helper proves a win.
    pub fn search(
        &self,
        task: &Task,
        team: &Team,
        workers: &mut [Box<Worker>],
        table: &TranspositionTable,
        monitor: &mut dyn Monitor,
    ) -> Option<Report> {
        let task = &Task { team: Some(team), ..*task };
        let mut reports = vec![None; workers.len()];
        let mut jobs = workers.iter_mut().zip(&mut reports);
        let (main, main_report) = jobs.next()?;
        self.threads.as_ref()?.in_place_scope(|scope| {
            let _stop_helpers = SetOnDrop(&team.is_done);
            for (helper, report) in jobs {
                let mut follower = Follower { team, may_end: task.lines == 1, win: None };
                scope.spawn(move |_| *report = helper.search(task, table, &mut follower));
            }
            let mut leader = Leader { monitor, team, has_won: false };
            *main_report = main.search(task, table, &mut leader);
        });
        let elected = elect(reports.into_iter().flatten().collect())?;
        Some(Report { nodes: team.nodes(), ..elected })
    }
}

impl Drop for Helpers {
    fn drop(&mut self) {
        // In a forked child, waking the threads could wait for a lock that one of them held.
        if self.process != process::id() {
            std::mem::forget(self.threads.take());
        }
    }
}

/// The main thread's monitor: the caller's, which also stops once a helper has proved a win.
struct Leader<'a> {
    monitor: &'a mut dyn Monitor,
    team: &'a Team,
    /// Whether the main thread has a win too. If so, the caller's monitor decides how long to look
    /// for a quicker one.
    has_won: bool,
}

impl Monitor for Leader<'_> {
    fn begin(&mut self) {
        self.monitor.begin();
    }

    fn should_stop(&mut self) -> bool {
        self.monitor.should_stop() || (!self.has_won && self.team.is_proven.load(Relaxed))
    }

    fn after_depth(&mut self, progress: &Progress) -> ControlFlow<()> {
        self.has_won = progress.report.score().plies_to_win().is_some();
        self.monitor.after_depth(progress)
    }
}

/// Keeps a helper searching until the main thread is done.
struct Follower<'a> {
    team: &'a Team,
    /// Whether one win answers the request. It does not if several moves are to be ranked.
    may_end: bool,
    /// The score of a win, and the depth since which it has stood.
    win: Option<(Score, u32)>,
}

impl Monitor for Follower<'_> {
    fn should_stop(&mut self) -> bool {
        self.team.is_done.load(Relaxed)
    }

    fn after_depth(&mut self, Progress { report, .. }: &Progress) -> ControlFlow<()> {
        let (score, depth) = (report.score(), report.depth);
        let earlier = self.win.filter(|&(last, _)| last == score);
        self.win = score.plies_to_win().map(|_| earlier.unwrap_or((score, depth)));
        if self.may_end && self.win.is_some_and(|(_, since)| depth - since >= SETTLED_AFTER) {
            self.team.is_proven.store(true, Relaxed);
        }
        ControlFlow::Continue(())
    }
}

/// Releases the helpers even if the main thread panics.
struct SetOnDrop<'a>(&'a AtomicBool);

impl Drop for SetOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use std::thread;
    use std::time::{Duration, Instant};

    use super::*;
    use crate::game::Rule;
    use crate::game::testing::game_after;
    use crate::search::testing::with_task;

    /// Holds the main thread back at its first node, so that the helper has to do the work.
    struct Stalled<'a> {
        team: &'a Team,
        until: fn(&Team) -> bool,
    }

    impl Monitor for Stalled<'_> {
        fn should_stop(&mut self) -> bool {
            let start = Instant::now();
            while !(self.until)(self.team) {
                assert!(start.elapsed() < Duration::from_secs(120), "the helper does nothing");
                thread::sleep(Duration::from_millis(1));
            }
            false
        }

        fn after_depth(&mut self, _: &Progress) -> ControlFlow<()> {
            ControlFlow::Continue(())
        }
    }

    fn search(helpers: &Helpers, moves: &str, max_nodes: u64, until: fn(&Team) -> bool) -> Report {
        with_task(&game_after(Rule::Freestyle, moves), |task| {
            let (task, team) = (&Task { max_nodes, ..task }, &Team::new());
            let workers = &mut [Worker::new(task), Worker::new(task)];
            let table = &TranspositionTable::new(1 << 20);
            helpers.search(task, team, workers, table, &mut Stalled { team, until }).unwrap()
        })
    }

    #[test]
    fn a_helper_may_spend_the_whole_node_limit_and_give_the_answer() {
        let helpers = Helpers::start(1).unwrap();
        for moves in ["n4 n8 m8 n9", "h8 i9 j8"] {
            let report = search(&helpers, moves, 20_000, |team| team.nodes() >= 20_000);
            // The main thread still finishes its first depth.
            assert!((20_000..22_000).contains(&report.nodes), "{report:?}");
            assert!(report.depth > 5, "{report:?}");
        }
    }

    #[test]
    fn a_helpers_proof_ends_the_search() {
        let (helpers, won) = (Helpers::start(1).unwrap(), "h8 a1 i8 a15 h9 o1 i10 o15");
        let report = search(&helpers, won, u64::MAX, |team| team.is_proven.load(Relaxed));
        assert!(report.score().plies_to_win().is_some(), "{report:?}");
    }
}
