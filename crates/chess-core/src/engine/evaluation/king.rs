//! The shelter of a side's own king, and its attack on the other.

use super::side::{Side, ahead, from_edge, king_zone};
use super::{Tally, Term};
use crate::{Bitboard, Position, Role, attacks};

#[inline]
pub(super) fn judge(position: &Position, us: &Side, them: &Side, tally: &mut impl Tally) {
    shelter(us, them, tally);
    pressure(position, us, them, tally);
    safe_checks(position, us, them, tally);
}

/// The nearest pawn of each side on the three files before our king.
#[inline]
fn shelter(us: &Side, them: &Side, tally: &mut impl Tally) {
    let king_rank = Bitboard::rank(us.king.rank());
    let in_front = king_rank | ahead(king_rank, us.color);
    let middle = us.king.file().clamp(1, 6);
    for file in middle - 1..=middle + 1 {
        let nearest_rank = |pawns: Bitboard| {
            let pawns = pawns & in_front & Bitboard::file(file);
            us.color.pick(pawns.first(), pawns.last()).map_or(0, |pawn| us.rank_of(pawn))
        };
        let (ours, theirs) = (nearest_rank(us.pawns), nearest_rank(them.pawns));
        tally.add(Term::Shelter, 4 * ours.min(4) + from_edge(file), 1);
        let is_blocked = ours > 0 && theirs == ours + 1;
        tally.add(if is_blocked { Term::BlockedStorm } else { Term::Storm }, theirs, 1);
    }
}

/// Danger grows faster than the number of attackers, so each number has a weight of its own.
#[inline]
fn pressure(position: &Position, us: &Side, them: &Side, tally: &mut impl Tally) {
    let weak = king_zone(them.king) & us.attacked & poorly_defended(them);
    let attackers = us.king_attackers.min(4);
    if position.pieces(us.color, Role::Queen).any() {
        tally.add(Term::AttackWithQueen, 4 * attackers + weak.len().min(3) as usize, 1);
    } else {
        tally.add(Term::AttackWithoutQueen, attackers, 1);
    }
}

/// The checks that could be given next move, by whether the checking piece could be taken.
#[inline]
fn safe_checks(position: &Position, us: &Side, them: &Side, tally: &mut impl Tally) {
    let safe = !them.attacked | (poorly_defended(them) & us.attacked_twice);
    let diagonal = attacks::bishop(them.king, position.occupied());
    let straight = attacks::rook(them.king, position.occupied());
    let lines = [attacks::knight(them.king), diagonal, straight, diagonal | straight];
    for (index, line) in lines.into_iter().enumerate() {
        let checks = line & us.attacked_by(Role::ALL[index + 1]) & !position.by_color(us.color);
        tally.add_each(Term::SafeCheck, index, checks & safe);
        tally.add(Term::UnsafeCheck, index, i32::from((checks & !safe).any()));
    }
}

/// The squares that `side` defends with nothing, or with only its king or its queen.
#[inline]
fn poorly_defended(side: &Side) -> Bitboard {
    let by_royalty = side.attacked_by(Role::King) | side.attacked_by(Role::Queen);
    !side.attacked | (by_royalty & !side.attacked_twice)
}
