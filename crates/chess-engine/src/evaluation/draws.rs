//! Endings that the books call drawn. They are too rare in training for the network to know them.

use chess_core::{Bitboard, Color, Position, Role, Square};

/// What a lead is divided by in a sure draw, and in a likely one.
const SURE_DRAW: i32 = 16;
const LIKELY_DRAW: i32 = 4;

/// What to divide the mover's `lead` by. It is 1 unless the side ahead cannot expect to win.
#[inline]
pub(crate) fn draw_divisor(position: &Position, lead: i32) -> i32 {
    let leader = if lead >= 0 { position.turn() } else { !position.turn() };
    if position.pieces(leader, Role::Pawn).is_empty() {
        without_pawns(position, leader)
    } else if is_rook_pawn_fortress(position, leader) {
        SURE_DRAW
    } else {
        1
    }
}

/// With nothing to promote, it takes more than an extra minor piece to win.
fn without_pawns(position: &Position, leader: Color) -> i32 {
    let force = |color| -> i32 {
        let worth = |&role: &Role| role.points() * position.pieces(color, role).len() as i32;
        Role::PROMOTIONS.iter().map(worth).sum()
    };
    let ours = force(leader);
    let has_only_two_knights = ours == 6 && position.pieces(leader, Role::Knight).len() == 2;
    if ours <= 3 || has_only_two_knights {
        SURE_DRAW
    } else if ours - force(!leader) <= 3 {
        LIKELY_DRAW
    } else {
        1
    }
}

/// A king in the corner holds against rook's pawns, unless a bishop can drive it out.
fn is_rook_pawn_fortress(position: &Position, leader: Color) -> bool {
    let pawns = position.pieces(leader, Role::Pawn);
    let is_only_file = |&file: &u8| (pawns & !Bitboard::file(file)).is_empty();
    let Some(file) = [0, 7].into_iter().find(is_only_file) else { return false };
    let corner = Square::at(file, leader.rank_ahead(7));
    let other_color = if corner.is_light() { !Bitboard::LIGHT } else { Bitboard::LIGHT };
    let useless = position.by_role(Role::Bishop) & other_color;
    let helpers = position.by_color(leader) & !pawns & !position.by_role(Role::King) & !useless;
    helpers.is_empty() && position.king(!leader).distance(corner) <= 1
}
