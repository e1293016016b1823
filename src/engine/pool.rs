//! The hash table and the threads' workers: their size, their lifetime, and running them together.

use std::hint::black_box;
use std::ops::ControlFlow;
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use super::SearchError;
use crate::search::{BusySet, Monitor, Progress, Report, Task, TranspositionTable, Worker};

const MIB: u64 = 1 << 20;
/// What the process needs beside the table and the workers: code, model, patterns and stacks.
const OVERHEAD: u64 = 12 * MIB;
const SMALLEST_TABLE: u64 = MIB / 16;
/// The largest table that is made without being asked for, and the largest at all.
const LARGEST_AUTOMATIC_TABLE: u64 = 512 * MIB;
const LARGEST_TABLE: u64 = 1 << 36;
/// For sizing the table: an entry for each node, though most are never stored, and a thread's speed.
const BYTES_PER_NODE: u64 = 8;
const NODES_PER_MS: u64 = 1_000;

#[derive(Default)]
pub struct Pool {
    pub memory_limit: Option<u64>,
    pub hash_size: Option<u64>,
    /// With the size that was asked for.
    table: Option<(u64, TranspositionTable)>,
    #[allow(clippy::vec_box, reason = "a worker is too large to move about")]
    workers: Vec<Box<Worker>>,
}

impl Pool {
    pub fn forget(&mut self) {
        self.table = None;
        self.workers.clear();
    }

    /// Searches on every thread until `monitor` stops the first. `time` only sizes the table.
    pub fn search(
        &mut self,
        task: &Task,
        threads: usize,
        time: Duration,
        monitor: &mut dyn Monitor,
    ) -> Result<Report, SearchError> {
        self.resize(task, self.affordable(threads))?;
        self.fit_table(task, time);
        let (Some((_, table)), [main, helpers @ ..]) = (&mut self.table, &mut self.workers[..])
        else {
            return Err(SearchError::OutOfMemory);
        };
        table.next_generation();
        if helpers.is_empty() {
            return main.search(task, table, monitor).ok_or(SearchError::CutShort);
        }
        let (table, done) = (&*table, &AtomicBool::new(false));
        let (max_nodes, busy) = (task.max_nodes / (1 + helpers.len() as u64), BusySet::new());
        let task = &Task { max_nodes, busy: Some(&busy), ..*task };
        thread::scope(|scope| {
            let stop_helpers = StopOnDrop(done);
            // A thread that the system refuses is simply one helper fewer.
            let running: Vec<_> = (helpers.iter_mut())
                .flat_map(|helper| {
                    let search = move || helper.search(task, table, &mut Follower(done));
                    thread::Builder::new().spawn_scoped(scope, search)
                })
                .collect();
            let report = main.search(task, table, monitor);
            drop(stop_helpers);
            let others = (running.into_iter())
                .filter_map(|helper| helper.join().unwrap_or_else(|panic| resume_unwind(panic)));
            Ok(others.fold(report.ok_or(SearchError::CutShort)?, merge))
        })
    }

    /// Goes on with a search on one thread that its monitor has paused.
    pub fn resume(&mut self, task: &Task, monitor: &mut dyn Monitor) -> Option<Report> {
        self.workers.first_mut()?.resume(task, &self.table.as_ref()?.1, monitor)
    }

    /// Has `count` workers ready, or as many as the system has memory for.
    fn resize(&mut self, task: &Task, count: usize) -> Result<(), SearchError> {
        self.workers.truncate(count);
        while self.workers.len() < count && headroom(self.workers.len() + 2).is_some() {
            self.workers.push(Worker::new(task));
        }
        if self.workers.is_empty() { Err(SearchError::OutOfMemory) } else { Ok(()) }
    }

    /// The workers take at most half the memory, and each needs a core: one that waits for its
    /// turn keeps the answer waiting too.
    fn affordable(&self, threads: usize) -> usize {
        if threads == 1 {
            return 1;
        }
        let threads = threads.min(thread::available_parallelism().map_or(1, usize::from));
        let affordable = self
            .memory_limit
            .map_or(u64::MAX, |limit| limit.saturating_sub(OVERHEAD) / 2 / Worker::BYTES);
        (threads as u64).min(affordable).max(1) as usize
    }

    /// Fresh pages cost time, so a short search gets a small table. With a limit of nodes or
    /// depth the size ignores the clock, to keep the search repeatable.
    fn fit_table(&mut self, task: &Task, time: Duration) {
        let nodes = match (task.max_nodes, task.max_depth) {
            (u64::MAX, u32::MAX) => {
                (time.as_millis() as u64).saturating_mul(NODES_PER_MS * self.workers.len() as u64)
            }
            (nodes, depth) => nodes.min(8 << depth.min(21)),
        };
        let suitable =
            nodes.saturating_mul(BYTES_PER_NODE).min(LARGEST_AUTOMATIC_TABLE).next_power_of_two();
        let used = OVERHEAD + Worker::BYTES * self.workers.len() as u64;
        // Each system counts memory in its own way, so a sixteenth stays unspent.
        let room = self.memory_limit.map_or(LARGEST_TABLE, |limit| {
            (limit - limit / 16).saturating_sub(used).min(LARGEST_TABLE)
        });
        let wanted = self.hash_size.unwrap_or(suitable).min(room).max(SMALLEST_TABLE);
        // A new table starts empty, so the old one stays unless it is far too small.
        let is_fit = |size: u64| {
            size == wanted || (self.hash_size.is_none() && size <= room && size * 2 >= wanted)
        };
        if !self.table.as_ref().is_some_and(|&(size, _)| is_fit(size)) {
            self.table = None;
            // A table takes what the system will give, so the threads' stacks are set aside first.
            let _stacks = headroom(self.workers.len());
            self.table = Some((
                wanted,
                TranspositionTable::new(usize::try_from(wanted).unwrap_or(usize::MAX)),
            ));
        }
    }
}

/// Untouched memory for this many workers, if the system grants it. A failed allocation elsewhere
/// would end the process.
fn headroom(workers: usize) -> Option<Vec<u8>> {
    let mut room = Vec::new();
    room.try_reserve_exact(workers * Worker::BYTES as usize).ok()?;
    Some(black_box(room))
}

/// The better of two threads' findings, with the nodes of both.
fn merge(main: Report, helper: Report) -> Report {
    let nodes = main.nodes + helper.nodes;
    let has_won = |report: &Report| report.score().plies_to_win().is_some();
    let is_better = if has_won(&main) || has_won(&helper) {
        helper.score() > main.score()
    } else {
        helper.depth > main.depth
    };
    Report { nodes, ..if is_better { helper } else { main } }
}

/// Keeps a helper searching until the main thread is done.
struct Follower<'a>(&'a AtomicBool);

impl Monitor for Follower<'_> {
    fn should_stop(&mut self) -> bool {
        self.0.load(Relaxed)
    }

    fn after_depth(&mut self, _: &Progress) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }
}

/// Releases the helpers even if the main thread panics.
struct StopOnDrop<'a>(&'a AtomicBool);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}
