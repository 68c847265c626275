//! Working something out for every file of a collection, while a screen goes on.

use std::sync::Arc;
use std::thread;

use chess_study::explorer::Index;

use super::derived::{Derived, Outline, Part, Waker};
use super::listed_file::{Files, ListedFile, count_games};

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
        for file in files {
            // If the file has changed meanwhile, it will be listed again.
            let fill = |games, part: &mut T| _ = file.visit(games, &mut |game| part.add(game));
            self.0(file).make(file.rows.len(), fill, waker);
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
