//! A side's attack on the enemy king, and the exposure of its own.

use super::side::{Side, ahead, beside, king_zone};
use super::{Tally, Term};
use crate::{Bitboard, Position, Role, attacks};

#[inline]
pub(super) fn judge(position: &Position, us: &Side, them: &Side, tally: &mut impl Tally) {
    wings(us, them, tally);
    let weak = king_zone(them.king) & us.attacked & poorly_defended(them);
    let weak = weak.len() as i32;
    tally.add(Term::WeakKingSquare, 0, weak);
    // Danger grows faster than its causes, which a sum of separate weights could not express.
    let pressure = us.king_pressure + 2 * weak + 4 * safe_checks(position, us, them, tally);
    tally.add(Term::KingDanger, has_queen(position, us), pressure.min(48).pow(2) / 16);
    let blockers = position.by_color(us.color) | them.pawns;
    let open_lines = attacks::blocked_by(Role::Queen.of(us.color), us.king, blockers);
    tally.add_each(Term::KingExposure, has_queen(position, them), open_lines & !blockers);
}

/// Control of the wings where the kings stand, which comes before any direct attack.
#[inline]
fn wings(us: &Side, them: &Side, tally: &mut impl Tally) {
    let wing = |side: &Side| {
        let file = Bitboard::file(side.king.file().clamp(1, 6));
        (file | beside(file)) & ahead(Bitboard::rank(side.color.rank_ahead(5)), !side.color)
    };
    tally.add_each(Term::WingAttack, 0, wing(them) & us.attacked);
    tally.add_each(Term::WingAttack, 1, wing(them) & us.attacked_twice);
    tally.add_each(Term::WingDefence, 0, wing(us) & us.attacked);
}

/// The checks that could be given next move, by whether the checking piece could be taken.
/// Returns how many kinds of piece have a safe one.
#[inline]
fn safe_checks(position: &Position, us: &Side, them: &Side, tally: &mut impl Tally) -> i32 {
    let safe = !them.attacked | (poorly_defended(them) & us.attacked_twice);
    let diagonal = attacks::bishop(them.king, position.occupied());
    let straight = attacks::rook(them.king, position.occupied());
    let lines = [attacks::knight(them.king), diagonal, straight, diagonal | straight];
    let mut kinds = 0;
    for (index, line) in lines.into_iter().enumerate() {
        let checks = line & us.attacked_by(Role::ALL[index + 1]) & !position.by_color(us.color);
        let has_safe_one = i32::from((checks & safe).any());
        kinds += has_safe_one;
        tally.add(Term::SafeCheck, index, has_safe_one);
        tally.add(Term::UnsafeCheck, index, i32::from((checks & !safe).any()));
    }
    kinds
}

/// The squares that `side` defends with nothing, or with only its king or its queen.
#[inline]
fn poorly_defended(side: &Side) -> Bitboard {
    let by_royalty = side.attacked_by(Role::King) | side.attacked_by(Role::Queen);
    !side.attacked | (by_royalty & !side.attacked_twice)
}

#[inline]
fn has_queen(position: &Position, side: &Side) -> usize {
    position.pieces(side.color, Role::Queen).any().into()
}
