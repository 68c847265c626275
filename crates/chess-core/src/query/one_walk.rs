//! The fast path of [`QueryBoard::answer`], for files of millions of boards.
//!
//! A walk along a linked list cannot be hurried: each step has to wait for the link that the step
//! before it loads. So the three procedures are quicker side by side, in a single walk, than one
//! after another. The tests hold both ways to the same answers.

use super::answer::Answer;
use super::board::QueryBoard;
use crate::attack_rules;
use crate::{Bitboard, Color, Square};

impl QueryBoard {
    /// What [`answer`](Self::answer) gives, from one walk along the list instead of three.
    pub fn answer_in_one_walk(&self, square: Square) -> Answer {
        let mut occupied = Bitboard::EMPTY;
        let mut black = Bitboard::EMPTY;
        let mut found = None;
        for placed in self.pieces() {
            occupied |= Bitboard::of(placed.square);
            // This sets the square's bit to 1 or 0. An `if` would make the processor guess each
            // piece's colour, and a wrong guess costs more than reading the piece did.
            let is_black = placed.piece.color == Color::Black;
            black |= Bitboard(u64::from(is_black) << placed.square.index());
            if placed.square == square {
                found = Some(placed);
            }
        }

        let is_valid = occupied.len() as usize == self.pieces().len();
        if !is_valid {
            return Answer::Invalid;
        }
        let Some(found) = found else {
            return Answer::Empty;
        };
        let enemies = match found.piece.color {
            Color::White => black,
            Color::Black => occupied & !black,
        };
        let attacked = enemies & attack_rules::unblocked(found.piece, found.square);
        Answer::Found { piece: found.piece, attacks: !attacked.is_empty() }
    }
}
