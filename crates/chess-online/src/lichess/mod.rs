//! lichess: the export of a user's games, and of studies.

mod export;
pub(crate) mod game;
pub(crate) mod names;
mod study;

pub(crate) use export::{export_finished, export_ongoing};
pub use game::Game;
pub(crate) use study::export_study;
pub use study::{NotAStudy, StudyId};
