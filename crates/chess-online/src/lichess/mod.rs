//! lichess: the export of a user's games.

mod export;
mod game;

pub use export::{export_finished, export_ongoing};
pub use game::Game;
