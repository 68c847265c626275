//! What a replay passes on to whoever observes it.

use super::Nag;
use crate::{GameResult, Move, MoveNumber, Position};

/// What a [replay](super::GameText::replay) comes across, in the order of the text.
#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    /// The board is set up. This comes first.
    Start(&'a Position),
    /// A game from a diagram numbers its first move so, and its FEN has another number.
    FirstNumber(u32),
    /// A move is played in the innermost open line, and leads to this position.
    Move(Move, &'a Position),
    /// A NAG, or the sign for one.
    Nag(Nag),
    /// The inside of a comment, as written.
    Comment(&'a str),
    /// Text that was read past, such as the rest of a variation from a typo on. If it starts where
    /// a move was due, that move's number comes with it.
    Unreadable(Option<MoveNumber>, &'a str),
    /// A variation begins, in place of the last move.
    OpenVariation,
    /// The innermost variation ends.
    CloseVariation,
    /// The result after the moves.
    Result(GameResult),
}
