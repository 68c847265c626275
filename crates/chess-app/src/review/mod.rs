//! The review of a game.

pub mod reviewer;
pub mod words;
