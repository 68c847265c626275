//! Keeping a player's own mistakes, to be set as puzzles.

use anyhow::Result;
use chess_study::puzzles::{Exercise, OwnMistake};

use super::puzzle_progress::{self, StoredProgress};

/// Adds `mistakes` to the solver's puzzles, and returns how many of their positions were new.
pub fn keep(mistakes: Vec<OwnMistake>) -> Result<usize> {
    let mut kept = Ok(0);
    if !mistakes.is_empty() {
        // Each takes a short search, which is no reason to keep the file locked.
        let exercises: Vec<Exercise> = mistakes.into_iter().map(Exercise::from).collect();
        puzzle_progress::file()?.change(|StoredProgress(progress)| {
            kept = progress.keep(exercises, puzzle_progress::now());
        })?;
    }
    Ok(kept?)
}
