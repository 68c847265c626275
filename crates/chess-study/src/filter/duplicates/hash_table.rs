//! A hash table that holds several values for a key, and little else.
//!
//! The standard table is up to half empty, and holds two copies of itself while it grows. This one
//! chains its entries by index, in blocks that never move, and so adds only a key, a link and at
//! most one bucket to each value: 16 bytes.

use std::iter::successors;

const BLOCK: usize = 1 << 12;
/// The link that leads nowhere.
const END: u32 = u32::MAX;

/// Values by key. The keys must be hashes already.
#[derive(Debug)]
pub(super) struct HashTable<T> {
    /// The latest entry of each chain. There is a power of two of them, for one or two entries each.
    buckets: Vec<u32>,
    blocks: Vec<Vec<Entry<T>>>,
    len: u32,
}

#[derive(Debug)]
struct Entry<T> {
    /// In bytes, since a `u64` would pad the entry.
    key: [u8; 8],
    next: u32,
    value: T,
}

impl<T> Default for HashTable<T> {
    fn default() -> Self {
        Self { buckets: vec![END; BLOCK], blocks: Vec::new(), len: 0 }
    }
}

impl<T> HashTable<T> {
    /// The most that an entry costs.
    pub(super) const BYTES_AN_ENTRY: usize = size_of::<Entry<T>>() + size_of::<u32>();

    /// The values of `key`, each with its index.
    pub(super) fn get(&self, key: u64) -> impl Iterator<Item = (usize, &T)> {
        let entry = |link: u32| {
            let index = link as usize;
            Some((index, self.blocks.get(index / BLOCK)?.get(index % BLOCK)?))
        };
        let first = self.buckets[key as usize & (self.buckets.len() - 1)];
        successors(entry(first), move |(_, before)| entry(before.next))
            .filter(move |(_, entry)| entry.key == key.to_le_bytes())
            .map(|(index, entry)| (index, &entry.value))
    }

    /// The value at an `index` that [`get`](Self::get) gave.
    pub(super) fn value_mut(&mut self, index: usize) -> &mut T {
        &mut self.blocks[index / BLOCK][index % BLOCK].value
    }

    /// Adds a value for `key`, unless the table holds four billion already.
    pub(super) fn insert(&mut self, key: u64, value: T) {
        if self.len == END {
            return;
        }
        if self.len as usize == 2 * self.buckets.len() {
            self.double_buckets();
        }
        if (self.len as usize).is_multiple_of(BLOCK) {
            self.blocks.push(Vec::with_capacity(BLOCK));
        }
        let mut entry = Entry { key: key.to_le_bytes(), next: END, value };
        link(&mut self.buckets, &mut entry, self.len);
        self.blocks[self.len as usize / BLOCK].push(entry);
        self.len += 1;
    }

    fn double_buckets(&mut self) {
        let count = 2 * std::mem::take(&mut self.buckets).len();
        self.buckets = vec![END; count];
        for (index, entry) in (0..).zip(self.blocks.iter_mut().flatten()) {
            link(&mut self.buckets, entry, index);
        }
    }
}

/// Puts `entry`, which is at `index`, at the head of its chain.
fn link<T>(buckets: &mut [u32], entry: &mut Entry<T>, index: u32) {
    let bucket = u64::from_le_bytes(entry.key) as usize & (buckets.len() - 1);
    entry.next = std::mem::replace(&mut buckets[bucket], index);
}
