//! lichess and chess.com: importing the user's games, for the command and on a screen.

mod form;
mod job;
mod running;
mod screen;
mod studies;
#[cfg(test)]
mod tests;
pub mod words;

pub use self::job::{ImportJob, Report};
pub(crate) use self::screen::ImportScreen;
pub use self::studies::Studies;
