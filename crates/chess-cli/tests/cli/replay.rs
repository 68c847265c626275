//! `chess-cli replay`.
