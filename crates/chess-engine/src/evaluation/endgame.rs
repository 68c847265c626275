//! What the weights misjudge: the sure wins and the likely draws.

use super::geometry::{ahead, from_edge};
use chess_core::{Bitboard, Color, Position, Role, Square};

/// The [`winnability`] of an ordinary position.
pub(super) const WINNABLE: i32 = 64;
/// Added when mate can be forced, so that the search is glad to simplify into such an ending.
const SURE_WIN: i32 = 800;
/// A lead beyond this many centipawns is a rout.
const ROUT: i32 = 400;

/// White's lead, if one side can force mate on a lone king. It grows as that king is driven to
/// the edge and the other comes near, which leads the search to where it can see the mate.
pub(super) fn against_lone_king(position: &Position) -> Option<i32> {
    let loser = Color::ALL.into_iter().find(|&color| !position.by_color(color).several())?;
    let winner = !loser;
    let (hunter, prey) = (position.king(winner), position.king(loser));
    let bishops = position.by_role(Role::Bishop);
    let (light, dark) = ((bishops & Bitboard::LIGHT).any(), (bishops & !Bitboard::LIGHT).any());
    let majors = position.by_role(Role::Rook) | position.by_role(Role::Queen);
    let cornering = if majors.any() || (light && dark) {
        20 * (6 - from_edge(prey.file()) - from_edge(prey.rank())) as i32
    } else if bishops.any() && position.by_role(Role::Knight).any() {
        // Bishop and knight mate only in a corner of the bishop's colour.
        let file = if light { 7 - prey.file() } else { prey.file() };
        40 * i32::from((file + prey.rank()).abs_diff(7))
    } else {
        return None;
    };
    let apart = hunter.file().abs_diff(prey.file()) + hunter.rank().abs_diff(prey.rank());
    let material = 150 * position.material_balance().abs();
    let lead = SURE_WIN + material + cornering - 10 * i32::from(apart);
    Some(winner.pick(lead, -lead))
}

/// White's `lead`, with more for material if it is a rout. The weights are fitted to the chances of
/// winning, which a further rook hardly changes by then, but it should still be taken.
pub(super) fn with_spoils(position: &Position, lead: i32) -> i32 {
    if lead.abs() <= ROUT {
        return lead;
    }
    lead + position.material_balance() * (lead.abs() - ROUT).min(200) / 4
}

/// How much of the `leader`'s lead counts, out of [`WINNABLE`].
pub(super) fn winnability(position: &Position, leader: Color) -> i32 {
    let pawns = position.pieces(leader, Role::Pawn);
    let pieces = position.occupied() ^ position.by_role(Role::Pawn) ^ position.by_role(Role::King);
    if pawns.is_empty() {
        without_pawns(position, leader)
    } else if is_rook_pawn_fortress(position, leader, pieces) {
        2
    } else if has_only_opposite_bishops(position, pieces) {
        (24 + 6 * pawns.len() as i32).min(WINNABLE)
    } else {
        WINNABLE
    }
}

/// With nothing to promote, it takes more than an extra minor piece to win.
fn without_pawns(position: &Position, leader: Color) -> i32 {
    let force = |color| -> i32 {
        let worth = |&role: &Role| role.points() * position.pieces(color, role).len() as i32;
        Role::PROMOTIONS.iter().map(worth).sum()
    };
    let (ours, theirs) = (force(leader), force(!leader));
    let has_only_knights = ours == 3 * position.pieces(leader, Role::Knight).len() as i32;
    if ours <= 3 || (ours == 6 && has_only_knights) {
        1
    } else if ours - theirs <= 3 {
        10
    } else {
        WINNABLE
    }
}

/// A king in the corner holds against rook's pawns, unless a bishop can drive it out.
fn is_rook_pawn_fortress(position: &Position, leader: Color, pieces: Bitboard) -> bool {
    let pawns = position.pieces(leader, Role::Pawn);
    [0, 7].into_iter().any(|file| {
        let corner = Square::at(file, leader.rank_ahead(7));
        let other_color = if corner.is_light() { !Bitboard::LIGHT } else { Bitboard::LIGHT };
        let useless = position.by_role(Role::Bishop) & other_color;
        (pawns & !Bitboard::file(file)).is_empty()
            && (pieces & position.by_color(leader) & !useless).is_empty()
            && (position.king(!leader).distance(corner) <= 1
                || ahead(pawns, leader).contains(position.king(!leader)))
    })
}

fn has_only_opposite_bishops(position: &Position, pieces: Bitboard) -> bool {
    let is_split_by = |half: Bitboard| (pieces & half).len() == 1 && (pieces & !half).len() == 1;
    pieces == position.by_role(Role::Bishop)
        && is_split_by(Bitboard::LIGHT)
        && is_split_by(position.by_color(Color::White))
}
