//! Working out why a written move is not legal. Speed does not matter here.

use super::Refusal;
use super::written::PieceMove;
use crate::position::CastlingObstacle;
use crate::{
    Bitboard, CastlingSide, Move, MoveKind, Piece, PlacedPiece, Position, Role, Square, attacks,
};

impl Position {
    /// Takes the piece that came nearest to making the move, and says what stopped it.
    #[cold]
    pub(super) fn explain(&self, role: Role, written: PieceMove) -> Refusal {
        let us = self.turn();
        let to = written.to;
        let named = self.pieces(us, role) & written.origins;
        let aimed = named & aimed_at(role.of(us), to);
        if let Some(mover) = self.first_piece(self.origins(role, to) & named) {
            self.explain_reachable(mover, written)
        } else if let Some(from) = aimed.into_iter().min_by_key(|from| from.distance(to)) {
            self.explain_obstructed(from, to)
        } else {
            self.explain_out_of_reach(role, written)
        }
    }

    /// The piece can go there, so the fault is its king's safety or the promotion.
    fn explain_reachable(&self, mover: PlacedPiece, written: PieceMove) -> Refusal {
        let classify =
            |promotion| self.classify_move(mover.piece.role, mover.square, written.to, promotion);
        let attempt = classify(None).or_else(|| classify(Some(Role::Queen)));
        let attackers = attempt.map_or(Bitboard::EMPTY, |attempt| self.attackers_after(attempt));
        let attacker =
            self.first_piece(attackers & self.checkers()).or_else(|| self.first_piece(attackers));
        let Some(attacker) = attacker else {
            return match written.promotion {
                None => Refusal::PromotionMissing(written.to),
                Some(_) => Refusal::PromotionImpossible,
            };
        };
        let shield = attacks::between(self.king(self.turn()), attacker.square) & self.occupied();
        if shield == Bitboard::of(mover.square) {
            Refusal::Pinned { piece: mover, attacker }
        } else {
            Refusal::LeavesKingInCheck(attacker)
        }
    }

    /// The piece could go there on another board: something is in the way, or missing.
    fn explain_obstructed(&self, from: Square, to: Square) -> Refusal {
        let path = (attacks::between(from, to) | Bitboard::of(to)) & self.occupied();
        let nearest = if from < to { path.first() } else { path.last() };
        match nearest.and_then(|square| self.first_piece(Bitboard::of(square))) {
            Some(own) if own.square == to && own.piece.color == self.turn() => {
                Refusal::OwnPiece(own)
            }
            Some(blocker) => Refusal::Blocked(blocker),
            None => {
                self.explain_empty_capture(Move::new(Role::Pawn, from, to, MoveKind::EnPassant))
            }
        }
    }

    /// A pawn goes diagonally to an empty square, which only en passant allows.
    fn explain_empty_capture(&self, attempt: Move) -> Refusal {
        let them = !self.turn();
        let victim = attempt.en_passant_victim();
        if victim.rank() != them.rank_ahead(3) || !self.pieces(them, Role::Pawn).contains(victim) {
            return Refusal::NothingToCapture(attempt.to());
        }
        let attacker = self.first_piece(self.attackers_after(attempt));
        attacker.map_or(Refusal::EnPassantTooLate, Refusal::LeavesKingInCheck)
    }

    /// No piece of the player's moves that way. One of the opponent's may have been meant.
    fn explain_out_of_reach(&self, role: Role, written: PieceMove) -> Refusal {
        let us = self.turn();
        let to = written.to;
        let theirs = self.pieces(!us, role) & written.origins;
        let could_play = match (written.origin(), self.pass()) {
            (Some(_), _) => theirs,
            (None, Some(pass)) => theirs & self.after(pass).origins(role, to),
            (None, None) => Bitboard::EMPTY,
        };
        if let Some(piece) = self.first_piece(could_play) {
            return match written.origin() {
                Some(_) => Refusal::NotYourTurn(piece),
                None => Refusal::OnlyOpponentCanReach(piece, to),
            };
        }
        let named = self.pieces(us, role) & written.origins;
        match (self.first_piece(named), written.origin()) {
            (Some(_), _) if named.several() => Refusal::NoneCanReach(role.of(us), to),
            (Some(only), _) => Refusal::CannotReach(only, to),
            (None, Some(from)) if self.piece_at(from).is_none() => Refusal::EmptySquare(from),
            (None, _) => {
                Refusal::NoSuchPiece { piece: role.of(us), place: origin_in_words(written) }
            }
        }
    }

    /// The player has no right to castle on the side that was asked for.
    #[cold]
    pub(super) fn explain_lost_right(&self) -> Refusal {
        let has_right = |side| self.castling_rook(self.turn(), side).is_some();
        if self.king_has_moved() {
            Refusal::KingHasMoved
        } else if CastlingSide::ALL.into_iter().any(has_right) {
            Refusal::RookHasMoved
        } else {
            Refusal::NoCastlingRight
        }
    }

    /// The player has the right to castle on `side`, but cannot use it now.
    #[cold]
    pub(super) fn explain_castling(
        &self,
        side: CastlingSide,
        obstacle: CastlingObstacle,
    ) -> Refusal {
        match obstacle {
            CastlingObstacle::InCheck => Refusal::CastlesOutOfCheck,
            CastlingObstacle::Blocked(square) => self
                .first_piece(Bitboard::of(square))
                .map_or(Refusal::NoCastlingRight, Refusal::Blocked),
            CastlingObstacle::Attacked(square) if square == side.king_target(self.turn()) => {
                Refusal::CastlesIntoCheck(square)
            }
            CastlingObstacle::Attacked(square) => Refusal::CastlesThroughAttack(square),
        }
    }
}

/// The squares from which `piece` moves or captures to `to` when nothing is in the way.
fn aimed_at(piece: Piece, to: Square) -> Bitboard {
    let backwards = !piece.color;
    let mut origins = attacks::unblocked(piece.role.of(backwards), to);
    if piece.role == Role::Pawn {
        let behind = Bitboard::of(to).forward(backwards);
        origins |= behind | (behind & Bitboard::rank(piece.color.rank_ahead(2))).forward(backwards);
    }
    origins
}

/// The square, file or rank that the move says it starts from, if it says.
fn origin_in_words(written: PieceMove) -> Option<String> {
    let origins = written.origins;
    let first = origins.first()?;
    if origins == Bitboard::FULL {
        None
    } else if origins == Bitboard::file(first.file()) {
        Some(format!("the {}-file", first.file_letter()))
    } else if origins == Bitboard::rank(first.rank()) {
        Some(format!("rank {}", first.rank_digit()))
    } else {
        Some(first.to_string())
    }
}
