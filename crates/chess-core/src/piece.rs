//! The two sides and their pieces.

use std::fmt;
use std::ops::Not;

use crate::Square;

/// A side. `!color` is its opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Color {
    /// Starts on ranks 1 and 2, and moves first.
    White,
    /// Starts on ranks 7 and 8.
    Black,
}

impl Color {
    /// Both sides, White first.
    pub const ALL: [Self; 2] = [Self::White, Self::Black];

    /// 0 for White and 1 for Black, to index a table by side.
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The first value for White, the second for Black.
    pub const fn pick<T: Copy>(self, white: T, black: T) -> T {
        match self {
            Self::White => white,
            Self::Black => black,
        }
    }

    /// The rank, from 0, that lies `distance` ahead of this side's back rank.
    pub const fn rank_ahead(self, distance: u8) -> u8 {
        self.pick(distance, 7 - distance)
    }

    /// The side that starts on `rank`, which is the first or the last.
    #[inline]
    pub(crate) const fn of_back_rank(rank: u8) -> Self {
        if rank == 0 { Self::White } else { Self::Black }
    }

    /// "white" or "black". `Display` gives the player: "White" or "Black".
    pub const fn adjective(self) -> &'static str {
        self.pick("white", "black")
    }
}

impl Not for Color {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        self.pick(Self::Black, Self::White)
    }
}

impl fmt::Display for Color {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.pick("White", "Black"))
    }
}

/// A kind of piece, ordered by worth. `Display` gives its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Role {
    /// Steps forward and captures diagonally.
    Pawn,
    /// Jumps two squares one way and one the other.
    Knight,
    /// Slides along diagonals.
    Bishop,
    /// Slides along ranks and files.
    Rook,
    /// Slides as a rook or a bishop.
    Queen,
    /// Steps one square in any direction.
    King,
}

impl Role {
    /// Every role, from pawn to king.
    pub const ALL: [Self; 6] =
        [Self::Pawn, Self::Knight, Self::Bishop, Self::Rook, Self::Queen, Self::King];

    /// What a pawn may become, the usual choice first.
    pub const PROMOTIONS: [Self; 4] = [Self::Queen, Self::Rook, Self::Bishop, Self::Knight];

    /// 0 for a pawn up to 5 for a king, to index a table by role.
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The English capital that stands for this role.
    pub const fn letter(self) -> char {
        b"PNBRQK"[self.index()] as char
    }

    /// The role that an English capital stands for.
    pub const fn from_letter(letter: u8) -> Option<Self> {
        match letter {
            b'P' => Some(Self::Pawn),
            b'N' => Some(Self::Knight),
            b'B' => Some(Self::Bishop),
            b'R' => Some(Self::Rook),
            b'Q' => Some(Self::Queen),
            b'K' => Some(Self::King),
            _ => None,
        }
    }

    /// The traditional worth in pawns. The king, never captured, counts nothing.
    pub const fn points(self) -> i32 {
        [1, 3, 3, 5, 9, 0][self.index()]
    }

    /// The piece of this role that belongs to `color`.
    pub const fn of(self, color: Color) -> Piece {
        Piece { color, role: self }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(["pawn", "knight", "bishop", "rook", "queen", "king"][self.index()])
    }
}

/// A piece of one side. `Display` gives "white rook".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    /// Whose it is.
    pub color: Color,
    /// How it moves.
    pub role: Role,
}

impl Piece {
    /// Its Unicode figurine: hollow for White (♔), solid for Black (♚).
    pub const fn figurine(self) -> char {
        self.color.pick(['♙', '♘', '♗', '♖', '♕', '♔'], ['♟', '♞', '♝', '♜', '♛', '♚'])
            [self.role.index()]
    }

    /// All twelve pieces.
    pub fn all() -> impl Iterator<Item = Self> {
        Color::ALL.into_iter().flat_map(|color| Role::ALL.map(|role| role.of(color)))
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {}", self.color.adjective(), self.role)
    }
}

/// A piece and where it stands. `Display` gives "pawn on e2".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PlacedPiece {
    /// The piece.
    pub piece: Piece,
    /// Its square.
    pub square: Square,
}

impl fmt::Display for PlacedPiece {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} on {}", self.piece.role, self.square)
    }
}
