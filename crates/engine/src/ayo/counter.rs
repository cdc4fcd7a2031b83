//! Counts a search's nodes against its budget.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use crate::Budget;

/// The clock is read once in this many nodes.
const CLOCK_INTERVAL: u64 = 1024;

/// What the threads of one search have in common.
pub struct SharedCount<'a> {
    budget: &'a Budget,
    nodes: AtomicU64,
    closed: AtomicBool,
}

impl<'a> SharedCount<'a> {
    /// Starts the count at `nodes`, which have been spent already.
    pub fn new(budget: &'a Budget, nodes: u64) -> Self {
        Self { budget, nodes: AtomicU64::new(nodes), closed: AtomicBool::new(false) }
    }

    /// Stops every thread.
    pub fn close(&self) {
        self.closed.store(true, Relaxed);
    }
}

/// One thread's count. A node is a move made.
pub struct NodeCounter<'a> {
    shared: &'a SharedCount<'a>,
    unreported: u64,
    /// How many nodes may be counted before the budget is looked at again.
    check_after: u64,
    spent: bool,
}

impl<'a> NodeCounter<'a> {
    pub fn new(shared: &'a SharedCount<'a>) -> Self {
        Self { shared, unreported: 0, check_after: 0, spent: false }
    }

    #[inline(always)]
    pub fn count(&mut self, nodes: u64) {
        self.unreported += nodes;
    }

    /// Whether the search must stop. Once true, this stays true.
    #[inline(always)]
    pub fn is_spent(&mut self) -> bool {
        if self.unreported >= self.check_after {
            self.check_budget();
        }
        self.spent
    }

    /// The nodes of every thread so far.
    pub fn nodes(&self) -> u64 {
        self.shared.nodes.load(Relaxed) + self.unreported
    }

    #[cold]
    fn check_budget(&mut self) {
        let SharedCount { budget, nodes, closed } = self.shared;
        let unreported = std::mem::take(&mut self.unreported);
        let nodes = nodes.fetch_add(unreported, Relaxed) + unreported;
        self.spent |= budget.is_spent(nodes) || closed.load(Relaxed);
        self.check_after = budget.nodes().saturating_sub(nodes).min(CLOCK_INTERVAL);
    }
}
