//! What is kept on disk.

pub(crate) mod drafts;
pub(crate) mod game_file;
pub(crate) mod library;
pub(crate) mod mistakes;
pub(crate) mod pgn_writer;
pub(crate) mod preferences;
pub(crate) mod puzzle_progress;
mod readable;
pub(crate) mod source_file;
