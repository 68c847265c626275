//! What is waiting for the player, from what is on disk.

use std::path::Path;

use chess_files::library::{Library, SavedGame};
use chess_files::mistakes;

use crate::repertoire::{Openings, Overview};
use crate::words::counted;

/// The day's work.
#[derive(Debug, Default)]
pub(super) struct Today {
    /// The game that was left last.
    pub(super) unfinished: Option<SavedGame>,
    pub(super) counts: Counts,
}

/// How much there is of each kind of work.
#[derive(Debug, Default)]
pub(super) struct Counts {
    /// How many the library holds.
    pub(super) games: usize,
    pub(super) games_to_review: usize,
    pub(super) mistakes_due: usize,
    /// Those that are due, and the day's new ones.
    pub(super) opening_moves: usize,
    /// The first thing that is wrong with the files of the puzzles and the repertoires.
    pub(super) problem: Option<String>,
}

impl Counts {
    /// With many games, puzzles or opening moves, this takes longer than a screen can wait.
    pub(super) fn read(library: &Library, data_folder: &Path) -> Self {
        let summary = library.summary();
        let mistakes_due = mistakes::count_due(data_folder);
        let openings = Openings::load(data_folder);
        let overview = Overview::read(&openings, data_folder);
        let opening_moves = overview.moves_today();
        let problems = [mistakes_due.damage, overview.warnings, openings.books.problems];
        Self {
            games: summary.games,
            games_to_review: summary.to_review,
            mistakes_due: mistakes_due.value,
            opening_moves,
            problem: problems.into_iter().flatten().next(),
        }
    }

    /// `4 games to review, 6 mistakes due, 12 opening moves to drill`. A newcomer has none.
    pub(super) fn headline(&self) -> Option<String> {
        let work = [
            counted_if_any(self.games_to_review, "game").map(|it| format!("{it} to review")),
            counted_if_any(self.mistakes_due, "mistake").map(|it| format!("{it} due")),
            counted_if_any(self.opening_moves, "opening move").map(|it| format!("{it} to drill")),
        ];
        let parts: Vec<String> = work.into_iter().flatten().collect();
        if parts.is_empty() {
            return (self.games > 0).then(|| "Nothing is due today".to_owned());
        }
        Some(parts.join(", "))
    }
}

/// `4 games`, unless there are none.
pub(super) fn counted_if_any(count: usize, noun: &str) -> Option<String> {
    (count > 0).then(|| counted(count as u64, noun))
}
