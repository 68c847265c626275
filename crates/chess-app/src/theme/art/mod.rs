//! Pieces drawn several cells high.
//!
//! Each text file beside this one is a sheet of six pictures in a row, from pawn to king, with one
//! column between them.

use chess_core::Role;

/// The sixteen ways to fill the quarters of a cell, by bit: upper left 1, upper right 2, lower left
/// 4 and lower right 8.
pub(crate) const QUARTERS: [char; 16] =
    [' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟', '█'];

/// A picture of each piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Art {
    /// Each `#` of the sheet fills a quarter of a cell. Only the ink tells the sides apart.
    Silhouettes(&'static str),
    /// Silhouettes too small to be made of quarters alone, so the sheet holds the very characters.
    Miniatures(&'static str),
    /// Line drawings in ASCII. Each `#` of the sheet is their filling, which tells the sides apart.
    Lines,
}

impl Art {
    /// 5×2 cells.
    pub const TWO_ROWS: Self = Self::Miniatures(include_str!("two-rows.txt"));
    /// 7×3 cells.
    pub const THREE_ROWS: Self = Self::Miniatures(include_str!("three-rows.txt"));
    /// 8×4 cells.
    pub const SMALL: Self = Self::Silhouettes(include_str!("small.txt"));
    /// 10×5 cells.
    pub const MEDIUM: Self = Self::Silhouettes(include_str!("medium.txt"));
    /// 12×6 cells.
    pub const LARGE: Self = Self::Silhouettes(include_str!("large.txt"));

    /// The rows of cells that show `role`, all equally long.
    pub fn picture(self, role: Role, filling: &str) -> Vec<String> {
        match self {
            Self::Silhouettes(sheet) => {
                let rows: Vec<String> = cut(sheet, role).collect();
                rows.chunks_exact(2).map(|pair| in_quarters(&pair[0], &pair[1])).collect()
            }
            Self::Miniatures(sheet) => cut(sheet, role).collect(),
            Self::Lines => {
                cut(include_str!("lines.txt"), role).map(|row| row.replace('#', filling)).collect()
            }
        }
    }
}

fn cut(sheet: &str, role: Role) -> impl Iterator<Item = String> {
    sheet.lines().map(move |row| {
        let pitch = (row.chars().count() + 1) / Role::ALL.len();
        row.chars().skip(role.index() * pitch).take(pitch - 1).collect()
    })
}

fn in_quarters(upper: &str, lower: &str) -> String {
    let bits = |pair: &[u8]| usize::from(pair[0] == b'#') | usize::from(pair[1] == b'#') << 1;
    let cells = upper.as_bytes().chunks_exact(2).zip(lower.as_bytes().chunks_exact(2));
    cells.map(|(upper, lower)| QUARTERS[bits(upper) | bits(lower) << 2]).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_sheet_has_six_different_pictures_of_its_size() {
        for (art, width, height) in [
            (Art::TWO_ROWS, 5, 2),
            (Art::THREE_ROWS, 7, 3),
            (Art::SMALL, 8, 4),
            (Art::MEDIUM, 10, 5),
            (Art::LARGE, 12, 6),
            (Art::Lines, 5, 3),
        ] {
            let pictures: HashSet<_> = Role::ALL.map(|role| art.picture(role, " ")).into();
            assert_eq!(pictures.len(), 6);
            for picture in pictures {
                let widths: Vec<usize> = picture.iter().map(|row| row.chars().count()).collect();
                assert_eq!(widths, vec![width; height]);
            }
        }
    }
}
