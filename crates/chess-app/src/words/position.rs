//! A position put into words.

use std::time::Duration;

use chess_core::tree::{GameTree, NodeId};
use chess_core::{Color, Game, Piece, PlacedPiece, Position, Refusal, Role, Square};
use chess_study::openings;

use super::clock::both_clocks;

/// Whether a move that has not been played is spelt with its mark of check or mate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Checks {
    Marked,
    /// The mark would give the move away.
    Hidden,
}

impl Checks {
    /// The move `san`, spelt in this way.
    pub(crate) fn spell(self, san: &str) -> String {
        match self {
            Self::Marked => san.to_owned(),
            Self::Hidden => san.trim_end_matches(['+', '#']).to_owned(),
        }
    }
}

/// The legal moves of the side to move, or of its piece on `square`.
///
/// # Errors
///
/// If that side has no piece there.
pub(crate) fn legal_moves(
    position: &Position,
    square: Option<Square>,
    checks: Checks,
) -> Result<String, Refusal> {
    let (subject, moves) = match square.map(|square| (square, position.piece_at(square))) {
        None => (position.turn().to_string(), position.legal_moves()),
        Some((square, Some(piece))) if piece.color == position.turn() => {
            (format!("The {} on {square}", piece.role), position.legal_moves_from(square))
        }
        Some((square, _)) => return Err(not_the_movers(position, square)),
    };
    let mut spellings: Vec<String> =
        moves.iter().map(|&legal| checks.spell(&position.san(legal))).collect();
    spellings.sort();
    Ok(if spellings.is_empty() {
        format!("{subject} has no legal move.")
    } else {
        format!("{subject} can play {}", spellings.join(" "))
    })
}

/// Where each side's pieces are and what it has taken, under labels, for those who hear the screen.
pub fn pieces(game: &Game) -> Vec<(String, String)> {
    let mut entries = Vec::new();
    for side in Color::ALL {
        entries
            .push((side.to_string(), pieces_of(side, |square| game.position().piece_at(square))));
        let taken: Vec<String> =
            game.captured_by(side).iter().map(|piece| piece.role.to_string()).collect();
        if !taken.is_empty() {
            entries.push((format!("{side} took"), taken.join(", ")));
        }
    }
    entries
}

/// `king e1, pawns a2 b2`: where `piece_at` has the pieces of `side`.
pub fn pieces_of(side: Color, piece_at: impl Fn(Square) -> Option<Piece>) -> String {
    let groups = Role::ALL.into_iter().rev().filter_map(|role| {
        let squares = Square::all().filter(|&square| piece_at(square) == Some(role.of(side)));
        let names: Vec<String> = squares.map(|square| square.to_string()).collect();
        let plural = if names.len() > 1 { "s" } else { "" };
        (!names.is_empty()).then(|| format!("{role}{plural} {}", names.join(" ")))
    });
    groups.collect::<Vec<_>>().join(", ")
}

/// The opening of the line that leads to `node`, once the names have loaded.
pub fn opening(tree: &GameTree, node: NodeId) -> String {
    openings::of_line(tree, node)
        .map_or_else(|| "This opening has no name.".to_owned(), |opening| opening.to_string())
}

/// `Black to move, in check. White is up 3.`
pub fn status(position: &Position) -> String {
    let check = if position.is_check() { ", in check" } else { "" };
    let turn = format!("{} to move{check}.", position.turn());
    if position.material_balance() == 0 { turn } else { format!("{turn} {}.", material(position)) }
}

/// The [`status`], and then the time that each side has if the game is timed.
pub(crate) fn timed_status(position: &Position, remaining: Option<[Duration; 2]>) -> String {
    let status = status(position);
    if remaining.is_some() { format!("{status} {}", both_clocks(remaining)) } else { status }
}

/// Who is ahead in material.
pub fn material(position: &Position) -> String {
    match position.material_balance() {
        0 => "material is level".to_owned(),
        lead if lead > 0 => format!("White is up {lead}"),
        lead => format!("Black is up {}", -lead),
    }
}

/// Why `square`, which holds none of the mover's pieces, has no moves.
pub(crate) fn not_the_movers(position: &Position, square: Square) -> Refusal {
    match position.piece_at(square) {
        Some(piece) => Refusal::NotYourTurn(PlacedPiece { piece, square }),
        None => Refusal::EmptySquare(square),
    }
}
