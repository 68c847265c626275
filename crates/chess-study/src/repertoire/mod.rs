//! An opening repertoire: the moves that a player means to know, and learning them.

mod progress;

pub use progress::{Progress, ProgressKey};
