//! Puzzles, one after another: the solver's own mistakes, the built-in set, or those of a file.

mod command;
mod keys;
mod progress;
mod read_ahead;
mod run;
mod screen;
mod session;
mod source;
#[cfg(test)]
mod tests;
mod training;
mod view;
mod words;

pub use self::progress::SavedProgress;
pub use self::read_ahead::Rows;
pub use self::screen::PuzzleScreen;
pub use self::session::PuzzleSession;
pub use self::source::Source;
pub use self::words::statistics;
