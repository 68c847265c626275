//! A move that is made while the opponent is thinking, to be played as soon as they have moved.

use chess_core::{Move, MoveKind, Position};

/// A move that waits for the opponent's.
#[derive(Clone, Debug)]
pub(super) struct Premove {
    /// As it would be after one of the opponent's moves.
    pub(super) chosen: Move,
    /// It was typed as a capture, and so is not meant if there is nothing to take.
    pub(super) is_capture: bool,
}

impl Premove {
    /// The move that it comes to in `position`, if that is legal and what was meant.
    pub(super) fn in_position(&self, position: &Position) -> Option<Move> {
        let chosen = self.chosen;
        let found = position.move_between(chosen.from(), chosen.to(), chosen.promotion()).ok()?;
        let castles = |it: Move| it.kind() == MoveKind::Castle;
        let is_meant = castles(found) == castles(chosen)
            && (!self.is_capture || position.captured_by(found).is_some());
        is_meant.then_some(found)
    }
}

impl std::fmt::Display for Premove {
    /// `e2-e4`. Algebraic notation would depend on the opponent's move.
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{}-{}", self.chosen.from(), self.chosen.landing())?;
        self.chosen.promotion().map_or(Ok(()), |role| write!(formatter, "={}", role.letter()))
    }
}
