//! A chessboard stored as a linked list of pieces.

use linkedlist::LinkedList;

use super::Answer;
use crate::{Bitboard, PlacedPiece, Square, attacks};

/// The board of a query: a list of pieces, in the order they were placed, and nothing else.
///
/// Validity, find and attack are each one walk along that list.
#[derive(Clone, Debug, Default)]
pub struct QueryBoard {
    pub(super) pieces: LinkedList<PlacedPiece>,
}

impl QueryBoard {
    /// A board with no pieces.
    pub fn new() -> Self {
        Self::default()
    }

    /// The pieces, in the order they were placed.
    pub fn pieces(&self) -> &LinkedList<PlacedPiece> {
        &self.pieces
    }

    /// Whether no two pieces share a square. Nothing else matters: kings may be missing or doubled.
    #[inline]
    pub fn is_valid(&self) -> bool {
        let squares: Bitboard = self.pieces.iter().map(|placed| placed.square).collect();
        squares.len() as usize == self.pieces.len()
    }

    /// The first piece placed on `square`.
    #[inline]
    pub fn find(&self, square: Square) -> Option<PlacedPiece> {
        self.pieces.iter().copied().find(|placed| placed.square == square)
    }

    /// The pieces of the other colour that `attacker` attacks, passing through any in between.
    #[inline]
    pub fn attacks_ignoring_blockers(
        &self,
        attacker: PlacedPiece,
    ) -> impl Iterator<Item = PlacedPiece> {
        let reach = attacks::unblocked(attacker.piece, attacker.square);
        self.pieces.iter().copied().filter(move |other| {
            (other.piece.color != attacker.piece.color) & reach.contains(other.square)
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
            // Counting them all is quicker than stopping at a place that cannot be predicted.
            attacks: self.attacks_ignoring_blockers(found).count() > 0,
        })
    }

    /// The squares that make the board invalid.
    pub fn shared_squares(&self) -> Bitboard {
        let (mut seen, mut shared) = (Bitboard::EMPTY, Bitboard::EMPTY);
        for placed in &self.pieces {
            shared |= seen & Bitboard::of(placed.square);
            seen |= Bitboard::of(placed.square);
        }
        shared
    }
}
