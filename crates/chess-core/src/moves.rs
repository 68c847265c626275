//! Moves, as a position hands them out.

use crate::{Color, Role, Square};

/// The two ways to castle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CastlingSide {
    /// `O-O`, towards the h-file.
    Kingside,
    /// `O-O-O`, towards the a-file.
    Queenside,
}

impl CastlingSide {
    /// Both sides, in FEN's order.
    pub const ALL: [Self; 2] = [Self::Kingside, Self::Queenside];

    /// Where the king lands, in standard chess and Chess960 alike.
    pub const fn king_target(self, color: Color) -> Square {
        Square::at(if matches!(self, Self::Kingside) { 6 } else { 2 }, color.rank_ahead(0))
    }

    /// Where the rook lands.
    pub const fn rook_target(self, color: Color) -> Square {
        Square::at(if matches!(self, Self::Kingside) { 5 } else { 3 }, color.rank_ahead(0))
    }

    /// The side of its `king` that `rook` stands on.
    pub(crate) const fn of_rook(king: Square, rook: Square) -> Self {
        if rook.file() > king.file() { Self::Kingside } else { Self::Queenside }
    }
}

/// What is special about a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MoveKind {
    /// A piece goes to a square and captures whatever is there.
    Normal,
    /// A pawn reaches the last rank and becomes this.
    Promotion(Role),
    /// A pawn captures one that has just passed it.
    EnPassant,
    /// The king and a rook move together.
    Castle,
    /// Nothing moves. Never legal in play, but annotators and engines use it.
    Pass,
}

/// A move. Only a [`Position`](crate::Position) makes them, and each belongs to its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(align(4))]
pub struct Move {
    role: Role,
    from: Square,
    to: Square,
    kind: MoveKind,
}

impl Move {
    pub(crate) const fn new(role: Role, from: Square, to: Square, kind: MoveKind) -> Self {
        Self { role, from, to, kind }
    }

    /// The role of the piece that moves; the king, in castling or a pass.
    pub const fn role(self) -> Role {
        self.role
    }

    /// The square it leaves.
    pub const fn from(self) -> Square {
        self.from
    }

    /// The square it goes to. Castling is the king going to *its rook's* square, which keeps it
    /// apart from a king's step in Chess960; see [`landing`](Self::landing).
    pub const fn to(self) -> Square {
        self.to
    }

    /// The square where the moving piece ends up, also in castling.
    pub fn landing(self) -> Square {
        let color = Color::of_back_rank(self.from.rank());
        self.castling_side().map_or(self.to, |side| side.king_target(color))
    }

    /// What is special about it.
    pub const fn kind(self) -> MoveKind {
        self.kind
    }

    /// What the pawn becomes, if this is a promotion.
    pub const fn promotion(self) -> Option<Role> {
        if let MoveKind::Promotion(role) = self.kind { Some(role) } else { None }
    }

    /// Which way the king castles, if it does.
    pub fn castling_side(self) -> Option<CastlingSide> {
        (self.kind == MoveKind::Castle).then(|| CastlingSide::of_rook(self.from, self.to))
    }

    /// The move as a number, for a table that threads share. It is never `u32::MAX`.
    #[inline]
    pub const fn to_bits(self) -> u32 {
        let kind = match self.kind {
            MoveKind::Promotion(role) => role as u8,
            MoveKind::Normal => 6,
            MoveKind::EnPassant => 7,
            MoveKind::Castle => 8,
            MoveKind::Pass => 9,
        };
        u32::from_le_bytes([self.role as u8, self.from.index() as u8, self.to.index() as u8, kind])
    }

    /// The move that gave these [bits](Self::to_bits). Like any move from elsewhere, it must pass
    /// [`is_legal`](crate::Position::is_legal) before it is played.
    #[inline]
    pub fn from_bits(bits: u32) -> Option<Self> {
        let [role, from, to, kind] = bits.to_le_bytes().map(usize::from);
        let kind = match kind {
            6 => MoveKind::Normal,
            7 => MoveKind::EnPassant,
            8 => MoveKind::Castle,
            9 => MoveKind::Pass,
            promoted => MoveKind::Promotion(*Role::ALL.get(promoted)?),
        };
        Some(Self::new(
            *Role::ALL.get(role)?,
            Square::from_index(from),
            Square::from_index(to),
            kind,
        ))
    }

    /// The square of the pawn that an en passant capture removes.
    pub(crate) const fn en_passant_victim(self) -> Square {
        Square::at(self.to.file(), self.from.rank())
    }
}
