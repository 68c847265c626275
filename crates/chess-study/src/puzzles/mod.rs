//! Puzzles: finding them in games, reading them from files, solving them, and a solver's progress.

pub mod finder;

mod attempt;
mod built_in;
mod exercise;
mod explanation;
mod filter;
mod mate;
mod progress;
mod puzzle;
mod reading;

pub use attempt::{Attempt, Hint, Idea, Outcome, Verdict};
pub use built_in::built_in;
pub use exercise::{Alternative, Exercise, Origin, OwnMistake};
pub use explanation::{Explanation, Footnote};
pub use filter::PuzzleFilter;
pub use progress::{Intake, Kept, PastRating, Progress, Repeat, Results};
pub use puzzle::{InvalidPuzzle, Puzzle};
pub use reading::{ReadError, Reader, Row, RowError};
