//! The tactics in a line of play.
