//! Enemy pieces under attack, and squares denied to them.

use super::side::{Side, beside};
use super::{Tally, Term};
use crate::{Bitboard, Position, Role};

#[inline]
pub(super) fn judge(position: &Position, us: &Side, them: &Side, tally: &mut impl Tally) {
    let targets = position.by_color(them.color) ^ Bitboard::of(them.king);
    let officers = targets ^ them.pawns;
    let held = them.attacked_by(Role::Pawn) | (them.attacked_twice & !us.attacked_twice);
    let by_minor = us.attacked_by(Role::Knight) | us.attacked_by(Role::Bishop);
    // A threat by the side to move is about to be carried out, so it has weights of its own.
    let to_move = usize::from(position.turn() == us.color);
    let mut threaten = |term, victims: Bitboard| {
        for role in victims.into_iter().filter_map(|victim| position.role_at(victim)) {
            tally.add(term, 5 * to_move + role.index(), 1);
        }
    };
    threaten(Term::ThreatByPawn, officers & us.attacked_by(Role::Pawn));
    threaten(Term::ThreatByMinor, (officers | (targets & !held)) & by_minor);
    let queens = position.by_role(Role::Queen);
    threaten(Term::ThreatByRook, targets & (queens | !held) & us.attacked_by(Role::Rook));
    tally.add_each(Term::ThreatByKing, 0, targets & !them.attacked & us.attacked_by(Role::King));
    tally.add_each(Term::Hanging, to_move, targets & !them.attacked & us.attacked);
    tally.add_each(Term::ThreatByPawnPush, 0, officers & after_safe_pushes(position, us, them));
    tally.add_each(Term::ContestedSquare, 0, them.attacked & !held & us.attacked);
}

/// The squares that our pawns would attack after a push that does not simply lose them.
#[inline]
fn after_safe_pushes(position: &Position, us: &Side, them: &Side) -> Bitboard {
    let step = |pawns: Bitboard| pawns.forward(us.color) & !position.occupied();
    let single = step(us.pawns);
    let double = step(single & Bitboard::rank(us.color.rank_ahead(2)));
    let safe = !them.attacked_by(Role::Pawn) & (us.attacked | !them.attacked);
    beside(((single | double) & safe).forward(us.color))
}
