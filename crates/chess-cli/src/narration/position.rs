//! A position put into words.

use chess_core::{Color, Game, Position, Refusal, Role, Square};

use crate::session::move_entry::{MoveEntry, Selection, not_the_movers};

/// The legal moves of the side to move, or of its piece on `square`.
pub(crate) fn legal_moves(position: &Position, square: Option<Square>) -> Result<String, Refusal> {
    let (subject, moves) = match square.map(|square| (square, position.piece_at(square))) {
        None => (position.turn().to_string(), position.legal_moves()),
        Some((square, Some(piece))) if piece.color == position.turn() => {
            (format!("The {} on {square}", piece.role), position.legal_moves_from(square))
        }
        Some((square, _)) => return Err(not_the_movers(position, square)),
    };
    let mut spellings: Vec<String> = moves.iter().map(|&legal| position.san(legal)).collect();
    spellings.sort();
    Ok(if spellings.is_empty() {
        format!("{subject} has no legal move.")
    } else {
        format!("{subject} can play {}", spellings.join(" "))
    })
}

/// How a move that is half made can go on.
pub(crate) fn half_made_move(entry: &MoveEntry) -> Option<String> {
    match entry.selection() {
        Selection::None => None,
        Selection::Piece(square) => legal_moves(entry.position(), Some(square)).ok(),
        Selection::Promotion { .. } => Some("Promote to which piece: q, r, b or n?".to_owned()),
    }
}

/// Where each side's pieces are and what it has taken, under labels, for those who hear the screen.
pub(crate) fn pieces(game: &Game) -> Vec<(String, String)> {
    let mut entries = Vec::new();
    for side in Color::ALL {
        let groups = Role::ALL.into_iter().rev().filter_map(|role| {
            let squares = game.position().pieces(side, role);
            let names: Vec<String> = squares.into_iter().map(|square| square.to_string()).collect();
            let plural = if squares.several() { "s" } else { "" };
            squares.any().then(|| format!("{role}{plural} {}", names.join(" ")))
        });
        entries.push((side.to_string(), groups.collect::<Vec<_>>().join(", ")));
        let taken: Vec<String> =
            game.captured_by(side).iter().map(|piece| piece.role.to_string()).collect();
        if !taken.is_empty() {
            entries.push((format!("{side} took"), taken.join(", ")));
        }
    }
    entries
}

/// `Black to move, in check. White is up 3.`
pub(crate) fn status(position: &Position) -> String {
    let check = if position.is_check() { ", in check" } else { "" };
    let turn = format!("{} to move{check}.", position.turn());
    if position.material_balance() == 0 { turn } else { format!("{turn} {}.", material(position)) }
}

/// Who is ahead in material.
pub(crate) fn material(position: &Position) -> String {
    match position.material_balance() {
        0 => "material is level".to_owned(),
        lead if lead > 0 => format!("White is up {lead}"),
        lead => format!("Black is up {}", -lead),
    }
}
