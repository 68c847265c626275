//! Forsyth–Edwards Notation. Here capitals are White, the opposite of query files.

use std::fmt::{self, Write};
use std::str::FromStr;

use super::epd::{self, Operation};
use crate::text::excerpt;
use crate::{Bitboard, CastlingSide, Color, Piece, Position, Role, Setup, SetupError, Square};

/// Why a text is not the FEN of a playable position. Variants hold the offending text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FenError {
    /// There are this many fields.
    #[error("a FEN has 4 to 6 fields (pieces, turn, castling, en passant, two counters), not {0}")]
    FieldCount(usize),
    /// There are this many ranks.
    #[error("the board has {0} ranks, not 8")]
    RankCount(usize),
    /// A rank is too short or too long.
    #[error("the rank `{0}` does not have 8 squares")]
    RankLength(String),
    /// A character is neither a piece nor a run of empty squares.
    #[error("`{0}` is not a piece")]
    Piece(char),
    /// The second field is wrong.
    #[error("the turn is `w` or `b`, not `{0}`")]
    Turn(String),
    /// The third field is wrong.
    #[error("castling rights are `-`, some of `KQkq`, or the rooks' files, not `{0}`")]
    Castling(String),
    /// The fourth field is wrong.
    #[error("the en passant field is `-` or a square, not `{0}`")]
    EnPassant(String),
    /// The fifth or sixth field is wrong.
    #[error("`{0}` is not a move counter")]
    Counter(String),
    /// The text is well formed, but the position is impossible.
    #[error(transparent)]
    Impossible(#[from] SetupError),
}

/// A line of FEN or EPD, as read.
///
/// ```
/// use chess_core::Fen;
///
/// let fen: Fen = r#"4k3/8/8/8/8/8/8/4K2R w KQ - bm O-O Rf1; id "two moves";"#.parse()?;
/// assert_eq!(fen.position.to_string(), "4k3/8/8/8/8/8/8/4K2R w K - 0 1");
/// assert!(fen.stale_castling.is_some());
/// assert_eq!(fen.operands("bm"), ["O-O", "Rf1"]);
/// assert_eq!(fen.operands("id"), ["two moves"]);
/// # Ok::<(), chess_core::FenError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Fen {
    /// The position that it describes.
    pub position: Position,
    /// The rights that were left out of the position, which the user should hear of.
    pub stale_castling: Option<StaleCastling>,
    operations: Vec<Operation>,
}

impl Fen {
    /// The operands of the EPD operation `opcode`, without their quotes; none if it is missing.
    pub fn operands(&self, opcode: &str) -> &[String] {
        epd::operands(&self.operations, opcode)
    }
}

/// Castling rights without the king and rook for them, as position editors often leave behind.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("castling `{0}` is dropped, since the king or the rook is not in place")]
pub struct StaleCastling(String);

/// Reads a [`Fen`], and keeps only its position.
impl FromStr for Position {
    type Err = FenError;

    fn from_str(text: &str) -> Result<Self, FenError> {
        text.parse().map(|fen: Fen| fen.position)
    }
}

/// Chess960 rights may be `KQkq` or the rooks' files. The counters are optional.
impl FromStr for Fen {
    type Err = FenError;

    fn from_str(text: &str) -> Result<Self, FenError> {
        let (text, operations) = epd::split(text);
        let fields: Vec<&str> = text.split_whitespace().take(7).collect();
        let (board, turn, castling, en_passant, counters) = match fields[..] {
            [board, turn, castling, en_passant, ref counters @ ..] if counters.len() <= 2 => {
                (board, turn, castling, en_passant, counters)
            }
            _ => return Err(FenError::FieldCount(text.split_whitespace().count())),
        };
        let mut setup = Setup::empty();
        read_board(board, &mut setup)?;
        setup.turn = match turn {
            "w" => Color::White,
            "b" => Color::Black,
            _ => return Err(FenError::Turn(quote(turn))),
        };
        let stale_castling = read_castling(castling, &mut setup)?;
        if en_passant != "-" {
            let square = en_passant.parse().map_err(|_| FenError::EnPassant(quote(en_passant)))?;
            setup.en_passant = Some(square);
        }
        // EPD gives the counters as operations.
        let counter = |index: usize, opcode, default| {
            let operand = epd::operands(&operations, opcode).first().map(String::as_str);
            match counters.get(index).copied().or(operand) {
                Some(text) => text.parse().map_err(|_| FenError::Counter(quote(text))),
                None => Ok(default),
            }
        };
        setup.halfmove_clock = counter(0, "hmvc", 0)?;
        setup.fullmove_number = counter(1, "fmvn", 1)?;
        Ok(Self { position: setup.validate()?, stale_castling, operations })
    }
}

/// A field, as a message shows it.
fn quote(field: &str) -> String {
    excerpt(field.as_bytes())
}

