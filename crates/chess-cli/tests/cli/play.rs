//! `chess-cli play`.
