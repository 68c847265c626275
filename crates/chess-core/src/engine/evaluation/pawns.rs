//! Pawn structure and passed pawns.

use super::side::{Side, ahead, beside};
use super::{Tally, Term};
use crate::{Bitboard, Position, Role, Square};

/// The files from c to f.
const CENTRAL_FILES: Bitboard = Bitboard(0x3C3C_3C3C_3C3C_3C3C);

#[inline]
pub(super) fn judge(position: &Position, us: &Side, them: &Side, tally: &mut impl Tally) {
    let opposed = ahead(them.pawns, them.color);
    let behind_own = ahead(us.pawns, them.color);
    weaknesses(us, them, opposed, tally);
    tally.add_each(Term::DoubledPawn, 0, us.pawns & behind_own);
    for pawn in us.pawns & us.attacked_by(Role::Pawn) {
        tally.add(Term::DefendedPawn, us.rank_of(pawn) - 2, 1);
    }
    for pawn in us.pawns & us.pawns.east() {
        tally.add(Term::PawnsAbreast, us.rank_of(pawn) - 1, 1);
    }
    for pawn in us.pawns & !(opposed | behind_own) {
        if beside(opposed).contains(pawn) {
            candidate_passer(us, them, pawn, tally);
        } else {
            passed_pawn(position, us, them, pawn, tally);
        }
    }
    let sheltered = behind_own & !them.attacked_by(Role::Pawn) & !us.pawns;
    tally.add_each(Term::Space, 0, sheltered & CENTRAL_FILES);
}

/// A pawn with as many helpers on the next files as it has enemies to get past.
#[inline]
fn candidate_passer(us: &Side, them: &Side, pawn: Square, tally: &mut impl Tally) {
    let sentries = beside(ahead(Bitboard::of(pawn), us.color)) & them.pawns;
    let helpers = beside(ahead(Bitboard::of(pawn).forward(us.color), them.color)) & us.pawns;
    let is_supported = if sentries.several() { helpers.several() } else { helpers.any() };
    tally.add(Term::CandidatePasser, us.rank_of(pawn) - 1, is_supported.into());
}

/// Pawns that no other can defend. They are weaker still where no enemy pawn hides them.
#[inline]
fn weaknesses(us: &Side, them: &Side, opposed: Bitboard, tally: &mut impl Tally) {
    let level_or_ahead = us.pawns | ahead(us.pawns, us.color);
    let isolated = us.pawns & !beside(level_or_ahead | ahead(us.pawns, them.color));
    let held_back = them.attacked_by(Role::Pawn).forward(them.color);
    let backward = us.pawns & held_back & !beside(level_or_ahead) & !isolated;
    for (index, files) in [opposed, !opposed].into_iter().enumerate() {
        tally.add_each(Term::IsolatedPawn, index, isolated & files);
        tally.add_each(Term::BackwardPawn, index, backward & files);
    }
}

#[inline]
fn passed_pawn(position: &Position, us: &Side, them: &Side, pawn: Square, tally: &mut impl Tally) {
    let index = us.rank_of(pawn) - 1;
    let next = pawn.stepped(us.color.pick(8, -8));
    let path = ahead(Bitboard::of(pawn), us.color);
    tally.add(Term::PassedPawn, index, 1);
    tally.add(Term::PasserFromOwnKing, index, i32::from(us.king.distance(next)) - 3);
    tally.add(Term::PasserFromEnemyKing, index, i32::from(them.king.distance(next)) - 3);
    if position.occupied().contains(next) {
        tally.add(Term::BlockedPasser, index, 1);
    } else if (path & (them.attacked | position.by_color(them.color))).is_empty() {
        tally.add(Term::PasserWithFreePath, index, 1);
    } else if !them.attacked.contains(next) || us.attacked.contains(next) {
        tally.add(Term::PasserWithSafeStep, index, 1);
    }
    let behind = ahead(Bitboard::of(pawn), them.color) & position.occupied();
    let nearest = us.color.pick(behind.last(), behind.first());
    if let Some(rook) = nearest.filter(|&square| position.by_role(Role::Rook).contains(square)) {
        tally.add(Term::RookBehindPasser, position.by_color(them.color).contains(rook).into(), 1);
    }
    if outruns_king(position, us, them, pawn) {
        tally.add(Term::UnstoppablePasser, 0, 1);
    }
}

/// The rule of the square, which holds when the king is the only piece left to give chase.
#[inline]
fn outruns_king(position: &Position, us: &Side, them: &Side, pawn: Square) -> bool {
    let promotion = Square::at(pawn.file(), us.color.rank_ahead(7));
    let steps = pawn.distance(promotion).min(5) + u8::from(position.turn() == them.color);
    !(position.by_color(them.color) ^ them.pawns).several() && them.king.distance(promotion) > steps
}
