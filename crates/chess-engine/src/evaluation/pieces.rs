//! What the knights, bishops, rooks and queens are worth, and how well they stand.

use super::geometry::{ahead, beside, king_zone, none_one_or_more, offset, which_have_any};
use super::side::Side;
use super::{Tally, Term};
use chess_core::{Bitboard, Position, Role, Square, attacks};

/// Judges each piece, and records in `us` what it attacks.
#[inline]
pub(super) fn judge(position: &Position, us: &mut Side, tally: &mut impl Tally) {
    pieces_of_role::<{ Role::Knight.index() }>(position, us, tally);
    pieces_of_role::<{ Role::Bishop.index() }>(position, us, tally);
    pieces_of_role::<{ Role::Rook.index() }>(position, us, tally);
    pieces_of_role::<{ Role::Queen.index() }>(position, us, tally);
    minor_pieces(position, us, tally);
}

/// The square, mobility and aim of each piece of one role. The role is a constant so that each
/// gets a loop of its own, free of branches on it.
#[inline(always)]
fn pieces_of_role<const ROLE: usize>(position: &Position, us: &mut Side, tally: &mut impl Tally) {
    let (role, them) = (Role::ALL[ROLE], !us.color);
    let (square_term, mobility_term) = match role {
        Role::Knight => (Term::KnightSquare, Term::KnightMobility),
        Role::Bishop => (Term::BishopSquare, Term::BishopMobility),
        Role::Rook => (Term::RookSquare, Term::RookMobility),
        _ => (Term::QueenSquare, Term::QueenMobility),
    };
    let blocked_pawns = us.pawns & position.occupied().forward(them);
    let guarded = beside(position.pieces(them, Role::Pawn).forward(them));
    let room = !(guarded | blocked_pawns | Bitboard::of(us.king));
    let (pieces, their_king) = (position.pieces(us.color, role), position.king(them));
    tally.add(Term::PieceCount, 3 * (ROLE - 1) + none_one_or_more(pieces), 1);
    for square in pieces {
        let reach = reach(position, us, role, square);
        us.add_attacks(role, reach);
        tally.add(Term::Material, ROLE, 1);
        tally.add(square_term, us.square_index(square), 1);
        tally.add(mobility_term, (reach & room).len() as usize, 1);
        tally.add(Term::NearOwnKing, 36 * (ROLE - 1) + offset(square, us.king), 1);
        tally.add(Term::NearEnemyKing, 36 * (ROLE - 1) + offset(square, their_king), 1);
        let aim = none_one_or_more(reach & king_zone(their_king));
        tally.add(Term::KingZoneAttack, 3 * (ROLE - 1) + aim, 1);
        match role {
            Role::Bishop => bishop(position, square, tally),
            Role::Rook => rook(position, us, square, tally),
            _ => {}
        }
    }
}

/// Bishops and rooks look through the pieces that they back up, or pin against a queen.
#[inline(always)]
fn reach(position: &Position, us: &Side, role: Role, square: Square) -> Bitboard {
    let occupied = position.occupied();
    let without_queens = occupied ^ position.by_role(Role::Queen);
    match role {
        Role::Knight => attacks::knight(square),
        Role::Bishop => attacks::bishop(square, without_queens),
        Role::Rook => attacks::rook(square, without_queens ^ position.pieces(us.color, role)),
        _ => attacks::bishop(square, occupied) | attacks::rook(square, occupied),
    }
}

#[inline(always)]
fn bishop(position: &Position, square: Square, tally: &mut impl Tally) {
    let scope = attacks::bishop(square, position.by_role(Role::Pawn));
    tally.add(Term::BishopScope, scope.len() as usize, 1);
}

#[inline(always)]
fn rook(position: &Position, us: &Side, square: Square, tally: &mut impl Tally) {
    let pawns = Bitboard::file(square.file()) & position.by_role(Role::Pawn);
    let ours = pawns & us.pawns;
    let blocked = ours & position.occupied().forward(!us.color);
    let obstacles = [pawns, ours, blocked].into_iter().filter(|pawns| pawns.any()).count();
    tally.add(Term::RookFile, obstacles, 1);
}

#[inline(always)]
fn minor_pieces(position: &Position, us: &Side, tally: &mut impl Tally) {
    let them = !us.color;
    let contestable = beside(ahead(position.pieces(them, Role::Pawn), them));
    let far_ranks = ahead(Bitboard::rank(us.color.rank_ahead(2)), us.color);
    let outposts = far_ranks & us.attacked_by(Role::Pawn) & !contestable;
    let behind_pawns = position.by_role(Role::Pawn).forward(them);
    for (index, role) in [Role::Knight, Role::Bishop].into_iter().enumerate() {
        let pieces = position.pieces(us.color, role);
        let within_reach = us.attacked_by(role) & !position.by_color(us.color);
        let posts = [pieces & outposts, within_reach & outposts, pieces & behind_pawns];
        tally.add(Term::MinorPosts, 8 * index + which_have_any(posts), 1);
    }
}
