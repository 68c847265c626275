//! A chessboard stored as a linked list of pieces.

use linkedlist::LinkedList;

use super::Answer;
use crate::{Bitboard, Color, PlacedPiece, Square, attacks};

/// The board of a query: a list of pieces, in the order they were placed.
#[derive(Clone, Debug, Default)]
pub struct QueryBoard {
    pieces: LinkedList<PlacedPiece>,
    /// An index of the list, by colour: the squares that hold a piece.
    occupied: [Bitboard; 2],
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
        self.occupied = [Bitboard::EMPTY; 2];
    }

    /// Adds pieces, even to squares that are taken.
    #[inline]
    pub fn place(&mut self, pieces: impl IntoIterator<Item = PlacedPiece>) {
        let [mut white, mut black] = self.occupied;
        // `inspect` would hide the iterator's exact length, which lets the list fill in one go.
        #[expect(clippy::manual_inspect)]
        self.pieces.extend(pieces.into_iter().map(|placed| {
            let square = Bitboard::of(placed.square);
            let as_white = Bitboard(square.0 * u64::from(placed.piece.color == Color::White));
            (white, black) = (white | as_white, black | square ^ as_white);
            placed
        }));
        self.occupied = [white, black];
    }

    /// The pieces, in the order they were placed.
    pub fn pieces(&self) -> &LinkedList<PlacedPiece> {
        &self.pieces
    }

    /// Whether no two pieces share a square. Nothing else matters: kings may be missing or doubled.
    pub fn is_valid(&self) -> bool {
        self.occupied().len() as usize == self.pieces.len()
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

    /// The first piece placed on `square`.
    #[inline]
    pub fn find(&self, square: Square) -> Option<PlacedPiece> {
        if !self.occupied().contains(square) {
            return None;
        }
        self.pieces.iter().copied().find(|placed| placed.square == square)
    }

    /// The squares of the other colour's pieces that `attacker` attacks, passing through any
    /// pieces in between.
    #[inline]
    pub fn attacks_ignoring_blockers(&self, attacker: PlacedPiece) -> Bitboard {
        attacks::unblocked(attacker.piece, attacker.square)
            & self.occupied[(!attacker.piece.color).index()]
    }

    /// Answers the query for `square`: validity first, then find, then attack.
    #[inline]
    pub fn answer(&self, square: Square) -> Answer {
        if !self.is_valid() {
            return Answer::Invalid;
        }
        self.find(square).map_or(Answer::Empty, |found| Answer::Found {
            piece: found.piece,
            attacks: self.attacks_ignoring_blockers(found).any(),
        })
    }

    #[inline]
    fn occupied(&self) -> Bitboard {
        self.occupied[0] | self.occupied[1]
    }
}
