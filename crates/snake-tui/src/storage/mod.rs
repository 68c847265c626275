//! The files in the data folder.

mod score_file;

pub use score_file::ScoreFile;
