//! What the knights, bishops, rooks and queens are worth, and how well they stand.

use super::side::{Side, ahead, beside, king_zone};
use super::{Tally, Term};
use crate::{Bitboard, Position, Role, attacks};

/// Judges each piece, and records in `us` what it attacks.
#[inline]
pub(super) fn judge(position: &Position, us: &mut Side, tally: &mut impl Tally) {
    officers::<{ Role::Knight.index() }>(position, us, tally);
    officers::<{ Role::Bishop.index() }>(position, us, tally);
    officers::<{ Role::Rook.index() }>(position, us, tally);
    officers::<{ Role::Queen.index() }>(position, us, tally);
    minor_pieces(position, us, tally);
    bishops(position, us, tally);
    rooks(position, us, tally);
}

/// The square, mobility and aim of each piece of one role. The role is a constant so that each
/// gets a loop of its own, free of branches on it.
#[inline]
fn officers<const ROLE: usize>(position: &Position, us: &mut Side, tally: &mut impl Tally) {
    let (role, them) = (Role::ALL[ROLE], !us.color);
    let queens = position.by_role(Role::Queen);
    // Sliders look through the pieces that they back up, or pin against a queen.
    let (square_term, mobility_term, transparent) = match role {
        Role::Knight => (Term::KnightSquare, Term::KnightMobility, Bitboard::EMPTY),
        Role::Bishop => (Term::BishopSquare, Term::BishopMobility, queens),
        Role::Rook => {
            (Term::RookSquare, Term::RookMobility, queens | position.pieces(us.color, role))
        }
        _ => (Term::QueenSquare, Term::QueenMobility, Bitboard::EMPTY),
    };
    let blocked_pawns = us.pawns & position.occupied().forward(them);
    let guarded = beside(position.pieces(them, Role::Pawn).forward(them));
    let room = !(guarded | blocked_pawns | Bitboard::of(us.king));
    let their_king = position.king(them);
    for square in position.pieces(us.color, role) {
        let reach =
            attacks::blocked_by(role.of(us.color), square, position.occupied() ^ transparent);
        us.add_attacks(role, reach);
        tally.add(Term::Material, ROLE, 1);
        tally.add(Term::PawnsPerPiece, ROLE - 1, position.by_role(Role::Pawn).len() as i32 - 10);
        tally.add(square_term, us.square_index(square), 1);
        tally.add(mobility_term, (reach & room).len() as usize, 1);
        tally.add(Term::DistanceFromOwnKing, ROLE - 1, i32::from(square.distance(us.king)) - 3);
        tally.add(
            Term::DistanceFromEnemyKing,
            ROLE - 1,
            i32::from(square.distance(their_king)) - 5,
        );
        let aimed_at = reach & king_zone(their_king);
        if aimed_at.any() {
            us.king_pressure += 2 + aimed_at.len() as i32;
            tally.add_each(Term::KingZoneAttack, ROLE - 1, aimed_at);
        }
    }
}

#[inline]
fn minor_pieces(position: &Position, us: &Side, tally: &mut impl Tally) {
    let them = !us.color;
    let contestable = beside(ahead(position.pieces(them, Role::Pawn), them));
    let far_ranks = ahead(Bitboard::rank(us.color.rank_ahead(2)), us.color);
    let outposts = far_ranks & us.attacked_by(Role::Pawn) & !contestable;
    let behind_pawns = position.by_role(Role::Pawn).forward(them);
    for (index, role) in [Role::Knight, Role::Bishop].into_iter().enumerate() {
        let pieces = position.pieces(us.color, role);
        tally.add_each(Term::Outpost, index, pieces & outposts);
        tally.add_each(Term::BehindPawn, index, pieces & behind_pawns);
    }
}

#[inline]
fn bishops(position: &Position, us: &Side, tally: &mut impl Tally) {
    let bishops = position.pieces(us.color, Role::Bishop);
    if (bishops & Bitboard::LIGHT).any() && (bishops & !Bitboard::LIGHT).any() {
        tally.add(Term::BishopPair, 0, 1);
    }
    let blocked = position.occupied().forward(!us.color);
    for bishop in bishops {
        let in_the_way =
            us.pawns & if bishop.is_light() { Bitboard::LIGHT } else { !Bitboard::LIGHT };
        tally.add_each(Term::PawnOnBishopColor, 0, in_the_way & !blocked);
        tally.add_each(Term::PawnOnBishopColor, 1, in_the_way & blocked);
    }
}

#[inline]
fn rooks(position: &Position, us: &Side, tally: &mut impl Tally) {
    for rook in position.pieces(us.color, Role::Rook) {
        let pawns = Bitboard::file(rook.file()) & position.by_role(Role::Pawn);
        if (pawns & us.pawns).is_empty() {
            tally.add(Term::RookOnOpenFile, usize::from(pawns.any()), 1);
        }
    }
}
