//! The transposition table: what is known about positions already searched.

use super::value::{Value, Window, is_mate};
use crate::Engine;
use chess_core::{Move, Position};

/// Results of fewer plies than this go to the small part of the table.
const DEEP: i32 = 3;
const SHALLOW_BYTES: usize = 512 << 10;

/// Most nodes are at or near the leaves, where waiting for main memory would cost more than it
/// saves. They have a part of their own, small enough to stay in the processor's cache.
pub(super) struct TranspositionTable {
    deep: Slots,
    shallow: Slots,
    /// Counts searches, so that entries of earlier ones give way.
    age: u8,
}

struct Slots(Vec<Option<Entry>>);

/// The result of searching one position.
#[derive(Clone, Copy)]
pub(super) struct SearchResult {
    pub(super) best: Option<Move>,
    pub(super) value: Value,
    pub(super) bound: Bound,
    pub(super) depth: i32,
}

/// How a value relates to the truth.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bound {
    Exact,
    Lower,
    Upper,
}

/// A result and a raw evaluation, packed into 16 bytes.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub(super) struct Entry {
    /// The low half of the key; the high half chose the slot.
    check: u32,
    best: Option<Move>,
    value: i16,
    raw_eval: i16,
    bound: Bound,
    depth: u8,
    age: u8,
}

impl TranspositionTable {
    pub(super) fn new(mebibytes: usize) -> Self {
        let bytes = mebibytes.clamp(1, Engine::MAX_HASH_MIB) << 20;
        Self { deep: Slots::new(bytes - SHALLOW_BYTES), shallow: Slots::new(SHALLOW_BYTES), age: 0 }
    }

    pub(super) fn clear(&mut self) {
        self.deep.0.fill(None);
        self.shallow.0.fill(None);
    }

    pub(super) fn start_search(&mut self) {
        self.age = self.age.wrapping_add(1);
    }

    /// How many of the first thousand slots this search has filled.
    pub(super) fn hashfull(&self) -> u16 {
        let entries = self.deep.0.iter().take(1_000).flatten();
        entries.filter(|entry| entry.age == self.age).count() as u16
    }

    /// What is known about a position that is about to be searched to `depth`.
    #[inline]
    pub(super) fn probe(&self, position: &Position, depth: i32) -> Option<Entry> {
        let deep = if depth >= DEEP { self.deep.find(position) } else { None };
        deep.or_else(|| self.shallow.find(position))
    }

    /// Records a result reached at `ply`, unless its slot holds a better one of this search.
    #[inline]
    pub(super) fn store(
        &mut self,
        position: &Position,
        ply: usize,
        new: SearchResult,
        raw_eval: Value,
    ) {
        let slots = if new.depth >= DEEP { &mut self.deep } else { &mut self.shallow };
        let (index, check) = (slots.index(position), position.key() as u32);
        let mut best = new.best;
        if let Some(old) = slots.0[index] {
            let is_deeper = old.age == self.age && i32::from(old.depth) > new.depth + 3;
            if is_deeper && new.bound != Bound::Exact {
                return;
            }
            best = best.or(old.best.filter(|_| old.check == check));
        }
        slots.0[index] = Some(Entry {
            check,
            best,
            value: bring_mate_nearer(new.value, ply as Value) as i16,
            raw_eval: raw_eval as i16,
            bound: new.bound,
            depth: new.depth as u8,
            age: self.age,
        });
    }
}

impl Slots {
    /// Where memory is short, there are fewer than `bytes` would hold.
    fn new(bytes: usize) -> Self {
        let (mut slots, mut len) = (Vec::new(), bytes / size_of::<Option<Entry>>());
        while len > 1 && slots.try_reserve_exact(len).is_err() {
            len /= 2;
        }
        slots.resize(len, None);
        Self(slots)
    }

    #[inline]
    fn find(&self, position: &Position) -> Option<Entry> {
        self.0[self.index(position)].filter(|entry| entry.check == position.key() as u32)
    }

    #[inline]
    fn index(&self, position: &Position) -> usize {
        (((position.key() >> 32) * self.0.len() as u64) >> 32) as usize
    }
}

impl Entry {
    /// The result as seen at `ply`. Keys can collide, so its move may be illegal.
    pub(super) fn result(self, ply: usize) -> SearchResult {
        let value = bring_mate_nearer(self.value.into(), -(ply as Value));
        SearchResult { best: self.best, value, bound: self.bound, depth: self.depth.into() }
    }

    pub(super) fn raw_eval(self) -> Value {
        self.raw_eval.into()
    }
}

impl SearchResult {
    /// Whether a search with this `window` would have nothing to add.
    pub(super) fn cuts_off(self, window: Window) -> bool {
        match self.bound {
            Bound::Exact => true,
            Bound::Lower => self.value >= window.beta,
            Bound::Upper => self.value <= window.alpha,
        }
    }

    /// A `static_eval`, moved as far as is needed to agree with this result.
    pub(super) fn refine(self, static_eval: Value) -> Value {
        match self.bound {
            _ if is_mate(self.value) => static_eval,
            Bound::Exact => self.value,
            Bound::Lower => static_eval.max(self.value),
            Bound::Upper => static_eval.min(self.value),
        }
    }
}

impl Bound {
    /// What a search with this `window` proves by returning `value`.
    pub(super) fn of(value: Value, window: Window) -> Self {
        if value >= window.beta {
            Self::Lower
        } else if value > window.alpha {
            Self::Exact
        } else {
            Self::Upper
        }
    }
}

/// The search counts a mate's distance from the root, but the table from the position itself.
fn bring_mate_nearer(value: Value, plies: Value) -> Value {
    if is_mate(value) { value + value.signum() * plies } else { value }
}
