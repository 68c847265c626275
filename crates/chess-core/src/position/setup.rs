//! Where positions come from: an unchecked set-up, and the checks that make it a [`Position`].

use std::sync::LazyLock;

use super::{Position, zobrist};
use crate::{Bitboard, CastlingSide, Color, Piece, Role, Square};

/// A position as someone described it, which may be impossible.
#[derive(Clone, Debug)]
pub struct Setup {
    /// What stands on each square, by [`Square::index`].
    pub board: [Option<Piece>; 64],
    /// The side to move.
    pub turn: Color,
    /// The squares of the rooks that may still castle.
    pub castling_rooks: Bitboard,
    /// The square that a pawn has just skipped.
    pub en_passant: Option<Square>,
    /// The plies since the last capture or pawn move.
    pub halfmove_clock: u32,
    /// The number of the move to be played.
    pub fullmove_number: u32,
}

impl From<&Position> for Setup {
    fn from(position: &Position) -> Self {
        let mut board = [None; 64];
        for square in position.occupied() {
            board[square.index()] = position.piece_at(square);
        }
        Self {
            board,
            turn: position.turn,
            castling_rooks: position.castling_rooks,
            en_passant: position.en_passant,
            halfmove_clock: position.halfmove_clock,
            fullmove_number: position.fullmove_number,
        }
    }
}

/// Why a set-up cannot be played from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetupError {
    /// A side has this many kings, rather than one.
    #[error("{0} has {1} kings, and needs exactly one")]
    KingCount(Color, u32),
    /// A pawn stands on the first or last rank.
    #[error("the pawn on {0} is on a back rank")]
    PawnOnBackRank(Square),
    /// This side is in check although it is not to move.
    #[error("{0} is in check, but it is not {0}'s turn")]
    WaitingSideInCheck(Color),
    /// This side has a castling right without the king and rook for it.
    #[error("{0} has a castling right, but no king and rook in place for it")]
    Castling(Color),
    /// No pawn can just have skipped this square.
    #[error("no pawn can just have skipped the en passant square {0}")]
    EnPassant(Square),
}

impl Position {
    /// The standard start position.
    pub fn start() -> Self {
        static START: LazyLock<Position> =
            LazyLock::new(|| Position::chess960(518).expect("518 is the standard array"));
        START.clone()
    }

    /// The Chess960 start position with this standard number, if it is below 960.
    pub fn chess960(number: u16) -> Option<Self> {
        if number >= 960 {
            return None;
        }
        let back_rank = chess960_back_rank(number.into());
        let mut setup = Setup::empty();
        for color in Color::ALL {
            for (file, role) in (0..).zip(back_rank) {
                let home = Square::at(file, color.rank_ahead(0));
                setup.board[home.index()] = Some(role.of(color));
                setup.board[Square::at(file, color.rank_ahead(1)).index()] =
                    Some(Role::Pawn.of(color));
                if role == Role::Rook {
                    setup.castling_rooks |= Bitboard::of(home);
                }
            }
        }
        setup.validate().ok()
    }
}

/// Scharnagl's numbering: the number's digits place the bishops, the queen and the knights, and
/// the king takes the middle of the three squares left.
fn chess960_back_rank(number: usize) -> [Role; 8] {
    let mut rank = [None; 8];
    rank[number % 4 * 2 + 1] = Some(Role::Bishop);
    rank[number / 4 % 4 * 2] = Some(Role::Bishop);
    let mut fill = |vacancy: usize, role| {
        if let Some(square) = rank.iter_mut().filter(|square| square.is_none()).nth(vacancy) {
            *square = Some(role);
        }
    };
    fill(number / 16 % 6, Role::Queen);
    let knight_pairs =
        [(0, 1), (0, 2), (0, 3), (0, 4), (1, 2), (1, 3), (1, 4), (2, 3), (2, 4), (3, 4)];
    let (left, right) = knight_pairs[number / 96];
    fill(right, Role::Knight);
    fill(left, Role::Knight);
    fill(1, Role::King);
    rank.map(|role| role.unwrap_or(Role::Rook))
}

