//! Placing pieces one at a time, to make a position.

use anyhow::{Context, Result};
use chess_core::{Bitboard, Color, Piece, Position, Role, Setup, SetupError, Square};
use chess_study::analysis::Paste;

/// A change to a [`SetupBoard`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    /// Pieces on squares, or a FEN, as typed.
    Place(String),
    /// Puts the brush's piece on this square, or takes it off if it is there already.
    Touch(Square),
    Remove(Square),
    Brush(Option<Piece>),
    Cursor(Square),
    Clear,
    /// Puts every piece at home.
    Start,
    Turn(Color),
    /// Lets just these rooks castle.
    Castling(Bitboard),
    EnPassant(Option<Square>),
}

/// A board that need not be a legal position yet.
#[derive(Clone, Debug)]
pub(crate) struct SetupBoard {
    pub(crate) setup: Setup,
    /// What a square that is named alone, or clicked, gets. `None` empties it.
    pub(crate) brush: Option<Piece>,
    /// Hidden until an arrow asks for it.
    pub(crate) cursor: Option<Square>,
}

impl SetupBoard {
    pub(crate) fn new(position: &Position) -> Self {
        Self {
            setup: Setup::from(position),
            brush: Some(Role::Pawn.of(Color::White)),
            cursor: None,
        }
    }

    pub(crate) fn piece_at(&self, square: Square) -> Option<Piece> {
        self.setup.board[square.index()]
    }

    /// The position as it stands, or why the rules cannot play from it.
    pub(crate) fn position(&self) -> Result<Position> {
        self.setup.validate().context("Not allowed")
    }

    /// Makes `change`. One that is refused changes nothing.
    pub(crate) fn change(&mut self, change: Change) -> Result<()> {
        match change {
            Change::Place(text) => self.place(&text)?,
            Change::Touch(square) if self.piece_at(square) == self.brush => self.put(square, None),
            Change::Touch(square) => self.put(square, self.brush),
            Change::Remove(square) => self.put(square, None),
            Change::Brush(brush) => self.brush = brush,
            Change::Cursor(square) => self.cursor = Some(square),
            Change::Clear => self.setup = Setup::empty(),
            Change::Start => self.setup = Setup::from(&Position::start()),
            Change::Turn(side) => {
                self.setup.turn = side;
                self.forget_history();
            }
            Change::Castling(rooks) => self.set_castling(rooks)?,
            Change::EnPassant(square) => self.setup.en_passant = square,
        }
        Ok(())
    }

    /// Takes a FEN, or words such as `Ke1`: all of them, or none.
    pub(crate) fn place(&mut self, text: &str) -> Result<()> {
        if Paste::is_fen(text) {
            let position: Position = text.trim().trim_matches('"').parse().context("bad FEN")?;
            self.setup = Setup::from(&position);
            return Ok(());
        }
        let mut changed = self.clone();
        for word in text.replace(',', " ").split_whitespace() {
            changed.place_word(word).with_context(|| {
                format!("`{word}` is no piece on a square, such as Ke1 for White or qd8 for Black")
            })?;
        }
        *self = changed;
        Ok(())
    }

    /// `Ke1` is White's king and `ke8` Black's, as in FEN, and `xe4` empties a square. The letter
    /// is the brush for the squares after it too.
    fn place_word(&mut self, word: &str) -> Option<()> {
        let mut square = word;
        if word.parse::<Square>().is_err() {
            let letter = word.chars().next()?;
            let is_named = |piece: &Piece| [piece.fen_letter(), piece.figurine()].contains(&letter);
            self.brush = if letter == 'x' { None } else { Some(Piece::all().find(is_named)?) };
            square = &word[letter.len_utf8()..];
        }
        if !square.is_empty() {
            self.put(square.parse().ok()?, self.brush);
        }
        Some(())
    }

    /// A king and a rook on their usual squares may castle, and one that is taken off no longer may.
    fn put(&mut self, square: Square, piece: Option<Piece>) {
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

    /// A rook that could not castle before must be on its usual square, and so must its king.
    fn set_castling(&mut self, rooks: Bitboard) -> Result<(), SetupError> {
        let allowed = self.usual_castling() | self.setup.castling_rooks;
        if let Some(rook) = (rooks & !allowed).first() {
            let side = if rook.rank() == 0 { Color::White } else { Color::Black };
            return Err(SetupError::Castling(side));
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
        self.setup.en_passant = None;
        self.setup.halfmove_clock = 0;
        self.setup.fullmove_number = 1;
    }
}

/// The rooks that rights such as `KQq` stand for.
pub(crate) fn rooks_of(rights: &str) -> Option<Bitboard> {
    let mut rooks = Bitboard::EMPTY;
    for letter in rights.chars().filter(|&letter| letter != '-') {
        let (file, rank) = [(7, 0), (0, 0), (7, 7), (0, 7)]["KQkq".find(letter)?];
        rooks |= Bitboard::of(Square::at(file, rank));
    }
    Some(rooks)
}
