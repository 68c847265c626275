//! What is waiting for the player, from what is on disk.

use chess_files::library::SavedGame;
use chess_files::puzzle_progress;

use crate::background::Background;
use crate::context::{Chess, Context};
use crate::repertoire::{Openings, Overview};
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
    /// `None` until they have been read.
    pub(super) openings: Option<OpeningsToday>,
}

/// The day's work in the user's repertoires.
#[derive(Debug)]
pub(super) struct OpeningsToday {
    /// With the day's new ones.
    moves_due: usize,
    /// The first thing that is wrong with their files.
    pub(super) problem: Option<String>,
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
            openings: None,
        }
    }

    pub(super) fn opening_moves_due(&self) -> usize {
        self.openings.as_ref().map_or(0, |openings| openings.moves_due)
    }

    /// `4 games to review, 6 mistakes and 12 opening moves due`. A newcomer has none.
    pub(super) fn headline(&self) -> Option<String> {
        let to_review =
            counted_if_any(self.games_to_review, "game").map(|it| format!("{it} to review"));
        let due: Vec<String> = [
            counted_if_any(self.mistakes_due, "mistake"),
            counted_if_any(self.opening_moves_due(), "opening move"),
        ]
        .into_iter()
        .flatten()
        .collect();
        let due = (!due.is_empty()).then(|| format!("{} due", due.join(" and ")));
        let parts: Vec<String> = to_review.into_iter().chain(due).collect();
        if parts.is_empty() {
            let is_known = self.games > 0 && self.openings.is_some();
            return is_known.then(|| "Nothing is due today".to_owned());
        }
        Some(parts.join(", "))
    }
}

impl OpeningsToday {
    /// Starts to read the user's repertoires, which may take longer than the screen can wait.
    pub(super) fn start_reading(context: &Context) -> Option<Background<Self>> {
        let folder = context.app.data_folder().ok()?.to_owned();
        Some(Background::start(&context.waker, move || {
            let openings = Openings::load(&folder);
            let overview = Overview::read(&openings, &folder);
            let moves_due = overview.moves_today();
            let problem = overview.warnings.into_iter().chain(openings.books.problems).next();
            Self { moves_due, problem }
        }))
    }
}

/// `4 games`, unless there are none.
pub(super) fn counted_if_any(count: usize, noun: &str) -> Option<String> {
    (count > 0).then(|| counted(count as u64, noun))
}
