//! The squares of the board.

use std::fmt;
use std::str::FromStr;

/// One of the 64 squares. It parses from and prints as its name, such as `e4`.
///
/// Files and ranks count from 0 here: a1 is (0, 0) and h8 is (7, 7).
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

/// Text that names no square.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a square from a1 to h8")]
pub struct InvalidSquare(String);

impl Square {
    /// The square on `file` and `rank`, if both are below 8.
    pub const fn new(file: u8, rank: u8) -> Option<Self> {
        if file | rank < 8 { Some(Self(8 * rank + file)) } else { None }
    }

    /// Every square, rank by rank from a1 to h8.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (0..64).map(Self)
    }

    /// 0 for a1, 1 for b1, up to 63 for h8.
    pub const fn index(self) -> usize {
        // The mask changes nothing, but lets the compiler drop bounds checks on 64-entry tables.
        (self.0 & 63) as usize
    }

    /// The column: 0 for the a-file.
    pub const fn file(self) -> u8 {
        self.0 & 7
    }

    /// The row: 0 for White's back rank.
    pub const fn rank(self) -> u8 {
        (self.0 >> 3) & 7
    }

    /// `a` to `h`.
    pub const fn file_letter(self) -> char {
        (b'a' + self.file()) as char
    }

    /// `1` to `8`.
    pub const fn rank_digit(self) -> char {
        (b'1' + self.rank()) as char
    }

    /// Whether this is a light square, as h1 is.
    pub const fn is_light(self) -> bool {
        (self.file() + self.rank()) % 2 == 1
    }

    /// The square that many files right and ranks up, if it is on the board.
    pub const fn offset(self, files: i8, ranks: i8) -> Option<Self> {
        Self::new(self.file().wrapping_add_signed(files), self.rank().wrapping_add_signed(ranks))
    }

    /// How many steps a king needs from here to `other`.
    pub fn distance(self, other: Self) -> u8 {
        self.file().abs_diff(other.file()).max(self.rank().abs_diff(other.rank()))
    }

    /// For coordinates known to be on the board; others wrap around.
    pub const fn at(file: u8, rank: u8) -> Self {
        Self((rank & 7) << 3 | file & 7)
    }

    /// For an index known to be on the board; others wrap around.
    pub(crate) const fn from_index(index: usize) -> Self {
        Self(index as u8 & 63)
    }

    /// The square `steps` further in index order, for a step known to stay on the board.
    #[inline]
    pub(crate) const fn stepped(self, steps: i8) -> Self {
        Self(self.0.wrapping_add_signed(steps) & 63)
    }

    /// The square with this ASCII letter and digit.
    pub(crate) const fn from_name(file: u8, rank: u8) -> Option<Self> {
        Self::new(file.wrapping_sub(b'a'), rank.wrapping_sub(b'1'))
    }
}

impl FromStr for Square {
    type Err = InvalidSquare;

    fn from_str(text: &str) -> Result<Self, InvalidSquare> {
        match *text.as_bytes() {
            [file, rank] => Self::from_name(file.to_ascii_lowercase(), rank),
            _ => None,
        }
        .ok_or_else(|| InvalidSquare(text.to_owned()))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", self.file_letter(), self.rank_digit())
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
