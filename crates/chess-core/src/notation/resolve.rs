//! Finding the legal move that a text means.

use super::written::{Action, PieceMove};
use super::{Refusal, WrittenMove, are_signs};
use crate::text::excerpt;
use crate::{Bitboard, CastlingSide, Move, Position, Role, Square};

impl Position {
    /// The move that `text` means: SAN, coordinates, or any looser spelling with one meaning, such
    /// as `Ng1-f3`, `0-0`, `e8Q`, `exd6 e.p.` or `♘f3!?`. `--` is a pass.
    ///
    /// # Errors
    ///
    /// If the text is no move, or means none or several here. The refusal says why.
    pub fn read_move(&self, text: &str) -> Result<Move, Refusal> {
        let text = text.trim().as_bytes();
        match WrittenMove::parse_prefix(text) {
            Some((written, rest)) if rest.split(u8::is_ascii_whitespace).all(are_signs) => {
                self.resolve(written)
            }
            _ => Err(Refusal::Unreadable(excerpt(text))),
        }
    }

    /// As [`read_move`](Self::read_move), but forgiving about case: `nf3`, `E4`, `NF3`.
    ///
    /// `bxc3` is the pawn's whenever a b-pawn is placed to capture there, and `Bxc3` never is.
    ///
    /// # Errors
    ///
    /// If the text is no move, or means none or several here. The refusal says why.
    pub fn read_typed_move(&self, text: &str) -> Result<Move, Refusal> {
        let text = text.trim();
        let lower = text.to_ascii_lowercase();
        let mut capitalised = lower.clone();
        if let Some(first) = capitalised.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        match (self.read_move(&lower), self.read_move(&capitalised)) {
            // The refusal should quote the text as it was typed.
            (Err(Refusal::Unreadable(_)), Err(Refusal::Unreadable(_))) => self.read_move(text),
            (only, Err(Refusal::Unreadable(_))) | (Err(Refusal::Unreadable(_)), only) => only,
            (as_file, as_bishop) => self.choose_file_or_bishop(text, as_file, as_bishop),
        }
    }

    /// Settles a `text` that reads both ways. A leading `b` does: as the b-file, and as a bishop.
    fn choose_file_or_bishop(
        &self,
        text: &str,
        as_file: Result<Move, Refusal>,
        as_bishop: Result<Move, Refusal>,
    ) -> Result<Move, Refusal> {
        let lower = text.to_ascii_lowercase();
        let starts_with_square = text.get(..2).is_some_and(|start| start.parse::<Square>().is_ok());
        if text.starts_with('B') {
            // `B4` and `B1C3` may only have been typed in capitals.
            return if as_bishop.is_err() && starts_with_square { as_file } else { as_bishop };
        }
        // Nobody writes a pawn's step as `bb4`.
        if lower.starts_with("bb") || lower.starts_with("bxb") {
            return as_bishop;
        }
        if starts_with_square {
            return as_file;
        }
        match (&as_file, &as_bishop) {
            (Ok(pawn), Ok(bishop)) if pawn != bishop && !lower.starts_with("bx") => {
                Err(Refusal::Ambiguous(vec![self.san(*pawn), self.san(*bishop)]))
            }
            (Err(refusal), _) if refusal.finds_no_mover() => as_bishop,
            _ => as_file,
        }
    }

    /// The move from one square to another, as a click or a drag gives it. A king castles by going
    /// to its rook, or two or more squares to where it lands.
    ///
    /// # Errors
    ///
    /// If there is no such legal move; [`Refusal::PromotionMissing`] if only that is lacking.
    pub fn move_between(
        &self,
        from: Square,
        to: Square,
        promotion: Option<Role>,
    ) -> Result<Move, Refusal> {
        self.resolve_piece_move(PieceMove {
            role: None,
            origins: Bitboard::of(from),
            to,
            promotion,
        })
    }

    /// The one legal move, or the pass, that fits what was `written`.
    pub(crate) fn resolve(&self, written: WrittenMove) -> Result<Move, Refusal> {
        match written.action {
            Action::Piece(piece_move) => self.resolve_piece_move(piece_move),
            Action::Castle(side) => self.resolve_castle(side),
            Action::Pass => self.pass().ok_or(Refusal::PassInCheck),
        }
    }

    /// The quick part of [`resolve`](Self::resolve): the move, if just one piece can reach the
    /// target and may do so. That is nearly every move of a real game.
    #[inline(always)]
    pub(crate) fn resolve_if_obvious(&self, written: WrittenMove) -> Option<Move> {
        let Action::Piece(PieceMove { role: Some(role), origins, to, promotion }) = written.action
        else {
            return None;
        };
        let origins = self.origins(role, to) & origins;
        if origins.several() {
            return None;
        }
        let only = self.classify_move(role, origins.first()?, to, promotion)?;
        self.keeps_king_safe(only).then_some(only)
    }

    /// Works backwards from the target square, so no other move is ever generated.
    fn resolve_piece_move(&self, written: PieceMove) -> Result<Move, Refusal> {
        let role = written.role.or_else(|| self.role_at(written.origin()?)).unwrap_or(Role::Pawn);
        let candidates: Vec<Move> = (self.origins(role, written.to) & written.origins)
            .into_iter()
            .filter_map(|from| self.classify_move(role, from, written.to, written.promotion))
            .filter(|&candidate| self.keeps_king_safe(candidate))
            .collect();
        match (&candidates[..], self.castling_meant(role, written)) {
            ([only], _) => Ok(*only),
            ([], Some(side)) => self.resolve_castle(side),
            ([], None) => Err(self.explain(role, written)),
            (several, _) => {
                Err(Refusal::Ambiguous(several.iter().map(|&legal| self.san(legal)).collect()))
            }
        }
    }

    /// The castling that a king's move in coordinates stands for.
    fn castling_meant(&self, role: Role, written: PieceMove) -> Option<CastlingSide> {
        let us = self.turn();
        let king = self.king(us);
        let to = written.to;
        let along_back_rank = king.rank() == us.rank_ahead(0) && to.rank() == king.rank();
        let is_our_king = role == Role::King && written.origin() == Some(king);
        if !is_our_king || !along_back_rank || written.promotion.is_some() {
            return None;
        }
        let side = CastlingSide::of_rook(king, to);
        let rook = self.castling_rook(us, side);
        // Without the right, any rook will do, so that the refusal is about castling.
        let onto_rook = rook.map_or(self.pieces(us, Role::Rook).contains(to), |rook| rook == to);
        (onto_rook || (to == side.king_target(us) && king.distance(to) > 1)).then_some(side)
    }

    fn resolve_castle(&self, side: CastlingSide) -> Result<Move, Refusal> {
        let rook =
            self.castling_rook(self.turn(), side).ok_or_else(|| self.explain_lost_right())?;
        self.castle_with(rook).map_err(|obstacle| self.explain_castling(side, obstacle))
    }
}
