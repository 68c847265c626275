//! Whether one move is legal, judged without generating them all.
//!
//! [`Position::is_legal`] asks three questions, and each has its function below:
//!
//! 1. Can a piece of that kind get from the one square to the other? Its reach is the rule in
//!    `attack_rules.rs`, cut short at the first piece in the way. A pawn also steps forward.
//! 2. Is it the kind of move that it claims to be: a promotion, en passant, or neither?
//! 3. Is the mover's king out of check afterwards?
//!
//! A [`Bitboard`] is a set of squares with one bit for each, so `&` is the squares that two sets
//! share, `|` their union and `!` all the others. A piece is *pinned* if it alone stands between its
//! king and an enemy bishop, rook or queen; the *checkers* are the pieces that give check.

use std::hint::select_unpredictable;

use super::Position;
use crate::{Bitboard, Move, MoveKind, Role, Square, attacks};

impl Position {
    /// Whether `candidate`, which may come from any position, is legal in this one.
    pub fn is_legal(&self, candidate: Move) -> bool {
        let role = candidate.role();
        let from = candidate.from();
        let to = candidate.to();
        match candidate.kind() {
            MoveKind::Pass => false,
            MoveKind::Castle => {
                (self.castling_rooks & self.by_color(self.turn)).contains(to)
                    && self.castle_with(to).is_ok_and(|castle| castle == candidate)
            }
            _ => {
                self.origins(role, to).contains(from)
                    && self.classify_move(role, from, to, candidate.promotion()) == Some(candidate)
                    && self.keeps_king_safe(candidate)
            }
        }
    }

    /// Whether a record may hold `candidate` here. Annotators use passes, which play does not allow.
    pub fn is_legal_or_pass(&self, candidate: Move) -> bool {
        self.is_legal(candidate) || self.pass() == Some(candidate)
    }

    /// The pieces of the side to move with this `role` that can go to `to`, checks aside.
    ///
    /// Attacks are symmetric, so they are found by looking outwards from the target.
    #[inline(always)]
    pub(crate) fn origins(&self, role: Role, to: Square) -> Bitboard {
        let us = self.turn;
        // A pawn steps from the square behind, or from its start if it can skip that square.
        let behind = Bitboard::of(to).forward(!us);
        let skipped = behind & Bitboard::rank(us.rank_ahead(2)) & !self.occupied();
        let is_capture = self.by_color(!us).contains(to) | (self.en_passant == Some(to));
        // The processor cannot predict which piece moves, so both answers are worked out, and one
        // is picked without a branch.
        let sources = select_unpredictable(
            (role == Role::Pawn) & !is_capture,
            behind | skipped.forward(!us),
            attacks::blocked_by(role.of(!us), to, self.occupied()),
        );
        if self.by_color(us).contains(to) {
            Bitboard::EMPTY
        } else {
            self.pieces(us, role) & sources
        }
    }

    /// The move of a piece among [`origins`](Self::origins); `None` if a pawn reaches the last
    /// rank without a proper `promotion`, or any other move has one.
    #[inline(always)]
    pub(crate) fn classify_move(
        &self,
        role: Role,
        from: Square,
        to: Square,
        promotion: Option<Role>,
    ) -> Option<Move> {
        // Testing the rare squares before the role keeps these branches predictable.
        let promotes = to.rank() == self.turn.rank_ahead(7) && role == Role::Pawn;
        let kind = match (promotes, promotion) {
            (false, None) if self.en_passant == Some(to) && role == Role::Pawn => {
                MoveKind::EnPassant
            }
            (false, None) => MoveKind::Normal,
            (true, Some(role)) if Role::PROMOTIONS.contains(&role) => MoveKind::Promotion(role),
            _ => return None,
        };
        Some(Move::new(role, from, to, kind))
    }

    /// Whether a move that the piece can make leaves its own king out of check. Not for castling.
    #[inline(always)]
    pub(crate) fn keeps_king_safe(&self, candidate: Move) -> bool {
        let from = candidate.from();
        let to = candidate.to();
        if candidate.role() == Role::King {
            // The king is lifted, or it would hide the square behind it from a slider.
            self.attackers(to, !self.turn, self.occupied() ^ Bitboard::of(from)).is_empty()
        } else if candidate.kind() == MoveKind::EnPassant {
            self.attackers_after(candidate).is_empty()
        } else {
            (self.checkers | self.pinned).is_empty()
                || (self.check_mask() & self.pin_mask(from)).contains(to)
        }
    }

    /// The enemy pieces that would attack our king after `candidate`. Not for castling.
    pub(crate) fn attackers_after(&self, candidate: Move) -> Bitboard {
        let from = candidate.from();
        let to = candidate.to();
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
    pub(super) fn check_mask(&self) -> Bitboard {
        match self.checkers.first() {
            None => Bitboard::FULL,
            Some(_) if self.checkers.several() => Bitboard::EMPTY,
            Some(checker) => attacks::between(self.king(self.turn), checker) | self.checkers,
        }
    }

    /// Where the piece on `square` may go as far as pins are concerned.
    #[inline]
    pub(super) fn pin_mask(&self, square: Square) -> Bitboard {
        if self.pinned.contains(square) {
            attacks::line(self.king(self.turn), square)
        } else {
            Bitboard::FULL
        }
    }

    /// Every square that the waiting side attacks. Our king is lifted, or it would hide the square
    /// behind it from a slider.
    #[inline(always)]
    pub fn threats(&self) -> Bitboard {
        let them = !self.turn;
        let occupied = self.occupied() ^ self.pieces(self.turn, Role::King);
        let pawns = self.pieces(them, Role::Pawn).forward(them);
        let mut threats = pawns.west() | pawns.east() | attacks::king(self.king(them));
        for knight in self.pieces(them, Role::Knight) {
            threats |= attacks::knight(knight);
        }
        for slider in self.by_color(them) & self.diagonal_sliders() {
            threats |= attacks::bishop(slider, occupied);
        }
        for slider in self.by_color(them) & self.straight_sliders() {
            threats |= attacks::rook(slider, occupied);
        }
        threats
    }
}
