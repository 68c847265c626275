//! Castling, by the rules of Chess960, of which standard chess is one case.

use super::Position;
use crate::{Bitboard, CastlingSide, Color, Move, MoveKind, Role, Square, attacks};

/// Why a king that has the right cannot castle just now.
#[derive(Clone, Copy, Debug)]
pub(crate) enum CastlingObstacle {
    InCheck,
    Blocked(Square),
    Attacked(Square),
}

impl Position {
    /// The rook with which `color` still has the right to castle on `side`.
    pub fn castling_rook(&self, color: Color, side: CastlingSide) -> Option<Square> {
        let mut rooks = (self.castling_rooks & self.by_color(color)).into_iter();
        rooks.find(|&rook| CastlingSide::of_rook(self.king(color), rook) == side)
    }

    /// Whether a castling right belongs to a king or rook that standard chess starts elsewhere.
    pub fn has_chess960_castling(&self) -> bool {
        Color::ALL.into_iter().any(|color| {
            let mut rooks = (self.castling_rooks & self.by_color(color)).into_iter();
            rooks.any(|rook| self.king(color).file() != 4 || !matches!(rook.file(), 0 | 7))
        })
    }

    /// Whether the king of the side to move is known to have moved.
    pub(crate) fn king_has_moved(&self) -> bool {
        self.king_has_moved[self.turn.index()]
            || self.king(self.turn).rank() != self.turn.rank_ahead(0)
    }

    /// Castling with `rook`, which has the right and belongs to the side to move.
    #[inline]
    pub(crate) fn castle_with(&self, rook: Square) -> Result<Move, CastlingObstacle> {
        let (us, king) = (self.turn, self.king(self.turn));
        let side = CastlingSide::of_rook(king, rook);
        let path = |from, to| attacks::between(from, to) | Bitboard::of(to);
        let king_path = path(king, side.king_target(us));
        // Both are lifted: neither blocks the other, and the rook shields no square.
        let others = self.occupied() ^ Bitboard::of(king) ^ Bitboard::of(rook);
        let blockers = others & (king_path | path(rook, side.rook_target(us)));
        if let Some(square) = blockers.first() {
            return Err(CastlingObstacle::Blocked(square));
        }
        if self.is_check() {
            return Err(CastlingObstacle::InCheck);
        }
        match king_path.into_iter().find(|&square| self.is_attacked(square, others)) {
            Some(square) => Err(CastlingObstacle::Attacked(square)),
            None => Ok(Move::new(Role::King, king, rook, MoveKind::Castle)),
        }
    }
}
