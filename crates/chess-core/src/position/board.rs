//! What a position holds, and the questions that need no move to answer.

use crate::{Bitboard, Color, MoveNumber, Piece, PlacedPiece, Role, Square, attacks};

/// Where the pieces stand, whose turn it is, and everything else that FEN records.
///
/// Every `Position` can be played from: each side has one king, no pawn is on a back rank, and
/// the waiting side is not in check. It parses from FEN and prints as FEN.
///
/// ```
/// use chess_core::Position;
///
/// let position: Position = "7k/8/6K1/8/8/8/8/R7 w - - 0 1".parse()?;
/// let mate = position.read_move("Ra8")?;
/// assert_eq!(position.san(mate), "Ra8#");
/// assert!(position.after(mate).is_checkmate());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Position {
    pub(super) by_role: [Bitboard; 6],
    pub(super) by_color: [Bitboard; 2],
    /// The rooks that may still castle. Naming rooks rather than sides covers Chess960.
    pub(super) castling_rooks: Bitboard,
    /// Derived: the enemy pieces that attack the king of the side to move.
    pub(super) checkers: Bitboard,
    /// Derived: that side's pieces which alone shield its king from a slider.
    pub(super) pinned: Bitboard,
    /// Derived: see [`Position::key`].
    pub(super) key: u64,
    pub(super) halfmove_clock: u32,
    pub(super) fullmove_number: u32,
    pub(super) turn: Color,
    /// Set only when the capture is legal, so that equal possibilities make equal positions.
    pub(super) en_passant: Option<Square>,
    /// By side. Not part of the position proper: it only explains a refusal to castle.
    pub(super) king_has_moved: [bool; 2],
}

impl Position {
    /// The side to move.
    pub fn turn(&self) -> Color {
        self.turn
    }

    /// Plies since the last capture or pawn move.
    pub fn halfmove_clock(&self) -> u32 {
        self.halfmove_clock
    }

    /// The number of the move about to be played.
    pub fn move_number(&self) -> MoveNumber {
        MoveNumber { number: self.fullmove_number, turn: self.turn }
    }

    /// The square on which a pawn can legally capture en passant.
    pub fn en_passant(&self) -> Option<Square> {
        self.en_passant
    }

    /// A Zobrist hash of what makes positions repeat: pieces, turn, castling and en passant.
    pub fn key(&self) -> u64 {
        self.key
    }

    /// The squares that hold a piece.
    #[inline]
    pub fn occupied(&self) -> Bitboard {
        self.by_color[0] | self.by_color[1]
    }

    /// The squares that hold a piece of `color`.
    #[inline]
    pub fn by_color(&self, color: Color) -> Bitboard {
        self.by_color[color.index()]
    }

    /// The squares that hold a `role` of either colour.
    #[inline]
    pub fn by_role(&self, role: Role) -> Bitboard {
        self.by_role[role.index()]
    }

    /// The squares that hold a `role` of `color`.
    #[inline]
    pub fn pieces(&self, color: Color, role: Role) -> Bitboard {
        self.by_color(color) & self.by_role(role)
    }

    /// Where the king of `color` stands.
    #[inline]
    pub fn king(&self, color: Color) -> Square {
        Square::from_index(self.pieces(color, Role::King).0.trailing_zeros() as usize)
    }

    /// The kind of piece on `square`.
    #[inline]
    pub fn role_at(&self, square: Square) -> Option<Role> {
        // Each bit of the role's index is one set test, which spares a search with branches.
        let [_, knights, bishops, rooks, queens, kings] = self.by_role;
        let bit = |set: Bitboard| usize::from(set.contains(square));
        let index =
            bit(knights | rooks | kings) | bit(bishops | rooks) << 1 | bit(queens | kings) << 2;
        Role::ALL.get(index).copied().filter(|_| self.occupied().contains(square))
    }

    /// The piece on `square`.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let is_white = self.by_color(Color::White).contains(square);
        Some(self.role_at(square)?.of(if is_white { Color::White } else { Color::Black }))
    }

    /// The pieces that give check.
    pub fn checkers(&self) -> Bitboard {
        self.checkers
    }

    /// Whether the side to move is in check.
    pub fn is_check(&self) -> bool {
        self.checkers.any()
    }

    /// Whether the side to move is mated.
    pub fn is_checkmate(&self) -> bool {
        self.is_check() && self.legal_move_count() == 0
    }

    /// Whether the side to move has no move and is not in check.
    pub fn is_stalemate(&self) -> bool {
        !self.is_check() && self.legal_move_count() == 0
    }

    /// Whether this repeats `other`: the same pieces, side to move and possible moves.
    pub fn repeats(&self, other: &Self) -> bool {
        (self.key, self.turn, self.en_passant) == (other.key, other.turn, other.en_passant)
            && (self.by_role, self.by_color) == (other.by_role, other.by_color)
            && self.castling_rooks == other.castling_rooks
    }

    /// The pieces of `color` that attack `square` when the `occupied` squares block.
    #[inline]
    pub fn attackers(&self, square: Square, color: Color, occupied: Bitboard) -> Bitboard {
        let sliders = attacks::bishop(square, occupied) & self.diagonal_sliders()
            | attacks::rook(square, occupied) & self.straight_sliders();
        let king = attacks::king(square) & self.by_role(Role::King);
        self.jumping_attackers(square, color) | (sliders | king) & self.by_color(color)
    }

    /// The pawns and knights of `color` that attack `square`.
    #[inline]
    pub(super) fn jumping_attackers(&self, square: Square, color: Color) -> Bitboard {
        self.by_color(color)
            & (attacks::pawn(!color, square) & self.by_role(Role::Pawn)
                | attacks::knight(square) & self.by_role(Role::Knight))
    }

    /// The sliders of `color` that would attack `square` on an empty board.
    #[inline]
    pub(super) fn sliders_aimed_at(&self, square: Square, color: Color) -> Bitboard {
        self.by_color(color)
            & (attacks::unblocked(Role::Bishop.of(color), square) & self.diagonal_sliders()
                | attacks::unblocked(Role::Rook.of(color), square) & self.straight_sliders())
    }

    #[inline]
    pub(super) fn diagonal_sliders(&self) -> Bitboard {
        self.by_role(Role::Bishop) | self.by_role(Role::Queen)
    }

    #[inline]
    pub(super) fn straight_sliders(&self) -> Bitboard {
        self.by_role(Role::Rook) | self.by_role(Role::Queen)
    }

    /// The piece on the first of `squares` that holds one.
    pub(crate) fn first_piece(&self, squares: Bitboard) -> Option<PlacedPiece> {
        let square = (squares & self.occupied()).first()?;
        Some(PlacedPiece { piece: self.piece_at(square)?, square })
    }
}

/// Equal positions have the same FEN, counters included; see also [`Position::repeats`].
impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.repeats(other)
            && self.halfmove_clock == other.halfmove_clock
            && self.fullmove_number == other.fullmove_number
    }
}

impl Eq for Position {}
