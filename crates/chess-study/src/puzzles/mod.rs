//! Puzzles.

pub mod finder;

mod built_in;
mod puzzle;

pub use built_in::built_in;
pub use puzzle::{InvalidPuzzle, Puzzle};
