//! The hash by which the catalogue knows a position.
//!
//! The build script shares this file, and has no `chess-core`, so it deals in plain numbers.

/// An odd number with no pattern in its bits: 2⁶⁴ over the golden ratio.
const MULTIPLIER: u128 = 0x9E37_79B9_7F4A_7C15;

/// What tells one position from another. A set of squares has a bit for each, from a1 to h8.
pub(crate) struct Layout {
    /// The pawns, knights, bishops, rooks, queens and kings.
    pub(crate) by_role: [u64; 6],
    pub(crate) white: u64,
    pub(crate) castling_rooks: u64,
    /// Where a pawn can legally capture en passant.
    pub(crate) en_passant: u64,
    pub(crate) is_white_to_move: bool,
}

impl Layout {
    #[inline]
    pub(crate) fn key(&self) -> u64 {
        // No rook castles from an en passant square.
        let rights = self.castling_rooks | self.en_passant;
        // The turn is mixed like the rest. As the starting value, it would pass for one square.
        let words = [self.is_white_to_move.into(), self.white, rights];
        words.into_iter().chain(self.by_role).fold(0, mix)
    }
}

#[inline]
fn mix(hash: u64, word: u64) -> u64 {
    let product = u128::from(hash.rotate_left(23) ^ word) * MULTIPLIER;
    product as u64 ^ (product >> 64) as u64
}
