//! Move numbers.

use std::fmt;

use crate::Color;

/// The number of a move, and whose it is. Prints as `23.` for White and `23...` for Black.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveNumber {
    /// From 1; it rises after Black's move.
    pub number: u32,
    /// The side that makes the move.
    pub turn: Color,
}

impl fmt::Display for MoveNumber {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", self.number, self.turn.pick(".", "..."))
    }
}
