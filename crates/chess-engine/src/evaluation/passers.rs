//! Passed pawns.

use super::geometry::{ahead, beside, from_edge};
use super::side::Side;
use super::{Tally, Term};
use chess_core::{Bitboard, Position, Role, Square};

/// What the pawns and kings alone decide.
#[inline]
pub(super) fn judge_structure(us: &Side, them: &Side, tally: &mut impl Tally) {
    for pawn in passers(us, them) {
        let (rank, next) = (us.rank_of(pawn) - 1, pawn.stepped(us.color.pick(8, -8)));
        tally.add(Term::PassedPawn, 4 * rank + from_edge(pawn.file()), 1);
        tally.add(Term::PasserFromOwnKing, 8 * rank + usize::from(us.king.distance(next)), 1);
        tally.add(Term::PasserFromEnemyKing, 8 * rank + usize::from(them.king.distance(next)), 1);
        let is_connected = (us.attacked_by(Role::Pawn) | beside(us.pawns)).contains(pawn);
        tally.add(Term::ConnectedPasser, rank, is_connected.into());
    }
}

/// What the other pieces decide.
#[inline]
pub(super) fn judge(position: &Position, us: &Side, them: &Side, tally: &mut impl Tally) {
    for pawn in passers(us, them) {
        let path = ahead(Bitboard::of(pawn), us.color);
        let next = Bitboard::of(pawn).forward(us.color);
        let blocked = next & position.occupied();
        let stopped = blocked | (next & them.attacked & !us.attacked);
        let watched = stopped | (path & (them.attacked | position.by_color(them.color)));
        let hindrance = [watched, stopped, blocked].into_iter().filter(|set| set.any()).count();
        tally.add(Term::PasserPath, 4 * (us.rank_of(pawn) - 1) + hindrance, 1);
        let behind = ahead(Bitboard::of(pawn), them.color) & position.occupied();
        let nearest = us.color.pick(behind.last(), behind.first());
        if let Some(rook) = nearest.filter(|&it| position.by_role(Role::Rook).contains(it)) {
            let is_theirs = position.by_color(them.color).contains(rook);
            tally.add(Term::RookBehindPasser, is_theirs.into(), 1);
        }
        if outruns_king(position, us, them, pawn) {
            tally.add(Term::UnstoppablePasser, 0, 1);
        }
    }
}

#[inline]
fn passers(us: &Side, them: &Side) -> Bitboard {
    let opposed = ahead(them.pawns, them.color);
    us.pawns & !(opposed | beside(opposed) | ahead(us.pawns, them.color))
}

/// The rule of the square, which holds when the king is the only piece left to give chase.
#[inline]
fn outruns_king(position: &Position, us: &Side, them: &Side, pawn: Square) -> bool {
    let promotion = Square::at(pawn.file(), us.color.rank_ahead(7));
    let steps = pawn.distance(promotion).min(5) + u8::from(position.turn() == them.color);
    !(position.by_color(them.color) ^ them.pawns).several() && them.king.distance(promotion) > steps
}
