//! A solver's progress while they solve, and saving it.

use std::mem;
use std::path::Path;

use anyhow::Result;
use chess_files::open_game::Audience;
use chess_files::puzzle_progress::{self, ProgressChange, StoredProgress};
use chess_study::puzzles::{Exercise, Outcome, Progress};
use cli_support::Store;

use crate::words;

/// A solver's progress and its file. Trouble with the file never stops a puzzle: it becomes a
/// warning. The default starts afresh and saves nothing.
#[derive(Debug, Default)]
pub struct SavedProgress {
    store: Store<StoredProgress>,
    warnings: Vec<String>,
    /// The solver has heard that the list of puzzles tried is full.
    has_told_of_seen: bool,
}

impl SavedProgress {
    /// The user's progress. A script may read it, but changes only its own copy.
    pub fn open(data_folder: &Path, audience: Audience) -> Self {
        let mut saved = Self { store: Store::in_folder(data_folder), ..Self::default() };
        saved.reload();
        if audience == Audience::Script {
            saved.store.detach();
        }
        saved
    }

    /// The progress, with every result so far.
    pub fn progress(&self) -> &Progress {
        &self.store.get().0
    }

    /// A sentence for each thing that has gone wrong with the file since the last call.
    pub(super) fn take_warnings(&mut self) -> Vec<String> {
        mem::take(&mut self.warnings)
    }

    /// Takes in what other screens and programs have saved.
    pub(super) fn reload(&mut self) {
        let outcome = self.store.refresh();
        self.note_warnings(outcome);
    }

    pub(super) fn record(&mut self, exercise: &Exercise, outcome: Outcome) {
        if self.progress().would_drop_repeat(exercise, outcome) {
            self.warnings.push(words::dropped_puzzles(1));
        }
        if self.progress().seen.len() >= Progress::MAX_SEEN && !self.has_told_of_seen {
            self.has_told_of_seen = true;
            self.warnings.push(format!(
                "Only your latest {} are remembered, so older ones may come again.",
                words::counted(Progress::MAX_SEEN as u64, "puzzle")
            ));
        }
        let attempt = ProgressChange::attempt(exercise.clone(), outcome, puzzle_progress::now());
        let saved = self.store.change([attempt]);
        self.note_warnings(saved);
    }

    pub(super) fn remove(&mut self, exercise: &Exercise) {
        let saved = self.store.change([ProgressChange::remove(exercise.clone())]);
        self.note_warnings(saved);
    }

    /// Tries once more to save whatever could not be.
    pub(super) fn close(&mut self) -> Result<()> {
        let saved = self.store.save();
        self.warnings.extend(self.store.take_warnings());
        saved
    }

    fn note_warnings(&mut self, outcome: Result<()>) {
        self.warnings.extend(self.store.take_warnings());
        if let Err(error) = outcome {
            self.warnings.push(format!("{error:#}"));
        }
    }
}
