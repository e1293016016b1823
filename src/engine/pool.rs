//! The hash table and the threads' workers: their number, size and lifetime.

use std::hint::black_box;
use std::thread;
use std::time::Duration;

use super::SearchError;
use super::helpers::Helpers;
use crate::search::{Monitor, Report, Task, Team, TranspositionTable, Worker};

const MIB: u64 = 1 << 20;
/// What the process needs beside the table and the workers: code, model, patterns and stacks.
const OVERHEAD: u64 = 12 * MIB;
const SMALLEST_TABLE: u64 = MIB / 16;
/// The largest table that is made without being asked for, and the largest at all.
const LARGEST_AUTOMATIC_TABLE: u64 = 512 * MIB;
const LARGEST_TABLE: u64 = 1 << 36;
/// Estimates for sizing the table: one entry for each node, and the speed of one thread.
const BYTES_PER_NODE: u64 = 8;
const NODES_PER_MS: u64 = 1_000;

#[derive(Default)]
pub struct Pool {
    pub memory_limit: Option<u64>,
    pub hash_size: Option<u64>,
    /// The table, after the size that was asked for. The system may have granted less.
    table: Option<(u64, TranspositionTable)>,
    #[allow(clippy::vec_box, reason = "a worker is too large to move about")]
    workers: Vec<Box<Worker>>,
    helpers: Option<Helpers>,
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
        let (_, table) = self.table.as_mut().ok_or(SearchError::OutOfMemory)?;
        table.next_generation();
        let report = match (&self.helpers, &mut self.workers[..]) {
            (Some(helpers), workers @ [_, _, ..]) => {
                helpers.search(task, &Team::new(), workers, table, monitor)
            }
            (_, workers) => workers[0].search(task, table, monitor),
        };
        report.ok_or(SearchError::CutShort)
    }

    /// Goes on with a search on one thread that its monitor has paused.
    pub fn resume(&mut self, task: &Task, monitor: &mut dyn Monitor) -> Option<Report> {
        self.workers.first_mut()?.resume(task, &self.table.as_ref()?.1, monitor)
    }

    /// Makes `count` workers, or as many as the system has memory for.
    fn resize(&mut self, task: &Task, count: usize) -> Result<(), SearchError> {
        self.workers.truncate(count);
        while self.workers.len() < count && headroom(self.workers.len() + 2).is_some() {
            self.workers.push(Worker::new(task));
        }
        let helpers = self.workers.len().checked_sub(1).ok_or(SearchError::OutOfMemory)?;
        if helpers > 0 && self.helpers.as_ref().is_none_or(|ready| ready.count() != helpers) {
            self.helpers = Helpers::start(helpers);
        }
        Ok(())
    }

    /// How many of `threads` to use. The workers may take half the memory, and each needs a core,
    /// since the answer has to wait for a thread that is not running.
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

    /// Sizes the table for the search. First touching a page costs time, so a short search gets a
    /// small table. Under a limit of nodes or depth the size ignores the clock, to keep the search
    /// repeatable.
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

/// Reserves memory for this many workers, to find out whether the system grants it. An ordinary
/// allocation that fails would abort the process.
fn headroom(workers: usize) -> Option<Vec<u8>> {
    let mut room = Vec::new();
    room.try_reserve_exact(workers * Worker::BYTES as usize).ok()?;
    Some(black_box(room))
}
