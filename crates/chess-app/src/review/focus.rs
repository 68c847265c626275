//! What the board of a review shows.

use chess_core::tree::{GameTree, NodeId};
use chess_core::{Move, Position};

use super::retry::Retry;

/// A line and a retry are about the move at the game's cursor.
#[derive(Debug)]
pub(super) enum Focus {
    Game,
    /// A line that was not played, in a tree of its own.
    Line(LineKind, Box<GameTree>),
    Retry {
        retry: Retry,
        /// How many hints have been given.
        hints: usize,
        /// The move that was tried last.
        tried: Option<Box<GameTree>>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LineKind {
    /// In place of the move.
    Better,
    /// The same, as the answer to a retry.
    Answer,
    /// After the move.
    Refutation,
}

impl Focus {
    pub(super) fn wants_move(&self) -> bool {
        matches!(self, Self::Retry { retry: Retry::Open(_), .. })
    }

    /// Whether the next mistake is to be retried too, and not shown.
    pub(super) fn is_retrying(&self) -> bool {
        matches!(self, Self::Retry { .. } | Self::Line(LineKind::Answer, _))
    }
}

/// A tree of `moves` from `start`, with its cursor on the first; `None` if there are none.
pub(super) fn line(start: Position, moves: &[Move]) -> Option<Box<GameTree>> {
    let mut line = GameTree::new(start);
    moves.iter().try_fold(NodeId::ROOT, |node, &next| line.add_move(node, next)).ok();
    line.forward()?;
    Some(Box::new(line))
}
