//! Working something out for every file of a collection, while a screen goes on.

use std::sync::Arc;
use std::thread;

use chess_study::explorer::Index;
use chess_study::openings;

use super::derived::{Derived, Outline, Part, Waker};
use super::files::{Files, count_games};
use super::listed_file::ListedFile;

/// The making of a `T`, known by where a file keeps that.
pub(super) struct Task<T>(fn(&ListedFile) -> &Derived<T>);

/// Finding each game's opening and length, for the list.
pub(super) const OUTLINES: Task<Vec<Outline>> = Task(|file| &file.outlines);

/// Indexing the positions, for the explorer.
pub(super) const INDEX: Task<Index> = Task(|file| &file.index);

impl<T: Part> Task<T> {
    /// Starts it on another thread. `waker` is called as it goes on, and when it is done.
    pub(super) fn start(self, files: &Files, waker: &Waker) {
        if self.percent_done(files).is_none() {
            return;
        }
        let files = files.clone();
        let waker = Arc::clone(waker);
        thread::spawn(move || {
            self.finish(&files, &waker);
            waker();
        });
    }

    /// Does it on this thread, or waits for the one that is doing it.
    pub(super) fn finish(&self, files: &Files, waker: &Waker) {
        // Both the list and the explorer show names.
        openings::load();
        for file in files {
            self.0(file).make(file.rows.len(), |index| file.text(index).ok(), waker);
        }
    }

    /// How far it has come; `None` once it is done.
    pub(super) fn percent_done(&self, files: &Files) -> Option<usize> {
        if files.iter().all(|file| self.0(file).is_made()) {
            return None;
        }
        let done: usize = files.iter().map(|file| self.0(file).games_done()).sum();
        Some(100 * done / count_games(files).max(1))
    }
}
