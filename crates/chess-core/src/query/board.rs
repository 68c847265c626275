//! A chessboard stored as a linked list of pieces.

use linkedlist::LinkedList;

use super::Answer;
use crate::{Bitboard, Piece, PlacedPiece, Square, attacks};

/// The board of a query: a list of pieces, in the order they were placed.
#[derive(Clone, Debug, Default)]
pub struct QueryBoard {
    pieces: LinkedList<PlacedPiece>,
    /// An index of the list: the squares that hold a piece.
    occupied: Bitboard,
    /// An index of the list: the squares that hold more than one.
    shared: Bitboard,
}

impl QueryBoard {
    /// A board with no pieces.
    pub fn new() -> Self {
        Self::default()
    }

    /// Removes every piece. The list keeps its memory for the next board.
    #[inline]
    pub fn clear(&mut self) {
        self.pieces.clear();
        (self.occupied, self.shared) = (Bitboard::EMPTY, Bitboard::EMPTY);
    }

    /// Adds a piece, even to a square that is taken.
    #[inline]
    pub fn place(&mut self, piece: Piece, square: Square) {
        self.shared |= self.occupied & Bitboard::of(square);
        self.occupied |= Bitboard::of(square);
        self.pieces.push_back(PlacedPiece { piece, square });
    }

    /// The pieces, in the order they were placed.
    pub fn pieces(&self) -> &LinkedList<PlacedPiece> {
        &self.pieces
    }

    /// Whether no two pieces share a square. Nothing else matters: kings may be missing or doubled.
    pub fn is_valid(&self) -> bool {
        self.shared.is_empty()
    }

    /// The squares that make the board invalid.
    pub fn shared_squares(&self) -> Bitboard {
        self.shared
    }

    /// The first piece placed on `square`.
    #[inline]
    pub fn find(&self, square: Square) -> Option<PlacedPiece> {
        if !self.occupied.contains(square) {
            return None;
        }
        self.pieces.iter().copied().find(|placed| placed.square == square)
    }

    /// The pieces of the other colour that `attacker` attacks, passing through any in between.
    #[inline]
    pub fn attacked_ignoring_blockers(
        &self,
        attacker: PlacedPiece,
    ) -> impl Iterator<Item = PlacedPiece> {
        let reach = attacks::unblocked(attacker.piece, attacker.square);
        self.pieces.iter().copied().filter(move |target| {
            reach.contains(target.square) && (target.piece.color != attacker.piece.color)
        })
    }

    /// Answers the query for `square`: validity first, then find, then attack.
    #[inline]
    pub fn answer(&self, square: Square) -> Answer {
        if !self.is_valid() {
            return Answer::Invalid;
        }
        self.find(square).map_or(Answer::Empty, |found| Answer::Found {
            piece: found.piece,
            attacks: self.attacked_ignoring_blockers(found).next().is_some(),
        })
    }
}
