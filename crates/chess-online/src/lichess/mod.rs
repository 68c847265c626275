//! lichess: the export of a user's games, and of studies.

mod export;
pub(crate) mod game;
mod study;

pub use export::{export_finished, export_ongoing};
pub use game::Game;
pub use study::{NotAStudy, StudyId, export_study};
