//! Passed pawns.

use super::side::{Side, ahead, beside};
use super::{Tally, Term};
use crate::{Bitboard, Position, Role, Square};

#[inline]
pub(super) fn judge(position: &Position, us: &Side, them: &Side, tally: &mut impl Tally) {
    let opposed = ahead(them.pawns, them.color);
    for pawn in us.pawns & !(opposed | beside(opposed) | ahead(us.pawns, them.color)) {
        passed_pawn(position, us, them, pawn, tally);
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
