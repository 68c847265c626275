//! The analysis board, which is also the screen of `replay`: trying moves, annotating and saving.

mod command;
mod engine;
mod event;
mod free_text;
mod games;
mod repertoire;
mod screen;
mod session;
mod setup;
mod shapes;
#[cfg(test)]
mod tests;
mod words;

pub use self::command::Command;
pub(crate) use self::screen::AnalysisScreen;
pub use self::session::AnalysisSession;
