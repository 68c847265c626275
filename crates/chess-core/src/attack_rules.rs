//! How each kind of piece attacks, when nothing can stand in its way.
//!
//! There is one rule for each [`Role`]. The compiler tries the rules on every pair of squares and
//! keeps the answers in a table, so at run time [`unblocked`] only looks one up.

use crate::bitboard::Bitboard;
use crate::piece::{Color, Piece, Role};
use crate::square::Square;

/// The squares that `piece` attacks from `square` when nothing can block it, as in board queries.
#[inline]
pub fn unblocked(piece: Piece, square: Square) -> Bitboard {
    UNBLOCKED[piece.color.index()][piece.role.index()][square.index()]
}

/// Whether `piece` attacks the square that is `columns` to its right and `rows` above it. Either
/// may be negative.
const fn attacks(piece: Piece, columns: i8, rows: i8) -> bool {
    if columns == 0 && rows == 0 {
        return false;
    }
    match piece.role {
        Role::Rook => rook_attacks(columns, rows),
        Role::Bishop => bishop_attacks(columns, rows),
        Role::Queen => queen_attacks(columns, rows),
        Role::Knight => knight_attacks(columns, rows),
        Role::King => king_attacks(columns, rows),
        Role::Pawn => pawn_attacks(piece.color, columns, rows),
    }
}

/// The same column or the same row.
const fn rook_attacks(columns: i8, rows: i8) -> bool {
    columns == 0 || rows == 0
}

/// A diagonal: as many columns away as rows.
const fn bishop_attacks(columns: i8, rows: i8) -> bool {
    columns.abs() == rows.abs()
}

/// As a rook or as a bishop.
const fn queen_attacks(columns: i8, rows: i8) -> bool {
    rook_attacks(columns, rows) || bishop_attacks(columns, rows)
}

/// An L: two squares one way, and one the other.
const fn knight_attacks(columns: i8, rows: i8) -> bool {
    matches!((columns.abs(), rows.abs()), (1, 2) | (2, 1))
}

/// One step in any direction.
const fn king_attacks(columns: i8, rows: i8) -> bool {
    columns.abs() <= 1 && rows.abs() <= 1
}

/// One step diagonally forward: towards row 8 for White, and towards row 1 for Black.
const fn pawn_attacks(color: Color, columns: i8, rows: i8) -> bool {
    let forward = match color {
        Color::White => 1,
        Color::Black => -1,
    };
    columns.abs() == 1 && rows == forward
}

/// The squares attacked, by the attacker's colour, role and square.
static UNBLOCKED: [[[Bitboard; 64]; 6]; 2] = [table_of(Color::White), table_of(Color::Black)];

/// One colour's half of the table. Code that the compiler runs cannot use `for`, hence `while`.
const fn table_of(color: Color) -> [[Bitboard; 64]; 6] {
    let mut table = [[Bitboard::EMPTY; 64]; 6];
    let mut role = 0;
    while role < 6 {
        let piece = Role::ALL[role].of(color);
        let mut square = 0;
        while square < 64 {
            table[role][square] = attacked_squares(piece, Square::from_index(square));
            square += 1;
        }
        role += 1;
    }
    table
}

/// Tries the rule of `piece` on every square. The answer is a set with one bit for each square.
const fn attacked_squares(piece: Piece, from: Square) -> Bitboard {
    let mut attacked = Bitboard::EMPTY;
    let mut index = 0;
    while index < 64 {
        let to = Square::from_index(index);
        let columns = to.file() as i8 - from.file() as i8;
        let rows = to.rank() as i8 - from.rank() as i8;
        if attacks(piece, columns, rows) {
            attacked.0 |= Bitboard::of(to).0;
        }
        index += 1;
    }
    attacked
}
