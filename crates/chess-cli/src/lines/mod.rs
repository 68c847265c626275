//! The sessions in plain text, for screen readers and scripts.

pub(crate) mod analysis;
pub(crate) mod color;
pub(crate) mod console;
pub(crate) mod diagram;
pub(crate) mod play;
pub(crate) mod puzzles;
pub(crate) mod replay;
