//! A solver's progress while they solve, and saving it.

use std::time::Duration;

use anyhow::Result;
use chess_study::puzzles::{Exercise, Outcome, Progress};
use cli_support::DataFile;

use chess_files::storage::game_file::Audience;
use chess_files::storage::puzzle_progress::{self, StoredProgress};

/// How long a result waits for another program's save before it is put off until the next.
const PATIENCE: Duration = Duration::from_millis(200);

/// Results are applied to the file as it is when they are saved, so two programs lose none of each
/// other's. One that cannot be saved is tried again with the next, and at the end.
#[derive(Debug, Default)]
pub struct SavedProgress {
    progress: Progress,
    /// `None` if nothing is to be saved.
    file: Option<DataFile<StoredProgress>>,
    unsaved: Vec<(Exercise, Outcome, i64)>,
    warnings: Vec<String>,
}

impl SavedProgress {
    /// The user's progress. A script may read it, but changes only its own copy.
    pub fn open(audience: Audience) -> Self {
        match puzzle_progress::file() {
            Ok(file) => Self::of_file(file, audience),
            Err(_) if audience == Audience::Script => Self::default(),
            Err(error) => Self { warnings: vec![format!("{error:#}")], ..Self::default() },
        }
    }

    pub fn of_file(file: DataFile<StoredProgress>, audience: Audience) -> Self {
        let mut saved = Self { file: Some(file), ..Self::default() };
        saved.reload();
        saved.file = saved.file.filter(|_| audience == Audience::Person);
        saved
    }

    /// Takes in what other screens and programs have saved.
    pub(super) fn reload(&mut self) {
        let Some(file) = self.file.as_mut().filter(|_| self.unsaved.is_empty()) else { return };
        match file.read() {
            Ok(StoredProgress(progress)) => self.progress = progress,
            Err(error) => self.warnings.push(format!("{error:#}")),
        }
        self.warnings.extend(file.take_warnings());
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// A sentence for each thing that has gone wrong with the file since the last call.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    pub(super) fn record(&mut self, exercise: &Exercise, outcome: Outcome) {
        let now = puzzle_progress::now();
        self.progress.record(exercise, outcome, now);
        if self.file.is_some() {
            self.unsaved.push((exercise.clone(), outcome, now));
            if let Err(error) = self.save(Some(PATIENCE)) {
                self.warnings.push(format!("{error:#}"));
            }
        }
    }

    /// Saves what is left, however long that takes.
    pub(super) fn close(&mut self) -> Result<()> {
        self.save(None)
    }

    fn save(&mut self, patience: Option<Duration>) -> Result<()> {
        let Some(file) = self.file.as_mut().filter(|_| !self.unsaved.is_empty()) else {
            return Ok(());
        };
        let apply = |StoredProgress(progress): &mut StoredProgress| {
            for (exercise, outcome, time) in &self.unsaved {
                progress.record(exercise, *outcome, *time);
            }
        };
        let saved = match patience {
            Some(patience) => file.try_change(patience, apply),
            None => file.change(apply).map(Some),
        };
        self.warnings.extend(file.take_warnings());
        if let Some(StoredProgress(progress)) = saved? {
            self.progress = progress;
            self.unsaved.clear();
        }
        Ok(())
    }
}
