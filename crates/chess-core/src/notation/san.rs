//! Writing moves: Standard Algebraic Notation, and the coordinates that engines use.

use crate::{Bitboard, CastlingSide, Move, MoveKind, Position, Role, Square, attacks};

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

/// A move in Standard Algebraic Notation. The longest, such as `Qa1xb2#`, have seven characters.
#[derive(Clone, Copy, Default)]
pub(crate) struct San {
    /// A character in each byte, the first in the lowest. Unlike an array, it stays in a register.
    characters: u64,
    len: usize,
}

impl San {
    /// Copying a fixed length and cutting it back is quicker than copying the right one.
    #[inline]
    pub(crate) fn append_to(self, text: &mut Vec<u8>) {
        let end = text.len() + self.len;
        text.extend_from_slice(&self.characters.to_le_bytes());
        text.truncate(end);
    }

    #[inline]
    fn push(&mut self, character: char) {
        self.push_if(true, character);
    }

    /// It does not branch, since the processor cannot predict what a move will have.
    #[inline]
    fn push_if(&mut self, is_wanted: bool, character: char) {
        self.characters |= (u64::from(character) * u64::from(is_wanted)) << (8 * self.len);
        self.len += usize::from(is_wanted);
    }

    #[inline]
    fn push_str(&mut self, text: &str) {
        text.chars().for_each(|character| self.push(character));
    }
}

impl Position {
    /// A move of this position in Standard Algebraic Notation, with `+` or `#`. A pass is `--`.
    pub fn san(&self, legal: Move) -> String {
        let san = self.san_leading_to(legal, &self.after(legal));
        san.characters.to_le_bytes().into_iter().take(san.len).map(char::from).collect()
    }

    /// The [`san`](Self::san) of the move that leads to `next`.
    #[inline(always)]
    pub(crate) fn san_leading_to(&self, legal: Move, next: &Self) -> San {
        let mut san = San::default();
        match legal.castling_side() {
            Some(CastlingSide::Kingside) => san.push_str("O-O"),
            Some(CastlingSide::Queenside) => san.push_str("O-O-O"),
            None if legal.kind() == MoveKind::Pass => san.push_str("--"),
            None => self.push_piece_move(legal, &mut san),
        }
        if next.is_check() {
            san.push(if next.is_checkmate() { '#' } else { '+' });
        }
        san
    }

    #[inline(always)]
    fn push_piece_move(&self, legal: Move, san: &mut San) {
        let role = legal.role();
        let from = legal.from();
        let to = legal.to();
        let is_pawn = role == Role::Pawn;
        let captures = self.occupied().contains(to) | (legal.kind() == MoveKind::EnPassant);
        let rivals = self.rivals(legal);
        let share_file = (rivals & Bitboard::file(from.file())).any();
        let share_rank = (rivals & Bitboard::rank(from.rank())).any();
        let file_tells_apart = rivals.any() & (!share_file | share_rank);
        san.push_if(!is_pawn, role.letter());
        san.push_if((is_pawn & captures) | file_tells_apart, from.file_letter());
        san.push_if(share_file, from.rank_digit());
        san.push_if(captures, 'x');
        san.push(to.file_letter());
        san.push(to.rank_digit());
        if let Some(role) = legal.promotion() {
            san.push('=');
            san.push(role.letter());
        }
    }

    /// The other pieces of its kind that could go where `legal` goes. A pawn's would be on another
    /// file, which its capture names anyway.
    #[inline(always)]
    fn rivals(&self, legal: Move) -> Bitboard {
        let role = legal.role();
        let to = legal.to();
        let twins = self.pieces(self.turn(), role) & !Bitboard::of(legal.from());
        let aimed = twins & attacks::unblocked(role.of(self.turn()), to);
        if (role == Role::Pawn) | aimed.is_empty() {
            return Bitboard::EMPTY;
        }
        // A pinned twin is no rival: it could not make the move.
        let is_free =
            |&twin: &Square| self.keeps_king_safe(Move::new(role, twin, to, legal.kind()));
        (aimed & self.origins(role, to)).into_iter().filter(is_free).collect()
    }
}
