//! What is kept on disk.

pub mod mistakes;
pub mod pgn_writer;
pub mod puzzle_progress;
mod stored_exercise;
