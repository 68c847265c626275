//! What the parts of the evaluation share: each side's attacks, and some geometry.

use crate::{Bitboard, Color, Position, Role, Square, attacks};

/// One side's king and pawns, and the squares it attacks.
pub(super) struct Side {
    pub(super) color: Color,
    pub(super) king: Square,
    pub(super) pawns: Bitboard,
    by_role: [Bitboard; 6],
    pub(super) attacked: Bitboard,
    pub(super) attacked_twice: Bitboard,
    /// Grows with its pieces that bear on the squares around the enemy king, and with the squares.
    pub(super) king_pressure: i32,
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
            king_pressure: 0,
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

    /// The rank of `square`, counted from this side's back rank.
    #[inline]
    pub(super) fn rank_of(&self, square: Square) -> usize {
        self.color.rank_ahead(square.rank()).into()
    }

    /// Where `square` is in a table. The two wings share their weights, which halves the number to fit.
    #[inline]
    pub(super) fn square_index(&self, square: Square) -> usize {
        4 * self.rank_of(square) + from_edge(square.file())
    }
}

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
