//! Keeping a player's own mistakes, to be set as puzzles.

use std::path::Path;

use anyhow::Result;
use chess_study::puzzles::{Exercise, Intake, Kept, OwnMistake};
use cli_support::Store;
use cli_support::text::printable;

use crate::clock;
use crate::found::Found;
use crate::puzzle_progress::{self, ProgressChange, StoredProgress};

/// Adds `mistakes` to the solver's puzzles.
///
/// # Errors
///
/// If the progress file cannot be read or written.
pub fn keep(data_folder: &Path, mistakes: Vec<OwnMistake>, intake: Intake) -> Result<Found<Kept>> {
    if mistakes.is_empty() {
        return Ok(Found::default());
    }
    let exercises: Vec<Exercise> = mistakes.into_iter().map(Exercise::from).collect();
    let now = clock::now();
    let mut store = Store::<StoredProgress>::in_folder(data_folder);
    store.refresh()?;
    // A change gives no answer, since it may be made later. So they are counted in memory first.
    let kept = store.get_mut().0.keep(exercises.clone(), intake, now);
    store.change([ProgressChange::keep(exercises, intake, now)])?;
    // Beside a large file they wait in a pending file, where they are safe even if this merge fails.
    store.save().ok();
    let damage = store.take_warnings().iter().map(|it| printable(it).into_owned()).collect();
    Ok(Found { value: kept, damage })
}

/// How many of the solver's own mistakes are due now.
pub fn count_due(data_folder: &Path) -> Found<usize> {
    let Found { value: progress, damage } = puzzle_progress::peek(data_folder);
    let own = progress.due(clock::now()).into_iter().filter(|repeat| repeat.exercise.is_own());
    Found { value: own.count(), damage }
}

#[cfg(test)]
mod tests {
    use std::fs::{self, File};

    use chess_study::puzzles::Puzzle;
    use cli_support::Document;

    use super::*;

    fn keep_a_missed_mate(folder: &Path) -> Found<Kept> {
        let fen = "r5k1/5ppp/8/8/8/8/8/4R1K1 b - - 0 1";
        let puzzle = Puzzle::from_lichess(fen, "a8a2 e1e8").unwrap();
        let played = puzzle.position().read_move("Kh1").unwrap();
        keep(folder, vec![OwnMistake::new(puzzle, played)], Intake::AtOnce).unwrap()
    }

    #[test]
    fn a_mistake_that_is_kept_while_the_file_is_locked_is_counted() {
        let folder = tempfile::tempdir().unwrap();
        let lock = File::create(folder.path().join("chess-puzzles.lock")).unwrap();
        lock.lock().unwrap();
        assert_eq!(keep_a_missed_mate(folder.path()).value.new, 1);
        assert!(!folder.path().join("chess-puzzles.json").exists());
        assert_eq!(count_due(folder.path()).value, 1);
    }

    #[test]
    fn a_mistake_is_merged_into_a_large_file_too() {
        let folder = tempfile::tempdir().unwrap();
        let large = StoredProgress::default().to_json() + &" ".repeat(1 << 20);
        fs::write(folder.path().join("chess-puzzles.json"), large).unwrap();
        keep_a_missed_mate(folder.path());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        assert_eq!(count_due(folder.path()).value, 1);
    }

    #[test]
    fn counting_reports_a_damaged_file_and_only_keeping_sets_it_aside() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("chess-puzzles.json");
        fs::write(&path, "{").unwrap();
        assert!(count_due(folder.path()).damage[0].contains("mend or remove"));
        assert!(path.exists());
        assert!(keep_a_missed_mate(folder.path()).damage[0].contains("damaged-1.json"));
    }
}
