//! A side's attack on the enemy king, and the exposure of its own.

use super::geometry::{king_zone, none_one_or_more, which_have_any};
use super::side::Side;
use super::{Tally, Term};
use chess_core::{Bitboard, Position, Role, attacks};

#[inline]
pub(super) fn judge(position: &Position, us: &Side, them: &Side, tally: &mut impl Tally) {
    let weak = king_zone(them.king) & us.attacked & poorly_defended(them);
    tally.add(Term::WeakKingSquares, weak.len() as usize, 1);
    let flights = attacks::king(them.king) & !us.attacked & !position.by_color(them.color);
    tally.add(Term::EnemyKingFlights, none_one_or_more(flights), 1);
    checks(position, us, them, tally);
    pins(position, us, them, tally);
}

/// The checks that could be given next move, by whether the checking piece could be taken.
#[inline]
fn checks(position: &Position, us: &Side, them: &Side, tally: &mut impl Tally) {
    let safe = !them.attacked | (poorly_defended(them) & us.attacked_twice);
    let diagonal = attacks::bishop(them.king, position.occupied());
    let straight = attacks::rook(them.king, position.occupied());
    let free = !position.by_color(us.color);
    let checks = [
        attacks::knight(them.king) & us.attacked_by(Role::Knight) & free,
        diagonal & us.attacked_by(Role::Bishop) & free,
        straight & us.attacked_by(Role::Rook) & free,
        (diagonal | straight) & us.attacked_by(Role::Queen) & free,
    ];
    let to_move = usize::from(position.turn() == us.color);
    tally.add(Term::SafeChecks, 16 * to_move + which_have_any(checks.map(|all| all & safe)), 1);
    tally.add(Term::Checks, which_have_any(checks), 1);
    if position.pieces(us.color, Role::Queen).any() {
        tally.add_each(Term::LineToEnemyKing, 0, (diagonal | straight) & !position.occupied());
    }
}

/// Pieces that stand alone between one of our sliders and the enemy king.
#[inline]
fn pins(position: &Position, us: &Side, them: &Side, tally: &mut impl Tally) {
    for slider in position.sliders_aimed_at(them.king, us.color) {
        let shield = attacks::between(them.king, slider) & position.occupied();
        if !shield.several()
            && let Some(role) = shield.first().and_then(|square| position.role_at(square))
        {
            let is_theirs = (shield & position.by_color(them.color)).any();
            tally.add(if is_theirs { Term::Pin } else { Term::Battery }, role.index(), 1);
        }
    }
}

/// The squares that `side` defends with nothing, or with only its king or its queen.
#[inline]
fn poorly_defended(side: &Side) -> Bitboard {
    let by_royalty = side.attacked_by(Role::King) | side.attacked_by(Role::Queen);
    !side.attacked | (by_royalty & !side.attacked_twice)
}
