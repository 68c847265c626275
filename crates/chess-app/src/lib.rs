//! All that is interactive in chess.

pub mod lines;
pub mod narration;
pub mod preferences;
pub mod screens;
pub mod session;
pub mod widgets;
