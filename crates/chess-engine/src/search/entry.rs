//! What the transposition table knows about one position, and how threads share that.

use std::sync::atomic::{AtomicU64, Ordering};

use chess_core::Move;

use super::value::{Value, Window, is_mate};

/// The result of searching one position.
#[derive(Clone, Copy)]
pub(super) struct SearchResult {
    pub(super) best: Option<Move>,
    pub(super) value: Value,
    pub(super) bound: Bound,
    pub(super) depth: i32,
}

/// How a value relates to the truth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    Exact = 1,
    Lower,
    Upper,
}

/// A result and a raw evaluation, in 16 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(16))]
pub(super) struct Entry {
    /// The low half of the position's key; the high half chose the slot.
    pub(super) key: u32,
    best: Option<Move>,
    value: i16,
    raw_eval: i16,
    bound: Bound,
    depth: u8,
    /// The search that made it.
    pub(super) age: u8,
}

/// A place for an entry, which threads read and write without a lock.
///
/// Its two words are not written as one, so a reader may get half each of two entries. The key
/// is therefore stored mixed with the other word: a torn entry then has the key of no position,
/// and a probe misses it (Hyatt and Mann's lockless hashing).
#[derive(Default)]
#[repr(align(16))]
pub(super) struct SharedSlot([AtomicU64; 2]);

impl Entry {
    /// The entry for a `result` reached at `ply`.
    #[inline]
    pub(super) fn new(
        key: u32,
        result: SearchResult,
        ply: usize,
        raw_eval: Value,
        age: u8,
    ) -> Self {
        Self {
            key,
            best: result.best,
            value: shift_mate(result.value, ply as Value) as i16,
            raw_eval: raw_eval as i16,
            bound: result.bound,
            depth: result.depth as u8,
            age,
        }
    }

    /// What to put in a slot that holds `old`: nothing, if that is a better entry of this search.
    #[inline]
    pub(super) fn replacing(self, old: Option<Self>) -> Option<Self> {
        let Some(old) = old else { return Some(self) };
        let is_deeper = old.age == self.age && i32::from(old.depth) > i32::from(self.depth) + 3;
        if is_deeper && self.bound != Bound::Exact {
            return None;
        }
        let best = if old.key == self.key { self.best.or(old.best) } else { self.best };
        Some(Self { best, ..self })
    }

    /// The result as seen at `ply`. Keys can collide, so its move may be illegal.
    pub(super) fn result(self, ply: usize) -> SearchResult {
        let value = shift_mate(self.value.into(), -(ply as Value));
        SearchResult { best: self.best, value, bound: self.bound, depth: self.depth.into() }
    }

    pub(super) fn raw_eval(self) -> Value {
        self.raw_eval.into()
    }
}

impl SharedSlot {
    #[inline]
    pub(super) fn load(&self) -> Option<Entry> {
        let [head, body] = self.0.each_ref().map(|word| word.load(Ordering::Relaxed));
        let [.., bound, depth, age, _] = body.to_le_bytes();
        Some(Entry {
            key: head as u32 ^ fold(body),
            best: Move::from_bits((head >> 32) as u32),
            value: body as i16,
            raw_eval: (body >> 16) as i16,
            bound: [Bound::Exact, Bound::Lower, Bound::Upper]
                .into_iter()
                .find(|&known| known as u8 == bound)?,
            depth,
            age,
        })
    }

    #[inline]
    pub(super) fn store(&self, entry: Entry) {
        let body = u64::from_le_bytes([0, 0, 0, 0, entry.bound as u8, entry.depth, entry.age, 0])
            | u64::from(entry.raw_eval as u16) << 16
            | u64::from(entry.value as u16);
        let best = entry.best.map_or(u32::MAX, Move::to_bits);
        let head = u64::from(best) << 32 | u64::from(entry.key ^ fold(body));
        self.0[0].store(head, Ordering::Relaxed);
        self.0[1].store(body, Ordering::Relaxed);
    }

    /// The search that made its entry, if it has one.
    pub(super) fn age(&self) -> Option<u8> {
        self.load().map(|entry| entry.age)
    }

    /// No bound is 0, so that marks it as empty.
    pub(super) fn clear(&self) {
        self.0[1].store(0, Ordering::Relaxed);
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
        if is_mate(self.value) {
            return static_eval;
        }
        match self.bound {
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
/// This brings a mate so many `plies` nearer.
fn shift_mate(value: Value, plies: Value) -> Value {
    if is_mate(value) { value + value.signum() * plies } else { value }
}

/// The two halves of a word, mixed into one.
fn fold(word: u64) -> u32 {
    (word ^ word >> 32) as u32
}

#[cfg(test)]
mod tests {
    use chess_core::Position;

    use super::*;

    fn entry(key: u32, best: Option<Move>, value: Value) -> Entry {
        Entry::new(key, SearchResult { best, value, bound: Bound::Upper, depth: 99 }, 0, -7, 255)
    }

    #[test]
    fn a_shared_slot_gives_back_every_kind_of_move() {
        let position: Position = "1r2k3/P7/8/3pP3/8/8/8/R3K2R w KQ d6 0 9".parse().unwrap();
        let slot = SharedSlot::default();
        assert_eq!(slot.load(), None);
        for best in position.legal_moves().into_iter().map(Some).chain([position.pass(), None]) {
            slot.store(entry(0xDEAD_BEEF, best, -31_990));
            assert_eq!(slot.load(), Some(entry(0xDEAD_BEEF, best, -31_990)));
        }
        slot.clear();
        assert_eq!(slot.load(), None);
    }

    #[test]
    fn a_torn_entry_belongs_to_neither_position() {
        let slot = SharedSlot::default();
        let other = SharedSlot::default();
        slot.store(entry(1 << 20, None, 30));
        other.store(entry(2 << 20, None, 900));
        slot.0[1].store(other.0[1].load(Ordering::Relaxed), Ordering::Relaxed);
        assert!(![1 << 20, 2 << 20].contains(&slot.load().unwrap().key));
    }
}
