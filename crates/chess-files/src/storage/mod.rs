//! What is kept on disk.

pub mod drafts;
pub mod game_file;
pub mod library;
pub mod mistakes;
pub mod pgn_writer;
pub mod puzzle_progress;
mod readable;
pub mod source_file;
mod stored_exercise;
