//! The sessions in plain text, for screen readers and scripts.

pub mod analysis;
pub mod console;
pub mod play;
pub mod puzzles;
pub mod replay;
