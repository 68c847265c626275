//! Moves and lines, with their numbers.

use chess_core::tree::{GameTree, NodeId};
use chess_core::{Color, Move, Position};
use chess_engine::Analysis;

use super::position::material;

/// `23... Nf6`.
pub fn numbered(before: &Position, played: Move) -> String {
    format!("{} {}", before.move_number(), before.san(played))
}

/// The move that leads to `node`, [`numbered`]; `None` at the root.
pub fn move_at(tree: &GameTree, node: NodeId) -> Option<String> {
    tree.step_to(node).map(|(before, played)| numbered(before, played))
}

/// `23... Nf6 24. e5 Nd5`.
pub fn line(start: &Position, moves: impl IntoIterator<Item = Move>) -> String {
    let mut position = start.clone();
    let mut words = Vec::new();
    for played in moves {
        let needs_number = words.is_empty() || position.turn() == Color::White;
        words.push(if needs_number { numbered(&position, played) } else { position.san(played) });
        position = position.after(played);
    }
    words.join(" ")
}

/// The start of the best line in `analysis` of `position`.
pub fn best_line(position: &Position, analysis: &Analysis) -> String {
    /// How much of it is worth showing.
    const PLIES: usize = 8;
    line(position, analysis.best().moves().iter().copied().take(PLIES))
}

/// The moves that lead from `earlier` to `later`.
pub fn moves_between(tree: &GameTree, earlier: NodeId, later: NodeId) -> String {
    let nodes: Vec<NodeId> = tree.ancestors(later).take_while(|&node| node != earlier).collect();
    let moves = nodes.into_iter().rev().filter_map(|node| tree.move_to(node));
    line(tree.position_at(earlier), moves)
}

/// `12. Nxe5+ (takes a pawn; White is up 1; check)`, with `aside` last in the brackets; `None` at
/// the root.
pub fn described_move(tree: &GameTree, node: NodeId, aside: Option<String>) -> Option<String> {
    let (before, played) = tree.step_to(node)?;
    let after = tree.position_at(node);
    let taken = before.captured_by(played);
    let mut remarks = Vec::from_iter(taken.map(|piece| format!("takes a {}", piece.role)));
    if taken.is_some() || played.promotion().is_some() {
        remarks.push(material(after));
    }
    if after.is_check() && !after.is_checkmate() {
        remarks.push("check".to_owned());
    }
    remarks.extend(aside);
    let name = numbered(before, played);
    Some(if remarks.is_empty() { name } else { format!("{name} ({})", remarks.join("; ")) })
}
