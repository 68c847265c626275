//! Making a first repertoire from a player's own games.
//!
//! Their [`Habits`] raise a [`Question`] in each position that they meet again and again. An engine
//! gives an [`Assessment`] of each, and habits and assessments together make a [`Draft`], which
//! is written in chapters.

mod assessment;
mod chapters;
mod draft;
mod habits;

pub use self::assessment::{Assessment, Question};
pub use self::draft::Draft;
pub use self::habits::{Habits, OpeningMoves};
