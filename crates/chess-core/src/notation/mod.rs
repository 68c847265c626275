//! Positions and moves as text.
//!
//! Reading a move has three stages: `written` parses the text with no board in sight, `resolve`
//! finds the legal move it means, and only when there is none does `explain` work out why.

mod epd;
mod explain;
mod fen;
mod plain;
mod refusal;
mod resolve;
mod san;
mod signs;
mod written;

pub use fen::{Fen, FenError, StaleCastling};
pub use refusal::Refusal;
pub use san::CastlingNotation;
pub(crate) use signs::{NOVELTY, Sign, are_signs, leading_sign, nag_sign};
pub(crate) use written::WrittenMove;
