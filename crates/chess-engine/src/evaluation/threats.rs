//! Enemy pieces under attack, or about to be.

use super::geometry::{beside, none_one_or_more, which_have_any};
use super::side::Side;
use super::{Tally, Term};
use chess_core::{Bitboard, Position, Role, Square, attacks};

#[inline]
pub(super) fn judge(position: &Position, us: &Side, them: &Side, tally: &mut impl Tally) {
    // A threat by the side to move is about to be carried out, so it has weights of its own.
    let to_move = usize::from(position.turn() == us.color);
    let targets = position.by_color(them.color) ^ Bitboard::of(them.king);
    let non_pawns = targets ^ them.pawns;
    let [by_pawn, by_minor, by_rook] = us.attacked_cheaply();
    let [guarded, ..] = them.attacked_cheaply();
    let held = guarded | them.attacked_twice | (them.attacked & !us.attacked_twice);
    for victim in us.attacked & (non_pawns | (them.pawns & !guarded)) {
        let count = |sets: [Bitboard; 3]| sets.iter().filter(|set| !set.contains(victim)).count();
        let role = position.role_at(victim).map_or(0, Role::index);
        let (attacker, defence) =
            (count([by_pawn, by_minor, by_rook]), count([guarded, held, them.attacked]));
        tally.add(Term::Threat, ((5 * to_move + role) * 4 + attacker) * 4 + defence, 1);
    }
    let queens = position.by_role(Role::Queen);
    let majors = queens | position.by_role(Role::Rook);
    let serious = non_pawns
        & (by_pawn | (by_minor & majors) | (by_rook & queens) | (us.attacked & !them.attacked));
    tally.add(Term::SeriousThreats, 3 * to_move + none_one_or_more(serious), 1);
    let pushed_at = non_pawns & after_safe_pushes(position, us, them);
    tally.add(Term::ThreatByPawnPush, 3 * to_move + none_one_or_more(pushed_at), 1);
    tally.add(Term::LoosePieces, none_one_or_more(non_pawns & !them.attacked), 1);
    for queen in queens & targets {
        harass_queen(position, us, them, queen, tally);
    }
    let their_half = us.color.pick(Bitboard(!0 << 32), Bitboard(!0 >> 32));
    tally.add_each(Term::Territory, 0, their_half & us.attacked & !held);
}

/// The safe moves that would attack an enemy `queen`.
#[inline]
fn harass_queen(
    position: &Position,
    us: &Side,
    them: &Side,
    queen: Square,
    tally: &mut impl Tally,
) {
    let open = !(them.attacked_by(Role::Pawn) | them.attacked_twice | position.by_color(us.color));
    let (backed, occupied) = (open & us.attacked_twice, position.occupied());
    let squares = [
        attacks::knight(queen) & us.attacked_by(Role::Knight) & open,
        attacks::bishop(queen, occupied) & us.attacked_by(Role::Bishop) & backed,
        attacks::rook(queen, occupied) & us.attacked_by(Role::Rook) & backed,
    ];
    tally.add(Term::QueenHarassment, which_have_any(squares), 1);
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
