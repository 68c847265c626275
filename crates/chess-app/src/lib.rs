//! All that is interactive in chess.

pub mod board;
pub mod engine;
pub mod exit_message;
pub mod lines;
pub mod narration;
pub mod preferences;
pub mod screens;
pub mod session;
pub mod theme;
pub mod widgets;
pub mod words;
