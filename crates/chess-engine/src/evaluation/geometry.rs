//! Shapes on the board, and the ways that they become the index of a weight.

use chess_core::{Bitboard, Color, Square, attacks};

/// The squares to the left and right of `squares`.
#[inline]
pub(super) fn beside(squares: Bitboard) -> Bitboard {
    squares.west() | squares.east()
}

/// Every square in front of `squares`, the way `color`'s pawns go.
#[inline]
pub(super) fn ahead(squares: Bitboard, color: Color) -> Bitboard {
    let spread = |bits: u64, shift: u32| bits | color.pick(bits << shift, bits >> shift);
    Bitboard([8, 16, 32].into_iter().fold(squares.forward(color).0, spread))
}

/// The nine squares around a king, moved inwards if it stands on an edge.
#[inline]
pub(super) fn king_zone(king: Square) -> Bitboard {
    let center = Square::at(king.file().clamp(1, 6), king.rank().clamp(1, 6));
    attacks::king(center) | Bitboard::of(center)
}

/// 0 for the first and last file or rank, up to 3 for the middle two.
#[inline]
pub(super) fn from_edge(line: u8) -> usize {
    line.min(7 - line).into()
}

/// Below 36: by the ranks between two squares, then by the files, each counted up to five.
#[inline]
pub(super) fn offset(one: Square, other: Square) -> usize {
    static OFFSETS: [[u8; 64]; 64] = {
        const fn apart(one: usize, other: usize) -> u8 {
            if one.abs_diff(other) < 5 { one.abs_diff(other) as u8 } else { 5 }
        }
        let (mut table, mut case) = ([[0; 64]; 64], 0);
        while case < 64 * 64 {
            let (one, other) = (case / 64, case % 64);
            table[one][other] = 6 * apart(one / 8, other / 8) + apart(one % 8, other % 8);
            case += 1;
        }
        table
    };
    OFFSETS[one.index()][other.index()].into()
}

/// 0, 1 or 2, which is quicker to find than the full count.
#[inline]
pub(super) fn none_one_or_more(squares: Bitboard) -> usize {
    usize::from(squares.any()) + usize::from(squares.several())
}

/// A bit for each of the `sets` that is not empty, the lowest for the first.
#[inline]
pub(super) fn which_have_any<const N: usize>(sets: [Bitboard; N]) -> usize {
    sets.into_iter().rev().fold(0, |bits, set| 2 * bits + usize::from(set.any()))
}
