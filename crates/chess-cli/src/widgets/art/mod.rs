//! Pieces drawn several cells high.
//!
//! Each text file beside this one is a sheet of six pictures in a row, from pawn to king, with one
//! column between them.

use chess_core::Role;

/// The sixteen ways to fill the quarters of a cell, by bit: upper left 1, upper right 2, lower left
/// 4 and lower right 8.
const QUARTERS: [char; 16] =
    [' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟', '█'];

/// A picture of each piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Art {
    /// Each `#` of the sheet fills a quarter of a cell. Only the ink tells the sides apart.
    Silhouettes(&'static str),
    /// Line drawings in ASCII, which are hollow for one side and filled for the other.
    Lines,
}

impl Art {
    /// 8×4 cells.
    pub(crate) const SMALL: Self = Self::Silhouettes(include_str!("small.txt"));
    /// 10×5 cells.
    pub(crate) const MEDIUM: Self = Self::Silhouettes(include_str!("medium.txt"));
    /// 12×6 cells.
    pub(crate) const LARGE: Self = Self::Silhouettes(include_str!("large.txt"));

    /// The rows of cells that show `role`, all equally long.
    pub(crate) fn picture(self, role: Role, is_hollow: bool) -> Vec<String> {
        match self {
            Self::Silhouettes(sheet) => {
                let rows: Vec<&str> = cut(sheet, role).collect();
                rows.chunks_exact(2).map(|pair| in_quarters(pair[0], pair[1])).collect()
            }
            Self::Lines => cut(include_str!("lines.txt"), role)
                .map(|row| row.replace('#', if is_hollow { " " } else { "#" }))
                .collect(),
        }
    }
}

fn cut(sheet: &str, role: Role) -> impl Iterator<Item = &str> {
    sheet.lines().map(move |row| {
        let pitch = (row.len() + 1) / Role::ALL.len();
        &row[role.index() * pitch..][..pitch - 1]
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
        for (art, width, height) in
            [(Art::SMALL, 8, 4), (Art::MEDIUM, 10, 5), (Art::LARGE, 12, 6), (Art::Lines, 5, 3)]
        {
            let pictures: HashSet<_> = Role::ALL.map(|role| art.picture(role, true)).into();
            assert_eq!(pictures.len(), 6);
            for picture in pictures {
                let widths: Vec<usize> = picture.iter().map(|row| row.chars().count()).collect();
                assert_eq!(widths, vec![width; height]);
            }
        }
    }
}
