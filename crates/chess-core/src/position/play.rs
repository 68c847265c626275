//! Making a move.

use std::hint::select_unpredictable;

use super::{Position, zobrist};
use crate::{Bitboard, CastlingSide, Color, Move, MoveKind, Piece, Role, Square, attacks};

impl Position {
    /// The position after `chosen`, which must be a move of this position.
    ///
    /// Nothing is checked, and another position's move gives nonsense: ask
    /// [`is_legal`](Self::is_legal) first, or play through a [`Game`](crate::Game).
    pub fn after(&self, chosen: Move) -> Self {
        let mut next = self.clone();
        next.apply(chosen);
        next
    }

    /// The piece that `chosen` captures.
    #[inline]
    pub fn captured_by(&self, chosen: Move) -> Option<Piece> {
        let role = match chosen.kind() {
            MoveKind::Normal | MoveKind::Promotion(_) => self.role_at(chosen.to())?,
            MoveKind::EnPassant => Role::Pawn,
            MoveKind::Castle | MoveKind::Pass => return None,
        };
        Some(role.of(!self.turn))
    }

    /// The null move, which hands over the turn. A side in check has none.
    pub fn pass(&self) -> Option<Move> {
        let king = self.king(self.turn);
        (!self.is_check()).then_some(Move::new(Role::King, king, king, MoveKind::Pass))
    }

    /// [`after`](Self::after), in place.
    #[inline(always)]
    pub(crate) fn apply(&mut self, chosen: Move) {
        // Each arm compiles to its own copy, with the colour built in.
        match self.turn {
            Color::White => self.apply_for(Color::White, chosen),
            Color::Black => self.apply_for(Color::Black, chosen),
        }
    }

    #[inline(always)]
    fn apply_for(&mut self, us: Color, chosen: Move) {
        let role = chosen.role();
        let from = chosen.from();
        let to = chosen.to();
        self.halfmove_clock =
            select_unpredictable(role == Role::Pawn, 0, self.halfmove_clock.saturating_add(1));
        self.fullmove_number = self.fullmove_number.saturating_add(us.pick(0, 1));
        if let Some(square) = self.en_passant.take() {
            self.key ^= zobrist::en_passant(square);
        }

        match chosen.kind() {
            MoveKind::Normal => self.move_piece(role.of(us), from, to),
            MoveKind::Promotion(promoted) => {
                self.move_piece(role.of(us), from, to);
                self.toggle(role.of(us), to);
                self.toggle(promoted.of(us), to);
            }
            MoveKind::EnPassant => {
                self.move_piece(role.of(us), from, to);
                self.toggle(Role::Pawn.of(!us), chosen.en_passant_victim());
            }
            MoveKind::Castle => {
                // In Chess960 each may land where the other stood, so the rook is lifted first.
                let side = CastlingSide::of_rook(from, to);
                self.toggle(Role::Rook.of(us), to);
                self.move_piece(role.of(us), from, side.king_target(us));
                self.toggle(Role::Rook.of(us), side.rook_target(us));
            }
            MoveKind::Pass => {}
        }

        self.turn = !us;
        self.key ^= zobrist::BLACK_TO_MOVE;
        self.find_checks_and_pins();

        let skipped = from.stepped(us.pick(8, -8));
        let is_double_step = (role == Role::Pawn) & (from.index().abs_diff(to.index()) == 16);
        if is_double_step & (attacks::pawn(us, skipped) & self.pieces(!us, Role::Pawn)).any() {
            self.set_en_passant_if_legal(skipped);
        }
    }

    /// Moves a piece, with the capture and the loss of castling rights that come of it.
    #[inline(always)]
    fn move_piece(&mut self, piece: Piece, from: Square, to: Square) {
        if self.by_color(!piece.color).contains(to)
            && let Some(captured) = self.role_at(to)
        {
            self.toggle(captured.of(!piece.color), to);
            self.halfmove_clock = 0;
        }
        self.toggle(piece, from);
        self.toggle(piece, to);

        // A right is lost when its king moves, or its rook moves or is taken.
        let is_king = piece.role == Role::King;
        self.king_has_moved[piece.color.index()] |= is_king;
        let home =
            if is_king { Bitboard::rank(piece.color.rank_ahead(0)) } else { Bitboard::EMPTY };
        for rook in self.castling_rooks & (home | Bitboard::of(from) | Bitboard::of(to)) {
            self.toggle_castling_rook(rook);
        }
    }

    /// Puts `piece` on an empty square, or takes it off its own.
    #[inline]
    pub(super) fn toggle(&mut self, piece: Piece, square: Square) {
        self.by_role[piece.role.index()] ^= Bitboard::of(square);
        self.by_color[piece.color.index()] ^= Bitboard::of(square);
        self.key ^= zobrist::piece(piece, square);
    }

    #[inline]
    pub(super) fn toggle_castling_rook(&mut self, rook: Square) {
        self.castling_rooks ^= Bitboard::of(rook);
        self.key ^= zobrist::castling_rook(rook);
    }

    /// Records that a pawn has just skipped `square`, if it can legally be captured there.
    pub(super) fn set_en_passant_if_legal(&mut self, square: Square) {
        if self.en_passant_captures(square).next().is_some() {
            self.en_passant = Some(square);
            self.key ^= zobrist::en_passant(square);
        }
    }

    /// A slider aimed at the king gives check if nothing is between, and pins a lone piece.
    #[inline(always)]
    pub(super) fn find_checks_and_pins(&mut self) {
        let us = self.turn;
        let them = !us;
        let king = self.king(us);
        let mut checkers = self.jumping_attackers(king, them);
        let mut pinned = Bitboard::EMPTY;
        for slider in self.sliders_aimed_at(king, them) {
            let shield = attacks::between(king, slider) & self.occupied();
            checkers |= if shield.is_empty() { Bitboard::of(slider) } else { Bitboard::EMPTY };
            pinned |= if shield.several() { Bitboard::EMPTY } else { shield };
        }
        self.checkers = checkers;
        self.pinned = pinned & self.by_color(us);
    }
}
