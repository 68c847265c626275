//! A position in the tree of a search.

use chess_core::{Move, Position};

use super::entry::SearchResult;
use super::history::Context;
use super::value::{Value, Window};

/// What is asked about a position.
#[derive(Clone, Copy)]
pub(super) struct NodeParams {
    pub(super) window: Window,
    /// The plies still to look ahead.
    pub(super) depth: i32,
    /// The plies from the root.
    pub(super) ply: usize,
    /// Whether some move will probably reach beta.
    pub(super) is_cut_node: bool,
}

/// A position being searched, with what is known before any move is tried.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    pub(super) position: &'a Position,
    pub(super) params: NodeParams,
    pub(super) context: Context,
    /// What the table says.
    pub(super) tt_result: Option<SearchResult>,
    pub(super) static_eval: Value,
    /// Whether the static evaluation is higher than at this side's previous move.
    pub(super) is_improving: bool,
    /// A move to leave out, when the question is how good the others are.
    pub(super) excluded: Option<Move>,
}

impl Node<'_> {
    /// The best move that the table knows. It may be illegal.
    #[inline]
    pub(super) fn tt_move(&self) -> Option<Move> {
        self.tt_result?.best
    }
}
