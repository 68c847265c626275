//! Writing moves: Standard Algebraic Notation, and the coordinates that engines use.

use crate::{Bitboard, CastlingSide, Move, MoveKind, Position, Role};

/// How castling is written in coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CastlingNotation {
    /// The king goes to where it lands: `e1g1`.
    Standard,
    /// The king goes to its rook: `e1h1`.
    Chess960,
}

impl Move {
    /// The move in coordinates, as UCI has it: `e2e4`, `e7e8q`, or `0000` for a pass.
    pub fn coordinates(self, castling: CastlingNotation) -> String {
        if self.kind() == MoveKind::Pass {
            return "0000".to_owned();
        }
        // Castling by less than two squares would read as a king's step.
        let is_clear =
            castling == CastlingNotation::Standard && self.from().distance(self.landing()) > 1;
        let mut text =
            format!("{}{}", self.from(), if is_clear { self.landing() } else { self.to() });
        text.extend(self.promotion().map(|role| role.letter().to_ascii_lowercase()));
        text
    }
}

impl Position {
    /// A move of this position in Standard Algebraic Notation, with `+` or `#`. A pass is `--`.
    pub fn san(&self, legal: Move) -> String {
        let mut text = String::new();
        self.push_san(legal, &self.after(legal), &mut text);
        text
    }

    /// Adds the [`san`](Self::san) of the move that leads to `next`.
    #[inline]
    pub(crate) fn push_san(&self, legal: Move, next: &Self, text: &mut String) {
        match legal.castling_side() {
            Some(CastlingSide::Kingside) => text.push_str("O-O"),
            Some(CastlingSide::Queenside) => text.push_str("O-O-O"),
            None if legal.kind() == MoveKind::Pass => text.push_str("--"),
            None => self.push_piece_move(legal, text),
        }
        if next.is_check() {
            text.push(if next.is_checkmate() { '#' } else { '+' });
        }
    }

    #[inline]
    fn push_piece_move(&self, legal: Move, text: &mut String) {
        let role = legal.role();
        let from = legal.from();
        let to = legal.to();
        let captures = self.occupied().contains(to) || legal.kind() == MoveKind::EnPassant;
        let (names_file, names_rank) = if role == Role::Pawn {
            (captures, false)
        } else {
            text.push(role.letter());
            // A pinned twin is no rival: it could not make the move.
            let rivals: Bitboard = (self.origins(role, to) ^ Bitboard::of(from))
                .into_iter()
                .filter(|&rival| self.keeps_king_safe(Move::new(role, rival, to, MoveKind::Normal)))
                .collect();
            let share_file = (rivals & Bitboard::file(from.file())).any();
            let share_rank = (rivals & Bitboard::rank(from.rank())).any();
            (rivals.any() && (!share_file || share_rank), share_file)
        };
        if names_file {
            text.push(from.file_letter());
        }
        if names_rank {
            text.push(from.rank_digit());
        }
        if captures {
            text.push('x');
        }
        text.push(to.file_letter());
        text.push(to.rank_digit());
        if let Some(role) = legal.promotion() {
            text.extend(['=', role.letter()]);
        }
    }
}
