//! Knowing which files a document was made from, so that only what is new need be read.

use std::path::Path;

use super::document::Document;
use super::pending::Pending;
use crate::fingerprint::Fingerprint;

/// A file of up to this size is rewritten at each change, which takes a few milliseconds.
pub(super) const SMALL_FILE_BYTES: u64 = 1 << 20;
/// Every reader applies the pending files, so no more than these are left beside a large file.
pub(super) const MAX_PENDING_FILES: usize = 100;

/// A data file, and the pending files that were applied to what it holds.
#[derive(Debug)]
pub(super) struct Sources {
    fingerprint: Fingerprint,
    /// The pending files whose changes the data file holds already.
    merged: Vec<String>,
    /// The pending files whose changes were applied after that, oldest first.
    applied: Vec<String>,
}

impl Sources {
    /// A data file that holds `json`, and no pending file yet.
    pub(super) fn new(json: &str, merged: Vec<String>) -> Self {
        Self { fingerprint: Fingerprint::of(json.as_bytes()), merged, applied: Vec::new() }
    }

    /// Whether the data file at `path` is the same, and `pending` has only gained files at its end.
    pub(super) fn are_current<T: Document>(&self, path: &Path, pending: &[Pending<T>]) -> bool {
        let names = self.unmerged(pending).map(|file| &file.name);
        names.take(self.applied.len()).eq(&self.applied)
            && Fingerprint::of_file(path).is_ok_and(|found| found == self.fingerprint)
    }

    /// Makes the changes of those `pending` files that come after the ones applied so far.
    pub(super) fn apply_new<T: Document>(&mut self, pending: &[Pending<T>], document: &mut T) {
        let new_files: Vec<_> = self.unmerged(pending).skip(self.applied.len()).collect();
        for file in new_files {
            file.apply_to(document);
            self.applied.push(file.name.clone());
        }
    }

    /// Notes that the document holds the changes of the pending file of that `name`.
    pub(super) fn add_pending(&mut self, name: String) {
        self.applied.push(name);
    }

    /// Whether the data file is large, and there is room for one more pending file.
    pub(super) fn favour_pending_file(&self) -> bool {
        self.fingerprint.length() > SMALL_FILE_BYTES && self.applied.len() < MAX_PENDING_FILES
    }

    fn unmerged<'a, T: Document>(
        &self,
        pending: &'a [Pending<T>],
    ) -> impl Iterator<Item = &'a Pending<T>> {
        pending.iter().filter(|file| !self.merged.contains(&file.name))
    }
}
