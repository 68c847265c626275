//! What the screen shows of a game, whoever it is against.

use std::time::Duration;

use chess_core::tree::{GameTree, NodeId};
use chess_core::{Color, GameResult, Move};
use chess_online::board::ChatLine;

use crate::board::messages::Message;

/// All but the board.
pub(super) struct Scene<'a> {
    pub(super) heading: Message,
    /// Whatever stays true until the game moves on.
    pub(super) messages: Vec<Message>,
    /// What to say if there is nothing else.
    pub(super) invitation: Option<Message>,
    /// A move that is suggested in the position in view.
    pub(super) hint: Option<Move>,
    /// `None` while the game has yet to come from its server.
    pub(super) panel: Option<Panel<'a>>,
}

/// What stands beside the board.
pub(super) struct Panel<'a> {
    /// Its cursor is the position in view.
    pub(super) tree: &'a GameTree,
    /// Where play stands.
    pub(super) node: NodeId,
    /// By side.
    pub(super) clocks: [Option<Duration>; 2],
    /// The side that the game waits for.
    pub(super) turn: Option<Color>,
    /// `None` until the game is over.
    pub(super) result: Option<GameResult>,
    /// A word or two on what is going on.
    pub(super) activity: Option<&'static str>,
    pub(super) chat: &'a [ChatLine],
}
