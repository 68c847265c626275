//! Reviewing the user's games that have no review yet.
//!
//! One [`Job`] serves `review --new` and the screen, and both tell of it in the same [`words`].

mod job;
mod saving;
mod screen;
mod tally;
#[cfg(test)]
mod tests;
pub mod words;

pub use self::job::Job;
pub use self::saving::Reviewed;
pub(crate) use self::screen::NewGamesScreen;
pub use self::tally::{News, Tally};
