//! Answering the questions that can be asked on every board.

use anyhow::Result;
use chess_core::tree::{GameTree, NodeId};

use super::commands::Question;
use super::reply::Reply;
use crate::words::position::Checks;
use crate::words::{self, position};

/// The answer to `question` about the position at `node`.
pub(super) fn answer(
    question: Question,
    tree: &GameTree,
    node: NodeId,
    checks: Checks,
) -> Result<Reply> {
    let text = match question {
        Question::Pieces => {
            return Ok(Reply::Listing("Pieces", position::pieces(&tree.game_at(node))));
        }
        Question::History | Question::LastMove if node == NodeId::ROOT => {
            "No move has been played.".to_owned()
        }
        Question::History => words::moves_between(tree, NodeId::ROOT, node),
        Question::LastMove => words::described_move(tree, node, None).unwrap_or_default(),
        Question::Moves(square) => position::legal_moves(tree.position_at(node), square, checks)?,
        Question::Fen => tree.position_at(node).to_string(),
        Question::Opening => position::opening(tree, node),
    };
    Ok(Reply::Answer(text))
}
