//! A chessboard stored as a linked list of pieces, and the three questions that are asked of it.
//!
//! 1. [Validity](QueryBoard::is_valid): does each piece have a square to itself?
//! 2. [Find](QueryBoard::find): which piece stands on a given square?
//! 3. [Attack](QueryBoard::attacks_ignoring_blockers): which pieces does that one attack?
//!
//! Each is one walk along the list. A [`Bitboard`] is a set of squares, with one bit for each.

use linkedlist::LinkedList;

use super::answer::Answer;
use crate::attack_rules;
use crate::{Bitboard, PlacedPiece, Square};

/// The board of a query: a list of pieces, and nothing else.
#[derive(Clone, Debug, Default)]
pub struct QueryBoard {
    /// The pieces, in the order they were placed. Several may claim one square.
    pieces: LinkedList<PlacedPiece>,
}

impl QueryBoard {
    /// A board with no pieces.
    pub fn new() -> Self {
        Self::default()
    }

    /// Answers the query for `square`: validity first, then find, then attack.
    ///
    /// For a whole file, [`answer_in_one_walk`](Self::answer_in_one_walk) does the three at once.
    pub fn answer(&self, square: Square) -> Answer {
        if !self.is_valid() {
            return Answer::Invalid;
        }
        let Some(found) = self.find(square) else {
            return Answer::Empty;
        };
        let attacks = self.attacks_ignoring_blockers(found).next().is_some();
        Answer::Found { piece: found.piece, attacks }
    }

    /// Whether no two pieces share a square: that is, whether there are as many occupied squares as
    /// pieces. Nothing else matters, so kings may be missing or doubled.
    pub fn is_valid(&self) -> bool {
        let occupied: Bitboard = self.pieces.iter().map(|placed| placed.square).collect();
        occupied.len() as usize == self.pieces.len()
    }

    /// The first piece placed on `square`.
    pub fn find(&self, square: Square) -> Option<PlacedPiece> {
        self.pieces.iter().copied().find(|placed| placed.square == square)
    }

    /// The pieces of the other colour that `attacker` attacks, passing through any in between.
    pub fn attacks_ignoring_blockers(
        &self,
        attacker: PlacedPiece,
    ) -> impl Iterator<Item = PlacedPiece> {
        let attacked_squares = attack_rules::unblocked(attacker.piece, attacker.square);
        self.pieces.iter().copied().filter(move |other| {
            let is_enemy = other.piece.color != attacker.piece.color;
            let is_attacked = attacked_squares.contains(other.square);
            is_enemy && is_attacked
        })
    }

    /// The squares that make the board invalid: those with more than one piece.
    pub fn shared_squares(&self) -> Bitboard {
        let mut occupied = Bitboard::EMPTY;
        let mut shared = Bitboard::EMPTY;
        for placed in &self.pieces {
            if occupied.contains(placed.square) {
                shared |= Bitboard::of(placed.square);
            }
            occupied |= Bitboard::of(placed.square);
        }
        shared
    }

    /// The pieces, in the order they were placed.
    pub fn pieces(&self) -> &LinkedList<PlacedPiece> {
        &self.pieces
    }

    /// Adds pieces after those that are there.
    #[inline]
    pub(super) fn place(&mut self, pieces: impl IntoIterator<Item = PlacedPiece>) {
        self.pieces.extend(pieces);
    }

    /// Removes every piece. The list keeps its memory for the next board.
    #[inline]
    pub(super) fn clear(&mut self) {
        self.pieces.clear();
    }
}
