//! Keeping a player's own mistakes, to be set as puzzles.

use std::path::Path;

use anyhow::Result;
use chess_study::puzzles::{Exercise, Kept, OwnMistake, Pace};
use cli_support::Store;

use crate::puzzle_progress::{self, ProgressChange, StoredProgress};

/// Adds `mistakes` to the solver's puzzles.
///
/// # Errors
///
/// If the progress file cannot be read or written.
pub fn keep(data_folder: &Path, mistakes: Vec<OwnMistake>, pace: Pace) -> Result<Kept> {
    if mistakes.is_empty() {
        return Ok(Kept::default());
    }
    let exercises: Vec<Exercise> = mistakes.into_iter().map(Exercise::from).collect();
    let now = puzzle_progress::now();
    let mut store = Store::<StoredProgress>::in_folder(data_folder);
    store.refresh()?;
    // A change gives no answer, since it may be made later. So they are counted on a copy.
    let mut copy = store.get().0.clone();
    let kept = copy.keep(exercises.clone(), pace, now);
    store.change([ProgressChange::keep(exercises, pace, now)])?;
    Ok(kept)
}
