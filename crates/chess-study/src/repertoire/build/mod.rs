//! Making a first repertoire from a player's own games.
//!
//! Their [`Habits`] raise a [`Question`] in each position that they meet again and again. An engine
//! gives a [`Verdict`] on each, and habits and verdicts together make a [`Draft`], which is written
//! in chapters.

mod chapters;
mod draft;
mod habits;
mod verdict;

pub use self::draft::Draft;
pub use self::habits::{Habits, OpeningMoves};
pub use self::verdict::{Question, Verdict};
