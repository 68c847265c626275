//! The random numbers whose exclusive-or is a position's key.

use crate::{Piece, Square};

/// Twelve rows for the pieces, then one for castling rooks and one for en passant squares.
static KEYS: [[u64; 64]; 14] = {
    let mut keys = [[0; 64]; 14];
    let mut index = 0;
    while index < 14 * 64 {
        keys[index / 64][index % 64] = split_mix(index as u64 + 1);
        index += 1;
    }
    keys
};

pub(super) const BLACK_TO_MOVE: u64 = split_mix(14 * 64 + 1);

#[inline]
pub(super) fn piece(piece: Piece, square: Square) -> u64 {
    KEYS[piece.color.index() * 6 + piece.role.index()][square.index()]
}

#[inline]
pub(super) fn castling_rook(square: Square) -> u64 {
    KEYS[12][square.index()]
}

#[inline]
pub(super) fn en_passant(square: Square) -> u64 {
    KEYS[13][square.index()]
}

/// The `count`th output of the `SplitMix64` generator.
const fn split_mix(count: u64) -> u64 {
    let mut bits = count.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ bits >> 31
}