impl Setup {
    /// An empty board, with White to move.
    pub fn empty() -> Self {
        Self {
            board: [None; 64],
            turn: Color::White,
            castling_rooks: Bitboard::EMPTY,
            en_passant: None,
            halfmove_clock: 0,
            fullmove_number: 1,
        }
    }

    /// Takes away each castling right whose king or rook is not in place, and returns the squares
    /// where those rooks should be.
    pub fn drop_stale_castling(&mut self) -> Bitboard {
        let mut stale = Bitboard::EMPTY;
        for rook in self.castling_rooks {
            let color = Color::of_back_rank(rook.rank());
            let home_rank = Bitboard::rank(color.rank_ahead(0));
            let holds =
                |square: Square, role: Role| self.board[square.index()] == Some(role.of(color));
            let is_in_place = home_rank.contains(rook)
                && holds(rook, Role::Rook)
                && home_rank.into_iter().any(|square| holds(square, Role::King));
            if !is_in_place {
                stale |= Bitboard::of(rook);
            }
        }
        self.castling_rooks &= !stale;
        stale
    }

    /// Refuses what the rules cannot play from. Set-ups that merely could not arise in a game,
    /// such as nine pawns, are allowed: puzzles and test suites have them.
    ///
    /// # Errors
    ///
    /// With the first reason why the position is not allowed.
    pub fn validate(&self) -> Result<Position, SetupError> {
        let mut position = self.unchecked_position();
        for color in Color::ALL {
            let kings = position.pieces(color, Role::King).len();
            if kings != 1 {
                return Err(SetupError::KingCount(color, kings));
            }
        }
        if let Some(square) = (position.by_role(Role::Pawn) & Bitboard::BACK_RANKS).first() {
            return Err(SetupError::PawnOnBackRank(square));
        }
        if position.attackers(position.king(!self.turn), self.turn, position.occupied()).any() {
            return Err(SetupError::WaitingSideInCheck(!self.turn));
        }
        for rook in self.castling_rooks {
            grant_castling(&mut position, rook)?;
        }
        position.find_checks_and_pins();
        if let Some(square) = self.en_passant {
            check_en_passant(&position, square)?;
            position.set_en_passant_if_legal(square);
        }
        Ok(position)
    }

    fn unchecked_position(&self) -> Position {
        let mut position = Position {
            by_role: [Bitboard::EMPTY; 6],
            by_color: [Bitboard::EMPTY; 2],
            castling_rooks: Bitboard::EMPTY,
            checkers: Bitboard::EMPTY,
            pinned: Bitboard::EMPTY,
            key: self.turn.pick(0, zobrist::BLACK_TO_MOVE),
            halfmove_clock: self.halfmove_clock,
            fullmove_number: self.fullmove_number.max(1),
            turn: self.turn,
            en_passant: None,
            king_has_moved: [false; 2],
        };
        for (square, piece) in Square::all().zip(self.board) {
            if let Some(piece) = piece {
                position.toggle(piece, square);
            }
        }
        position
    }
}

/// Gives `rook` the right to castle. Each side of a king may have one such rook.
fn grant_castling(position: &mut Position, rook: Square) -> Result<(), SetupError> {
    let color = Color::of_back_rank(rook.rank());
    let king = position.king(color);
    let is_possible = position.pieces(color, Role::Rook).contains(rook)
        && [king.rank(), rook.rank()] == [color.rank_ahead(0); 2]
        && position.castling_rook(color, CastlingSide::of_rook(king, rook)).is_none();
    if !is_possible {
        return Err(SetupError::Castling(color));
    }
    position.toggle_castling_rook(rook);
    Ok(())
}

/// The pawn must stand just past `square`, and the way that it came must be empty.
fn check_en_passant(position: &Position, square: Square) -> Result<(), SetupError> {
    let mover = !position.turn;
    let skipped = Bitboard::of(square);
    let is_possible = square.rank() == mover.rank_ahead(2)
        && (skipped.forward(mover) & position.pieces(mover, Role::Pawn)).any()
        && ((skipped | skipped.forward(!mover)) & position.occupied()).is_empty();
    if is_possible { Ok(()) } else { Err(SetupError::EnPassant(square)) }
}
