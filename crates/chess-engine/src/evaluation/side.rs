//! What the parts of the evaluation share about each side.

use chess_core::{Bitboard, Color, Position, Role, Square, attacks};

/// One side's king and pawns, and the squares it attacks.
pub(super) struct Side {
    pub(super) color: Color,
    pub(super) king: Square,
    pub(super) pawns: Bitboard,
    by_role: [Bitboard; 6],
    pub(super) attacked: Bitboard,
    pub(super) attacked_twice: Bitboard,
}

impl Side {
    /// Knows the attacks of the king and pawns; the other pieces' are added as they are judged.
    #[inline]
    pub(super) fn new(position: &Position, color: Color) -> Self {
        let (king, pawns) = (position.king(color), position.pieces(color, Role::Pawn));
        let mut side = Self {
            color,
            king,
            pawns,
            by_role: [Bitboard::EMPTY; 6],
            attacked: Bitboard::EMPTY,
            attacked_twice: Bitboard::EMPTY,
        };
        side.add_attacks(Role::Pawn, pawns.forward(color).west());
        side.add_attacks(Role::Pawn, pawns.forward(color).east());
        side.add_attacks(Role::King, attacks::king(king));
        side
    }

    #[inline]
    pub(super) fn add_attacks(&mut self, role: Role, squares: Bitboard) {
        self.by_role[role.index()] |= squares;
        self.attacked_twice |= self.attacked & squares;
        self.attacked |= squares;
    }

    #[inline]
    pub(super) fn attacked_by(&self, role: Role) -> Bitboard {
        self.by_role[role.index()]
    }

    /// The squares it attacks with a pawn, with at most a minor piece, and with at most a rook.
    #[inline]
    pub(super) fn attacked_cheaply(&self) -> [Bitboard; 3] {
        let [pawns, knights, bishops, rooks, ..] = self.by_role;
        [pawns, pawns | knights | bishops, pawns | knights | bishops | rooks]
    }

    /// The rank of `square`, counted from this side's back rank.
    #[inline]
    pub(super) fn rank_of(&self, square: Square) -> usize {
        self.color.rank_ahead(square.rank()).into()
    }

    /// Where `square` is in a table: by rank, then by file, mirrored so that the king is on the right.
    #[inline]
    pub(super) fn square_index(&self, square: Square) -> usize {
        square.index() ^ self.color.pick(0, 56) ^ if self.king.file() < 4 { 7 } else { 0 }
    }
}
