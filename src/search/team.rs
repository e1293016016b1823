//! What the threads of one search share, beside the hash table.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::busy::BusySet;

pub struct Team {
    pub(super) busy: BusySet,
    /// Each thread adds its nodes when it polls its monitor, so this lags by a few hundred.
    nodes: AtomicU64,
    /// The main thread has ended its search.
    pub is_done: AtomicBool,
    /// A helper has found a win, and further depths have confirmed it.
    pub is_proven: AtomicBool,
}

impl Team {
    pub fn new() -> Self {
        Self {
            busy: BusySet::new(),
            nodes: 0.into(),
            is_done: false.into(),
            is_proven: false.into(),
        }
    }

    /// The nodes of all threads. Exact once they have all returned.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// Counts `more` nodes, and returns the new total.
    pub(super) fn add_nodes(&self, more: u64) -> u64 {
        self.nodes.fetch_add(more, Relaxed) + more
    }
}
