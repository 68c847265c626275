//! The parts of a game.

use std::fmt;

use chess_core::{Position, Role};

/// A part of a game. It prints in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Phase {
    /// The first twelve moves, while more than ten pieces beside kings and pawns are on the board.
    Opening,
    /// What lies between.
    Middlegame,
    /// At most six such pieces are left.
    Endgame,
}

impl Phase {
    /// Every phase, in the order of play.
    pub const ALL: [Self; 3] = [Self::Opening, Self::Middlegame, Self::Endgame];

    /// The phase that `position` belongs to.
    pub fn of(position: &Position) -> Self {
        match (position.occupied() & !position.by_role(Role::Pawn)).len() - 2 {
            ..=6 => Self::Endgame,
            11.. if position.move_number().number <= 12 => Self::Opening,
            _ => Self::Middlegame,
        }
    }
}

impl fmt::Display for Phase {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(["opening", "middlegame", "endgame"][*self as usize])
    }
}
