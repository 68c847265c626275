//! `chess-cli uci`.
