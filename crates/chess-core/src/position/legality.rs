//! Judging one move without generating them all.

use super::Position;
use crate::{Bitboard, Move, MoveKind, Role, Square, attacks};

impl Position {
    /// Whether `candidate`, which may come from any position, is legal in this one.
    pub fn is_legal(&self, candidate: Move) -> bool {
        let (role, from, to) = (candidate.role(), candidate.from(), candidate.to());
        match candidate.kind() {
            MoveKind::Pass => false,
            MoveKind::Castle => {
                (self.castling_rooks & self.by_color(self.turn)).contains(to)
                    && self.castle_with(to).is_ok_and(|castle| castle == candidate)
            }
            _ => {
                self.origins(role, to).contains(from)
                    && self.describe_move(role, from, to, candidate.promotion()) == Some(candidate)
                    && self.keeps_king_safe(candidate)
            }
        }
    }

    /// The pieces of the side to move with this `role` that can go to `to`, checks aside.
    ///
    /// Attacks are symmetric, so they are found by looking outwards from the target.
    #[inline]
    pub(crate) fn origins(&self, role: Role, to: Square) -> Bitboard {
        let us = self.turn;
        if self.by_color(us).contains(to) {
            return Bitboard::EMPTY;
        }
        let is_capture = self.by_color(!us).contains(to) || self.en_passant == Some(to);
        self.pieces(us, role)
            & if role == Role::Pawn && !is_capture {
                let behind = Bitboard::of(to).forward(!us);
                let skipped = behind & Bitboard::rank(us.rank_ahead(2)) & !self.occupied();
                behind | skipped.forward(!us)
            } else {
                attacks::blocked_by(role.of(!us), to, self.occupied())
            }
    }

    /// The move of a piece among [`origins`](Self::origins); `None` if a pawn reaches the last
    /// rank without a proper `promotion`, or any other move has one.
    #[inline]
    pub(crate) fn describe_move(
        &self,
        role: Role,
        from: Square,
        to: Square,
        promotion: Option<Role>,
    ) -> Option<Move> {
        let is_pawn = role == Role::Pawn;
        let kind = match (is_pawn & (to.rank() == self.turn.rank_ahead(7)), promotion) {
            (false, None) if is_pawn && (self.en_passant == Some(to)) => MoveKind::EnPassant,
            (false, None) => MoveKind::Normal,
            (true, Some(role)) if Role::PROMOTIONS.contains(&role) => MoveKind::Promotion(role),
            _ => return None,
        };
        Some(Move::new(role, from, to, kind))
    }

    /// Whether a move that the piece can make leaves its own king out of check. Not for castling.
    #[inline]
    pub(crate) fn keeps_king_safe(&self, candidate: Move) -> bool {
        let (from, to) = (candidate.from(), candidate.to());
        if candidate.role() == Role::King {
            !self.is_attacked(to, self.occupied() ^ Bitboard::of(from))
        } else if candidate.kind() == MoveKind::EnPassant {
            self.attackers_after(candidate).is_empty()
        } else {
            (self.checkers | self.pinned).is_empty()
                || (self.check_answers() & self.freedom_of(from)).contains(to)
        }
    }

    /// The enemy pieces that would attack our king after `candidate`. Not for castling.
    pub(crate) fn attackers_after(&self, candidate: Move) -> Bitboard {
        let (from, to) = (candidate.from(), candidate.to());
        let is_en_passant = candidate.kind() == MoveKind::EnPassant;
        let taken = Bitboard::of(if is_en_passant { candidate.en_passant_victim() } else { to });
        let king = if candidate.role() == Role::King { to } else { self.king(self.turn) };
        let occupied = self.occupied() & !Bitboard::of(from) & !taken | Bitboard::of(to);
        self.attackers(king, !self.turn, occupied) & !taken
    }

    /// The legal en passant captures on `square`. Two pawns leave one rank at once, which can
    /// expose the king without either being pinned, so each capture is tried out.
    pub(super) fn en_passant_captures(&self, square: Square) -> impl Iterator<Item = Move> {
        (attacks::pawn(!self.turn, square) & self.pieces(self.turn, Role::Pawn))
            .into_iter()
            .map(move |from| Move::new(Role::Pawn, from, square, MoveKind::EnPassant))
            .filter(|&capture| self.attackers_after(capture).is_empty())
    }

    /// Where a piece other than the king must land to deal with check: anywhere, if there is none.
    #[inline]
    pub(super) fn check_answers(&self) -> Bitboard {
        match self.checkers.first() {
            None => Bitboard::FULL,
            Some(_) if self.checkers.several() => Bitboard::EMPTY,
            Some(checker) => attacks::between(self.king(self.turn), checker) | self.checkers,
        }
    }

    /// Where the piece on `square` may go as far as pins are concerned.
    #[inline]
    pub(super) fn freedom_of(&self, square: Square) -> Bitboard {
        if self.pinned.contains(square) {
            attacks::line(self.king(self.turn), square)
        } else {
            Bitboard::FULL
        }
    }

    /// Whether the waiting side attacks `square` when the `occupied` squares block.
    #[inline]
    pub(super) fn is_attacked(&self, square: Square, occupied: Bitboard) -> bool {
        self.attackers(square, !self.turn, occupied).any()
    }
}
