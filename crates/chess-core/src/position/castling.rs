//! Castling, by the rules of Chess960, of which standard chess is one case.

use super::Position;
use crate::{Bitboard, CastlingSide, Color, Move, MoveKind, Role, Square};

/// Why a king that has the right cannot castle just now.
#[derive(Clone, Copy, Debug)]
pub(crate) enum CastlingObstacle {
    InCheck,
    /// A piece stands here, in the way of the king or the rook.
    Blocked(Square),
    /// The king would cross or land on this attacked square.
    Attacked(Square),
}

impl Position {
    /// The rooks of both sides that still have the right to castle.
    #[inline]
    pub fn castling_rooks(&self) -> Bitboard {
        self.castling_rooks
    }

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
    pub(crate) fn castle_with(&self, rook: Square) -> Result<Move, CastlingObstacle> {
        self.castle_given_threats(rook, self.threats())
    }

    /// As [`castle_with`](Self::castle_with), for a caller that already knows the `threats`.
    #[inline(always)]
    pub(super) fn castle_given_threats(
        &self,
        rook: Square,
        threats: Bitboard,
    ) -> Result<Move, CastlingObstacle> {
        let us = self.turn;
        let king = self.king(us);
        let side = CastlingSide::of_rook(king, rook);
        let king_path = span(king, side.king_target(us));
        let others = self.occupied() ^ Bitboard::of(king) ^ Bitboard::of(rook);
        if let Some(square) = (others & (king_path | span(rook, side.rook_target(us)))).first() {
            Err(CastlingObstacle::Blocked(square))
        } else if self.is_check() {
            Err(CastlingObstacle::InCheck)
        } else if let Some(square) = (king_path & threats).first() {
            Err(CastlingObstacle::Attacked(square))
        } else if self.pinned.contains(rook) {
            // In Chess960 the rook may be all that shields the back rank.
            Err(CastlingObstacle::Attacked(side.king_target(us)))
        } else {
            Ok(Move::new(Role::King, king, rook, MoveKind::Castle))
        }
    }
}

/// Two squares of one rank, and all between them.
#[inline]
fn span(one: Square, other: Square) -> Bitboard {
    let one = Bitboard::of(one).0;
    let other = Bitboard::of(other).0;
    Bitboard(one.abs_diff(other) | one | other)
}
