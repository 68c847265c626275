//! A labelled position, packed for storage.

use chess_core::{Bitboard, Color, Piece, Position, Role, Square};

/// The size of a [`Sample`].
pub(crate) const SAMPLE_BYTES: usize = 26;

/// A position, turned so that White is to move, and White's lead.
///
/// The bytes are the occupied squares (8), a nibble for the piece on each of them (16), and the
/// lead (2), all little-endian.
#[derive(Clone, Copy)]
pub(crate) struct Sample(pub(crate) [u8; SAMPLE_BYTES]);

impl Sample {
    /// `lead` is in centipawns for the side to move. The position has at most 32 pieces.
    pub(crate) fn new(position: &Position, lead: i16) -> Self {
        let mover = position.turn();
        let occupied = position.occupied().0;
        let occupied = Bitboard(mover.pick(occupied, occupied.swap_bytes()));
        let mut nibbles = 0_u128;
        for (place, square) in occupied.into_iter().enumerate() {
            let original = Square::at(square.file(), mover.rank_ahead(square.rank()));
            let piece = position.piece_at(original).expect("the square is occupied");
            let nibble = 2 * piece.role.index() + usize::from(piece.color != mover);
            nibbles |= (nibble as u128) << (4 * place);
        }
        let mut bytes = [0; SAMPLE_BYTES];
        bytes[..8].copy_from_slice(&occupied.0.to_le_bytes());
        bytes[8..24].copy_from_slice(&nibbles.to_le_bytes());
        bytes[24..].copy_from_slice(&lead.to_le_bytes());
        Self(bytes)
    }

    /// White's lead in centipawns.
    pub(crate) fn lead(&self) -> i16 {
        i16::from_le_bytes([self.0[24], self.0[25]])
    }

    #[inline]
    pub(crate) fn piece_count(&self) -> usize {
        self.occupied().len() as usize
    }

    /// The pieces, and where they stand.
    #[inline]
    pub(crate) fn pieces(&self) -> impl Iterator<Item = (Piece, Square)> {
        self.occupied().into_iter().enumerate().map(|(place, square)| {
            let nibble = usize::from(self.0[8 + place / 2] >> (4 * (place % 2)) & 15);
            (Role::ALL[nibble / 2].of(Color::ALL[nibble % 2]), square)
        })
    }

    #[inline]
    fn occupied(&self) -> Bitboard {
        Bitboard(u64::from_le_bytes(std::array::from_fn(|index| self.0[index])))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_position_with_black_to_move_is_turned_round() {
        let position = "6k1/5q2/8/8/8/8/P7/1K6 b - - 0 1".parse().unwrap();
        let sample = Sample::new(&position, -321);
        let pieces: Vec<String> =
            sample.pieces().map(|(piece, square)| format!("{piece} {square}")).collect();
        assert_eq!(pieces, ["white king g1", "white queen f2", "black pawn a7", "black king b8"]);
        assert_eq!(sample.lead(), -321);
    }
}
