//! What is waiting for the player, from what is on disk.

use chess_files::library::SavedGame;
use chess_files::puzzle_progress;

use crate::context::Chess;
use crate::words::counted;

/// The day's work.
#[derive(Debug, Default)]
pub(super) struct Today {
    /// The game that was left last.
    pub(super) unfinished: Option<SavedGame>,
    /// How many the library holds.
    pub(super) games: usize,
    pub(super) games_to_review: usize,
    pub(super) mistakes_due: usize,
}

impl Today {
    pub(super) fn read(chess: &Chess) -> Self {
        let library = chess.library();
        let summary = library.summary();
        Self {
            unfinished: library.latest_unfinished(),
            games: summary.games,
            games_to_review: summary.to_review,
            mistakes_due: chess
                .data_folder()
                .map_or(0, |folder| puzzle_progress::mistakes_due(folder, puzzle_progress::now())),
        }
    }

    /// `4 games to review, 6 mistakes due`. A newcomer has none.
    pub(super) fn headline(&self) -> Option<String> {
        let count = |count: usize, noun| (count > 0).then(|| counted(count as u64, noun));
        let to_review = count(self.games_to_review, "game").map(|it| format!("{it} to review"));
        let due: Vec<String> =
            [count(self.mistakes_due, "mistake")].into_iter().flatten().collect();
        let due = (!due.is_empty()).then(|| format!("{} due", due.join(" and ")));
        let parts: Vec<String> = to_review.into_iter().chain(due).collect();
        if parts.is_empty() {
            return (self.games > 0).then(|| "Nothing is due today".to_owned());
        }
        Some(parts.join(", "))
    }
}
