//! A player's progress in their openings, and saving it.

use std::mem;
use std::path::Path;

use anyhow::Result;
use chess_core::Position;
use chess_files::puzzle_progress::now;
use chess_files::repertoires::progress::{ProgressChange, StoredProgress};
use chess_study::repertoire::{Progress, ProgressKey};
use cli_support::Store;

/// The progress and its file. Trouble with the file never stops a drill: it becomes a warning. The
/// default starts afresh and saves nothing.
#[derive(Debug, Default)]
pub(super) struct SavedProgress {
    store: Store<StoredProgress>,
    warnings: Vec<String>,
}

impl SavedProgress {
    pub(super) fn open(data_folder: &Path) -> Self {
        let mut store = Store::in_folder(data_folder);
        let warnings = Vec::from_iter(store.refresh().err().map(|error| format!("{error:#}")));
        Self { store, warnings }
    }

    pub(super) fn progress(&self) -> &Progress {
        &self.store.get().0
    }

    pub(super) fn record(&mut self, position: &Position, is_right: bool) {
        let answer = ProgressChange::answer(ProgressKey::of(position), is_right, now());
        self.warnings.extend(self.store.change([answer]).err().map(|error| format!("{error:#}")));
    }

    /// Tries once more to save whatever could not be.
    pub(super) fn close(&mut self) -> Result<()> {
        self.store.save()
    }

    /// A sentence for each thing that has gone wrong with the file since the last call.
    pub(super) fn take_warnings(&mut self) -> Vec<String> {
        [self.store.take_warnings(), mem::take(&mut self.warnings)].concat()
    }
}
