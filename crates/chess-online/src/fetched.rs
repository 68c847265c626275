//! What becomes of a game that a site has sent.

use chess_core::Color;
use chess_core::tree::GameTree;

/// A finished game of the account that is being read.
#[derive(Clone, Debug)]
pub struct OwnGame {
    /// The game, with its tags, its clocks and any analysis.
    pub tree: GameTree,
    /// The side that the account played.
    pub side: Color,
}

/// Why a game is left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Skip {
    /// Its rules are not those of chess or Chess960.
    Variant,
    /// It was called off, or ended before the first move.
    Aborted,
    /// The site did not send its moves.
    NoMoves,
    /// Its moves are not legal, or the account is not one of its players.
    Unreadable,
}
