//! Setting up a position in words: reading a typed line, and saying how the board stands.

use chess_core::{Bitboard, Color, Piece, Position, Setup, Square};
use chess_study::analysis::Paste;

use super::command::{fen, square, usage};
use crate::narration::typed;
use crate::session::analysis::SetupBoard;
use crate::words::position::pieces_of;

/// What a typed line leaves for the full screen or line mode to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SetupRequest {
    /// Say whether the position is allowed, since it may have changed.
    Verdict,
    Board,
    Pieces,
    Done,
    Cancel,
    Help,
    Quit,
}

/// Carries out a typed line. One that is refused changes nothing.
pub fn enter(board: &mut SetupBoard, line: &str) -> Result<SetupRequest, String> {
    let (word, argument) = typed::split(line);
    match (word.as_str(), argument) {
        ("done", None) => return Ok(SetupRequest::Done),
        ("cancel", None) => return Ok(SetupRequest::Cancel),
        ("help" | "?", None) => return Ok(SetupRequest::Help),
        ("quit" | "exit", None) => return Ok(SetupRequest::Quit),
        ("board", None) => return Ok(SetupRequest::Board),
        ("pieces", None) => return Ok(SetupRequest::Pieces),
        ("fen", None) => {}
        ("clear", None) => board.replace(Setup::empty()),
        ("start", None) => board.replace(Setup::from(&Position::start())),
        ("white", None) => board.set_turn(Color::White),
        ("black", None) => board.set_turn(Color::Black),
        ("castling", rights) => {
            let rooks =
                rights.and_then(rooks_of).ok_or_else(|| usage("castling KQkq, or Kq, or -"))?;
            board.set_castling(rooks).map_err(|error| error.to_string())?;
        }
        ("ep", Some("-")) => board.set_en_passant(None),
        ("ep", Some(skipped)) => board.set_en_passant(Some(square(skipped)?)),
        ("fen", Some(text)) => board.replace(Setup::from(&fen(text)?)),
        _ if Paste::is_fen(line) => board.replace(Setup::from(&fen(line.trim())?)),
        _ => {
            let mut changed = board.clone();
            for word in line.split([' ', '\t', ',']).filter(|word| !word.is_empty()) {
                place(&mut changed, word).ok_or_else(|| {
                    format!(
                        "`{word}` is no piece on a square, such as Ke1 for White or qd8 for Black"
                    )
                })?;
            }
            *board = changed;
        }
    }
    Ok(SetupRequest::Verdict)
}

/// The position of `board`, or why it is not allowed.
pub fn position(board: &SetupBoard) -> Result<Position, String> {
    board.position().map_err(|error| format!("Not allowed: {error}"))
}

/// Where each side's pieces are.
pub fn pieces(board: &SetupBoard) -> [String; 2] {
    Color::ALL.map(|side| format!("{side}: {}", pieces_of(side, |square| board.piece_at(square))))
}

/// Who is to move in a set-up, and who may castle or capture en passant.
pub fn rights(board: &SetupBoard) -> Vec<String> {
    let mut lines = vec![format!("{} to move", board.turn())];
    for side in Color::ALL {
        let rooks =
            board.castling_rooks().into_iter().filter(|rook| rook.rank() == side.rank_ahead(0));
        let rooks: Vec<String> = rooks.map(|rook| rook.to_string()).collect();
        lines.push(match &rooks[..] {
            [] => format!("{side} may not castle"),
            rooks => format!("{side} may castle: {}", rooks.join(", ")),
        });
    }
    lines.extend(board.en_passant().map(|square| format!("En passant on {square}")));
    lines
}

/// The rooks that rights such as `KQq` stand for.
pub fn rooks_of(rights: &str) -> Option<Bitboard> {
    rights.chars().filter(|&letter| letter != '-').try_fold(Bitboard::EMPTY, |rooks, letter| {
        let (file, rank) = [(7, 0), (0, 0), (7, 7), (0, 7)]["KQkq".find(letter)?];
        Some(rooks | Bitboard::of(Square::at(file, rank)))
    })
}

/// `Ke1` is White's king and `ke8` Black's, as in FEN, and `xe4` empties a square. The letter is the
/// brush for the squares after it too.
fn place(board: &mut SetupBoard, word: &str) -> Option<()> {
    let mut square = word;
    if word.parse::<Square>().is_err() {
        let letter = word.chars().next()?;
        let is_named = |piece: &Piece| [piece.fen_letter(), piece.figurine()].contains(&letter);
        board.brush = if letter == 'x' { None } else { Some(Piece::all().find(is_named)?) };
        square = &word[letter.len_utf8()..];
    }
    if !square.is_empty() {
        board.put(square.parse().ok()?, board.brush);
    }
    Some(())
}
