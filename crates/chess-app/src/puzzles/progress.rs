//! A solver's progress while they solve, and saving it.

use std::path::Path;

use chess_files::clock;
use chess_files::open_game::Audience;
use chess_files::puzzle_progress::{ProgressChange, StoredProgress};
use chess_study::puzzles::{Exercise, Outcome, Progress};

use crate::saved::Saved;
use crate::words;

/// A solver's progress and its file. The default starts afresh and saves nothing.
#[derive(Debug, Default)]
pub struct SavedProgress {
    pub(super) file: Saved<StoredProgress>,
    /// The solver has heard that the list of puzzles tried is full.
    has_told_of_seen: bool,
}

impl SavedProgress {
    /// The user's progress. A script may read it, but changes only its own copy.
    pub fn open(data_folder: &Path, audience: Audience) -> Self {
        Self { file: Saved::open(data_folder, audience), has_told_of_seen: false }
    }

    /// The progress, with every result so far.
    pub fn progress(&self) -> &Progress {
        &self.file.get().0
    }

    pub(super) fn record(&mut self, exercise: &Exercise, outcome: Outcome) {
        if self.progress().would_drop_repeat(exercise, outcome) {
            self.file.warn(words::dropped_puzzles(1));
        }
        if self.progress().seen.len() >= Progress::MAX_SEEN && !self.has_told_of_seen {
            self.has_told_of_seen = true;
            self.file.warn(format!(
                "Only your latest {} are remembered, so older ones may come again.",
                words::counted(Progress::MAX_SEEN as u64, "puzzle")
            ));
        }
        self.file.change(ProgressChange::attempt(exercise.clone(), outcome, clock::now()));
    }

    pub(super) fn remove(&mut self, exercise: &Exercise) {
        self.file.change(ProgressChange::remove(exercise.clone()));
    }
}
