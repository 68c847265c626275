//! Putting reviews and their puzzles on disk, so that a kill at any moment loses and doubles nothing.
//!
//! A game's puzzles go first, and its review after them. A game with no review is reviewed again,
//! and a position that is among the puzzles already is not added twice.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use chess_core::Color;
use chess_core::tree::GameTree;
use chess_files::library::{Handle, Library};
use chess_files::mistakes;
use chess_study::puzzles::{Intake, OwnMistake};
use chess_study::review::Review;
use cli_support::text::printable;

use super::tally::News;
use crate::review::words;

/// Keeping puzzles rewrites them all, so the next save waits this many times as long as the last
/// took. The games that end meanwhile are saved together, and saving's share of the time never grows.
const DELAY_FACTOR: u32 = 20;

/// A save seems to have taken very long if the program was suspended during it.
const LONGEST_DELAY: Duration = Duration::from_secs(30);

/// A game of the library, with its review.
#[derive(Debug)]
pub struct Reviewed {
    /// Where the game was when it was listed.
    pub handle: Handle,
    /// The game, as it was before the review.
    pub tree: GameTree,
    /// The user's side.
    pub side: Color,
    /// The finished review.
    pub review: Review,
    /// Those of the user's mistakes that make puzzles.
    pub puzzles: Vec<OwnMistake>,
}

/// What came of one game: its review, or why it has none.
pub(super) type Outcome = Result<Box<Reviewed>>;

pub(super) struct Saver<'a> {
    library: &'a Library,
    data_folder: &'a Path,
    next_save: Instant,
}

impl<'a> Saver<'a> {
    pub(super) fn new(library: &'a Library, data_folder: &'a Path) -> Self {
        Self { library, data_folder, next_save: Instant::now() }
    }

    pub(super) fn is_ready(&self) -> bool {
        Instant::now() >= self.next_save
    }

    /// Saves all of `outcomes`, and returns the news of them.
    pub(super) fn save(&mut self, outcomes: Vec<Outcome>) -> Result<Vec<News<Box<Reviewed>>>> {
        let started = Instant::now();
        let games = outcomes.iter().flatten();
        let puzzles = games.flat_map(|game| game.puzzles.clone()).collect();
        let kept = mistakes::keep(self.data_folder, puzzles, Intake::Daily)?;
        self.next_save = Instant::now() + (started.elapsed() * DELAY_FACTOR).min(LONGEST_DELAY);

        let mut news = vec![News::Kept(kept.value)];
        news.extend(kept.damage.into_iter().map(News::Damage));
        for outcome in outcomes {
            news.push(match outcome.and_then(|game| self.store(game)) {
                Ok(game) => News::Reviewed(game),
                Err(why) => News::Skipped(printable(&format!("{why:#} (skipped)")).into_owned()),
            });
        }
        Ok(news)
    }

    fn store(&self, game: Box<Reviewed>) -> Outcome {
        let stored = self.library.update(&game.handle, |tree| game.review.store(tree));
        stored.with_context(|| words::title(&game.tree.tags))?;
        Ok(game)
    }
}
