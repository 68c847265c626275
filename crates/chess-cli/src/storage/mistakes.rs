//! Keeping a player's own mistakes, to be set as puzzles.

use anyhow::Result;
use chess_study::puzzles::{Exercise, OwnMistake};

use super::puzzle_progress::{self, StoredProgress};

/// Adds `mistakes` to the solver's puzzles, and returns how many of their positions were new.
pub(crate) fn keep(mistakes: Vec<OwnMistake>) -> Result<usize> {
    let mut kept = Ok(0);
    if !mistakes.is_empty() {
        puzzle_progress::file()?.change(|StoredProgress(progress)| {
            kept = progress.keep(mistakes.into_iter().map(Exercise::from), puzzle_progress::now());
        })?;
    }
    Ok(kept?)
}
