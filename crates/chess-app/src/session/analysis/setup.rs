//! Placing pieces one at a time, to make a position.

use chess_core::{Bitboard, Color, Piece, Position, Role, Setup, SetupError, Square};

/// A board that need not be a legal position yet.
#[derive(Clone, Debug)]
pub struct SetupBoard {
    setup: Setup,
    /// What a square that is named alone, or clicked, gets. `None` empties it.
    pub brush: Option<Piece>,
}

impl SetupBoard {
    pub fn new(position: &Position) -> Self {
        Self { setup: Setup::from(position), brush: Some(Role::Pawn.of(Color::White)) }
    }

    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.setup.board[square.index()]
    }

    pub fn turn(&self) -> Color {
        self.setup.turn
    }

    /// The rooks that may castle.
    pub fn castling_rooks(&self) -> Bitboard {
        self.setup.castling_rooks
    }

    pub fn en_passant(&self) -> Option<Square> {
        self.setup.en_passant
    }

    /// The position as it stands, or why the rules cannot play from it.
    pub fn position(&self) -> Result<Position, SetupError> {
        self.setup.validate()
    }

    pub fn set_turn(&mut self, turn: Color) {
        self.setup.turn = turn;
        self.forget_history();
    }

    /// Puts the brush's piece on `square`, or takes it off if it is there already.
    pub fn touch(&mut self, square: Square) {
        self.put(square, self.brush.filter(|&piece| self.piece_at(square) != Some(piece)));
    }

    /// A king and a rook on their usual squares may castle, and one that is taken off no longer may.
    pub fn put(&mut self, square: Square, piece: Option<Piece>) {
        let before = self.usual_castling();
        let old = std::mem::replace(&mut self.setup.board[square.index()], piece);
        if old != piece {
            let kings = [old, piece].into_iter().flatten().filter(|piece| piece.role == Role::King);
            let lost = kings.fold(Bitboard::of(square), |lost, king| {
                lost | Bitboard::rank(king.color.rank_ahead(0))
            });
            let gained = self.usual_castling() & !before;
            self.setup.castling_rooks = self.setup.castling_rooks & !lost | gained;
            self.forget_history();
        }
    }

    /// Replaces the whole board, and keeps the brush.
    pub fn replace(&mut self, setup: Setup) {
        self.setup = setup;
    }

    pub fn set_en_passant(&mut self, square: Option<Square>) {
        self.setup.en_passant = square;
    }

    /// Lets just these `rooks` castle. One that could not before must be on its usual square, and
    /// so must its king.
    pub fn set_castling(&mut self, rooks: Bitboard) -> Result<(), SetupError> {
        if let Some(rook) = (rooks & !self.usual_castling() & !self.castling_rooks()).first() {
            return Err(SetupError::Castling(if rook.rank() == 0 {
                Color::White
            } else {
                Color::Black
            }));
        }
        self.setup.castling_rooks = rooks;
        Ok(())
    }

    /// The rooks in the corners whose king is on its usual square.
    fn usual_castling(&self) -> Bitboard {
        let mut rooks = Bitboard::EMPTY;
        for (side, file) in Color::ALL.into_iter().flat_map(|side| [(side, 0), (side, 7)]) {
            let home = |file| Square::at(file, side.rank_ahead(0));
            let stands = |file, role: Role| self.piece_at(home(file)) == Some(role.of(side));
            if stands(4, Role::King) && stands(file, Role::Rook) {
                rooks |= Bitboard::of(home(file));
            }
        }
        rooks
    }

    /// No moves led to a position that has been changed by hand.
    fn forget_history(&mut self) {
        let setup = &mut self.setup;
        (setup.en_passant, setup.halfmove_clock, setup.fullmove_number) = (None, 0, 1);
    }
}
