//! How large a board is drawn, and which cells belong to which square.

use chess_core::{Color, Square};
use ratatui::layout::{Position, Rect, Size};
use tui_kit::{Charset, ColorDepth, widgets};

use crate::target::Target;
use crate::theme::{Art, Theme};

/// The columns left of the board that hold the ranks' numbers.
const LABEL_WIDTH: u16 = 2;

/// What lies between two squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Seams {
    None,
    /// A row that is half one square and half the next, so that a square two rows high has a middle.
    Shared,
    /// Lines, where there is no colour.
    Ruled,
}

/// One size of board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Scale {
    /// From one square to the next, seams included.
    pub pitch: Size,
    pub seams: Seams,
    /// `None` for one symbol a piece.
    pub art: Option<Art>,
}

impl Scale {
    /// The largest board that fits in `room`, or else the smallest there is.
    pub(crate) fn largest(room: Size, theme: &Theme) -> Self {
        let scale =
            |width, height, seams, art| Self { pitch: Size::new(width, height), seams, art };
        let mut scales = vec![];
        if theme.depth == ColorDepth::None {
            scales.push(scale(4, 2, Seams::Ruled, None));
            scales.extend([4, 5].map(|rows| scale(2 * rows, rows, Seams::Ruled, Some(Art::Lines))));
        } else {
            let miniature = |art| theme.has_miniatures().then_some(art);
            let shares_rows = theme.charset == Charset::Unicode && !theme.has_miniatures();
            let seams = if shares_rows { Seams::Shared } else { Seams::None };
            scales.push(scale(5, 2, seams, miniature(Art::TWO_ROWS)));
            scales.push(scale(7, 3, Seams::None, miniature(Art::THREE_ROWS)));
            if theme.has_silhouettes() {
                let sizes = [(4, Art::SMALL), (5, Art::MEDIUM), (6, Art::LARGE)];
                scales
                    .extend(sizes.map(|(rows, art)| scale(2 * rows, rows, Seams::None, Some(art))));
            } else {
                scales.extend(
                    [4, 5].map(|rows| scale(2 * rows + 1, rows, Seams::None, Some(Art::Lines))),
                );
            }
        }
        let fitting = scales.into_iter().rfind(|scale| widgets::fits(scale.size(), room));
        fitting.unwrap_or(scale(3, 1, Seams::None, None))
    }

    /// The size of the board with its coordinates.
    pub(crate) fn size(self) -> Size {
        let seam = self.seam();
        Size::new(
            LABEL_WIDTH + 8 * self.pitch.width + seam.width,
            8 * self.pitch.height + seam.height + 1,
        )
    }

    fn seam(self) -> Size {
        Size::new((self.seams == Seams::Ruled).into(), (self.seams != Seams::None).into())
    }
}

/// A board in its place on the screen.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Geometry {
    pub scale: Scale,
    /// The squares and their seams, without the coordinates.
    pub area: Rect,
    /// The side whose back rank is the lowest row.
    pub bottom: Color,
}

impl Geometry {
    pub(crate) fn new(scale: Scale, corner: Position, bottom: Color) -> Self {
        let Size { width, height } = scale.size();
        let area = Rect::new(corner.x + LABEL_WIDTH, corner.y, width - LABEL_WIDTH, height - 1);
        Self { scale, area, bottom }
    }

    /// The square in this column and row, counted from the upper left.
    pub(crate) fn square(&self, column: u16, row: u16) -> Option<Square> {
        let column = u8::try_from(column).ok()?;
        let row = u8::try_from(row).ok()?;
        match self.bottom {
            Color::White => Square::new(column, 7_u8.checked_sub(row)?),
            Color::Black => Square::new(7_u8.checked_sub(column)?, row),
        }
    }

    /// The cells that are wholly `square`'s.
    pub(crate) fn cells(&self, square: Square) -> Rect {
        let file = u16::from(square.file());
        let rank = u16::from(square.rank());
        let (column, row) = self.bottom.pick((file, 7 - rank), (7 - file, rank));
        let pitch = self.scale.pitch;
        let seam = self.scale.seam();
        Rect::new(
            self.area.x + column * pitch.width + seam.width,
            self.area.y + row * pitch.height + seam.height,
            pitch.width - seam.width,
            pitch.height - seam.height,
        )
    }

    /// The square or squares that `cell` shows.
    pub(crate) fn target(&self, cell: Position) -> Option<Target> {
        let owner =
            |y| Square::all().find(|&square| self.cells(square).contains((cell.x, y).into()));
        match owner(cell.y) {
            None if self.scale.seams == Seams::Shared => {
                match (owner(cell.y.saturating_sub(1)), owner(cell.y.saturating_add(1))) {
                    (Some(upper), Some(lower)) => Some(Target::Seam([upper, lower])),
                    (upper, lower) => upper.or(lower).map(Target::Square),
                }
            }
            square => square.map(Target::Square),
        }
    }
}