/// Grants the rights in `field`, and returns those that the board contradicts.
fn read_castling(field: &str, setup: &mut Setup) -> Result<Option<StaleCastling>, FenError> {
    if field == "-" {
        return Ok(None);
    }
    let mut stale = String::new();
    for right in field.chars() {
        let rook = castling_rook(right, setup);
        let rook = rook.ok_or_else(|| FenError::Castling(quote(field)))?;
        setup.castling_rooks |= Bitboard::of(rook);
        if setup.drop_stale_castling().any() && !stale.contains(right) {
            stale.push(right);
        }
    }
    Ok((!stale.is_empty()).then_some(StaleCastling(stale)))
}

fn read_board(text: &str, setup: &mut Setup) -> Result<(), FenError> {
    let ranks = text.split('/').count();
    if ranks != 8 {
        return Err(FenError::RankCount(ranks));
    }
    for (row, squares) in text.rsplit('/').zip(setup.board.chunks_mut(8)) {
        let mut file = 0;
        for symbol in row.chars() {
            if let Some(empty @ 1..) = symbol.to_digit(10) {
                file += empty as usize;
                continue;
            }
            let piece = Piece::all().find(|piece| piece.fen_letter() == symbol);
            if let Some(square) = squares.get_mut(file) {
                *square = Some(piece.ok_or(FenError::Piece(symbol))?);
            }
            file += 1;
        }
        if file != 8 {
            return Err(FenError::RankLength(quote(row)));
        }
    }
    Ok(())
}

/// The square that a castling letter points to. The rook may not be there.
fn castling_rook(right: char, setup: &Setup) -> Option<Square> {
    let color = if right.is_ascii_uppercase() { Color::White } else { Color::Black };
    let on_file = |file| Square::at(file, color.rank_ahead(0));
    let inwards_from = |corner: u8| {
        let holds =
            |square: Square, role: Role| setup.board[square.index()] == Some(role.of(color));
        let squares = (0..8).map(|distance| on_file(corner.abs_diff(distance)));
        let mut before_king = squares.take_while(|&square| !holds(square, Role::King));
        // With no rook on that side, the corner stands in, and the right is found stale.
        before_king.find(|&square| holds(square, Role::Rook)).unwrap_or(on_file(corner))
    };
    match right.to_ascii_lowercase() {
        'k' => Some(inwards_from(7)),
        'q' => Some(inwards_from(0)),
        file @ 'a'..='h' => Some(on_file(file as u8 - b'a')),
        _ => None,
    }
}

impl Piece {
    /// Its letter in FEN: a capital for White, lower case for Black.
    pub const fn fen_letter(self) -> char {
        in_case_of(self.color, self.role.letter())
    }
}

const fn in_case_of(color: Color, letter: char) -> char {
    color.pick(letter.to_ascii_uppercase(), letter.to_ascii_lowercase())
}

/// Writes FEN. Castling rights are `KQkq`, or a rook's file where another stands further out
/// (X-FEN); `{:#}` always writes files (Shredder-FEN).
impl fmt::Display for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_board(self, formatter)?;
        write!(formatter, " {} ", self.turn().pick('w', 'b'))?;
        write_castling(self, formatter)?;
        match self.en_passant() {
            Some(square) => write!(formatter, " {square}")?,
            None => formatter.write_str(" -")?,
        }
        write!(formatter, " {} {}", self.halfmove_clock(), self.move_number().number)
    }
}

/// The ranks from the eighth down, with a digit for each run of empty squares.
fn write_board(position: &Position, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
    for rank in (0..8).rev() {
        let pieces: [_; 8] =
            std::array::from_fn(|file| position.piece_at(Square::at(file as u8, rank)));
        for run in pieces.chunk_by(|left, right| left.is_none() && right.is_none()) {
            formatter.write_char(match run[0] {
                Some(piece) => piece.fen_letter(),
                None => char::from(b'0' + run.len() as u8),
            })?;
        }
        if rank > 0 {
            formatter.write_char('/')?;
        }
    }
    Ok(())
}

fn write_castling(position: &Position, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
    let mut rights = String::new();
    for color in Color::ALL {
        for side in CastlingSide::ALL {
            let Some(rook) = position.castling_rook(color, side) else { continue };
            let rooks = position.pieces(color, Role::Rook) & Bitboard::rank(rook.rank());
            let (letter, outermost) = match side {
                CastlingSide::Kingside => ('k', rooks.last()),
                CastlingSide::Queenside => ('q', rooks.first()),
            };
            let by_side = outermost == Some(rook) && !formatter.alternate();
            rights.push(in_case_of(color, if by_side { letter } else { rook.file_letter() }));
        }
    }
    formatter.write_str(if rights.is_empty() { "-" } else { &rights })
}

impl fmt::Debug for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Position({self})")
    }
}
