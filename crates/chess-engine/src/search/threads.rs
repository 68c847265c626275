//! Searching on several threads ("lazy SMP").
//!
//! Every thread searches the same position by itself. They talk only through the transposition
//! table, where each finds branches that another has finished, and so they drift to different work.

use std::hint::black_box;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;
use std::{panic, thread};

use chess_core::{Game, Move};

use super::state::{Memory, Search};
use super::transposition::TranspositionTable;
use crate::limits::Budget;
use crate::{Analysis, Monitor};

/// Ample for a helper's tables and its stack.
const HELPER_BYTES: usize = 8 << 20;

/// What each thread remembers between searches. The threads themselves last for one search.
pub(crate) struct Threads {
    /// That of the caller's thread, which reports, and decides when to stop.
    main: Memory,
    helpers: Vec<Memory>,
}

impl Threads {
    /// One thread, with a table of this size.
    pub(crate) fn new(mebibytes: usize) -> Self {
        Self { main: Memory::new(TranspositionTable::new(mebibytes)), helpers: Vec::new() }
    }

    /// Where memory is short, there are fewer than `count`.
    pub(crate) fn set_count(&mut self, mut count: usize) {
        // Without `black_box`, the compiler would drop an allocation that nothing uses.
        let has_room = |bytes| black_box(&mut Vec::<u8>::new()).try_reserve_exact(bytes).is_ok();
        while count > 1 + self.helpers.len() && !has_room((count - 1) * HELPER_BYTES) {
            count -= 1;
        }
        self.helpers.resize_with(count - 1, || Memory::new(self.main.table.share()));
    }

    pub(crate) fn resize(&mut self, mebibytes: usize) {
        // The old table goes first, so that two large ones are never held at once.
        self.renew_helpers_after(|main| {
            main.table = TranspositionTable::new(1);
            main.table = TranspositionTable::new(mebibytes);
        });
    }

    pub(crate) fn clear(&mut self) {
        self.renew_helpers_after(Memory::clear);
    }

    fn renew_helpers_after(&mut self, change: impl FnOnce(&mut Memory)) {
        let count = 1 + self.helpers.len();
        self.helpers.clear();
        change(&mut self.main);
        self.set_count(count);
    }

    /// The main thread's analysis, unless a helper got deeper.
    pub(crate) fn search(
        &mut self,
        game: &Game,
        only_moves: &[Move],
        budget: Budget,
        monitor: &mut dyn Monitor,
    ) -> Option<Analysis> {
        let budget = Budget { nodes: budget.nodes / (1 + self.helpers.len() as u64), ..budget };
        let nodes = &AtomicU64::new(0);
        let is_done = &AtomicBool::new(false);
        let help = |memory| {
            let mut monitor = Helper { is_done };
            Search::new(game, memory, budget, nodes, &mut monitor).run(game, only_moves)
        };
        thread::scope(|scope| {
            let start = |memory| thread::Builder::new().spawn_scoped(scope, move || help(memory));
            // A thread that the system refuses is only a loss of speed.
            let helpers: Vec<_> = self.helpers.iter_mut().flat_map(start).collect();
            let search = Search::new(game, &mut self.main, budget, nodes, monitor);
            let found = search.run(game, only_moves);
            is_done.store(true, Ordering::Relaxed);
            let others = helpers.into_iter().filter_map(|helper| {
                helper.join().unwrap_or_else(|panic| panic::resume_unwind(panic))
            });
            let found = found?;
            let deeper =
                others.filter(|other| other.depth > found.depth).max_by_key(|other| other.depth);
            let Some(mut deeper) = deeper else { return Some(found) };
            deeper.nodes = deeper.nodes.max(found.nodes);
            monitor.report(&deeper);
            Some(deeper)
        })
    }
}

/// A helper's monitor: no time passes, so it goes on until the main thread is done.
struct Helper<'a> {
    is_done: &'a AtomicBool,
}

impl Monitor for Helper<'_> {
    fn elapsed(&self) -> Duration {
        Duration::ZERO
    }

    fn should_stop(&self) -> bool {
        self.is_done.load(Ordering::Relaxed)
    }
}
