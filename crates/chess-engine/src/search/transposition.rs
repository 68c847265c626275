//! The transposition table: what is known about positions already searched.

use std::sync::Arc;

use chess_core::Position;

use super::entry::{Entry, SearchResult, SharedSlot};
use super::value::Value;

/// The size of the largest table.
pub(crate) const MAX_HASH_MIB: usize = 1024;
/// Results of fewer plies than this go to the small part of the table.
const DEEP: i32 = 3;
const SHALLOW_BYTES: usize = 512 << 10;

/// One thread's view of the table.
///
/// Most nodes are at or near the leaves, where waiting for main memory or for another core would
/// cost more than it saves. So each thread keeps those in a part of its own, small enough to stay
/// in its processor's cache, and all share the rest.
pub(super) struct TranspositionTable {
    deep: Arc<Vec<SharedSlot>>,
    shallow: Vec<Option<Entry>>,
    /// Counts searches, so that entries of earlier ones give way.
    age: u8,
}

impl TranspositionTable {
    pub(super) fn new(mebibytes: usize) -> Self {
        let bytes = mebibytes.clamp(1, MAX_HASH_MIB) << 20;
        Self { deep: Arc::new(slots(bytes - SHALLOW_BYTES)), shallow: slots(SHALLOW_BYTES), age: 0 }
    }

    /// The same table, for another thread.
    pub(super) fn share(&self) -> Self {
        Self { deep: Arc::clone(&self.deep), shallow: slots(SHALLOW_BYTES), age: self.age }
    }

    /// Empties the shared part and this thread's own.
    pub(super) fn clear(&mut self) {
        self.deep.iter().for_each(SharedSlot::clear);
        self.shallow.fill(None);
    }

    pub(super) fn start_search(&mut self) {
        self.age = self.age.wrapping_add(1);
    }

    /// How many of the first thousand slots this search has filled.
    pub(super) fn hashfull(&self) -> u16 {
        self.deep.iter().take(1_000).filter(|slot| slot.age() == Some(self.age)).count() as u16
    }

    /// What is known about a position that is about to be searched to `depth`.
    #[inline]
    pub(super) fn probe(&self, position: &Position, depth: i32) -> Option<Entry> {
        let is_hit = |entry: &Entry| entry.key == position.key() as u32;
        let deep = if depth >= DEEP { self.deep_slot(position).load() } else { None };
        let shallow = || self.shallow[index(position, self.shallow.len())].filter(is_hit);
        deep.filter(is_hit).or_else(shallow)
    }

    /// Records a `result` reached at `ply`, unless its slot holds a better one of this search.
    #[inline]
    pub(super) fn store(
        &mut self,
        position: &Position,
        ply: usize,
        result: SearchResult,
        raw_eval: Value,
    ) {
        let new = Entry::new(position.key() as u32, result, ply, raw_eval, self.age);
        if result.depth >= DEEP {
            let slot = self.deep_slot(position);
            if let Some(entry) = new.replacing(slot.load()) {
                slot.store(entry);
            }
        } else {
            let index = index(position, self.shallow.len());
            if let Some(entry) = new.replacing(self.shallow[index]) {
                self.shallow[index] = Some(entry);
            }
        }
    }

    #[inline]
    fn deep_slot(&self, position: &Position) -> &SharedSlot {
        &self.deep[index(position, self.deep.len())]
    }
}

/// Empty slots. Where memory is short, there are fewer than `bytes` would hold.
fn slots<Slot: Default>(bytes: usize) -> Vec<Slot> {
    let mut slots = Vec::new();
    let mut len = bytes / size_of::<Slot>();
    while len > 1 && slots.try_reserve_exact(len).is_err() {
        len /= 2;
    }
    slots.resize_with(len, Slot::default);
    slots
}

#[inline]
fn index(position: &Position, slots: usize) -> usize {
    (((position.key() >> 32) * slots as u64) >> 32) as usize
}
