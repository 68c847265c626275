//! lichess and chess.com: importing the user's games, and the lobby that leads to games on lichess.

mod form;
mod job;
pub mod lobby;
mod running;
mod screen;
mod studies;
#[cfg(test)]
mod tests;
pub mod words;

pub use self::job::{ImportJob, Report};
pub(crate) use self::screen::ImportScreen;
pub use self::studies::Studies;
