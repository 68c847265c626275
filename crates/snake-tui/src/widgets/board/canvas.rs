//! Where a board's cells are on the screen. A cell is twice as many columns as rows, which makes it
//! about square.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use snake_core::{Board, Game, Position};
use tui_kit::widgets::fits;

use crate::widgets::theme::Theme;

/// The size of a cell on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scale {
    /// Two columns by one row.
    Small = 1,
    /// Four columns by two rows.
    Large = 2,
}

impl Scale {
    /// The larger scale, if `board` then takes no more than `room`.
    pub(crate) fn within(board: &Board, room: Size) -> Self {
        if fits(Self::Large.size(board), room) { Self::Large } else { Self::Small }
    }

    /// The room that `board` takes at the largest scale that keeps it within `room`, or else at the
    /// smallest.
    pub(crate) fn size_within(board: &Board, room: Size) -> Size {
        Self::within(board, room).size(board)
    }

    /// The room that `board` takes, with its border.
    pub(crate) fn size(self, board: &Board) -> Size {
        self.size_of(board.width(), board.height())
    }

    /// The same, for a board of that many cells.
    pub(crate) fn size_of(self, width: u16, height: u16) -> Size {
        Size::new(width * 2 * self as u16 + 2, height * self as u16 + 2)
    }
}

/// The largest board that takes no more than `room`.
pub(crate) fn largest_within(room: Size) -> snake_core::Size {
    snake_core::Size::at_most(room.width.saturating_sub(2) / 2, room.height.saturating_sub(2))
}

/// A game, and the place on the screen where it goes.
pub(super) struct Canvas<'a> {
    pub(super) game: &'a Game,
    pub(super) theme: Theme,
    pub(super) area: Rect,
    pub(super) scale: Scale,
}

impl Canvas<'_> {
    /// Covers the cell with one character.
    pub(super) fn fill(&self, buffer: &mut Buffer, cell: Position, symbol: &str, style: Style) {
        for at in self.place(cell).positions() {
            buffer[at].set_symbol(symbol).set_style(style);
        }
    }

    /// Draws whichever of the two pictures suits the scale.
    pub(super) fn sprite(
        &self,
        buffer: &mut Buffer,
        cell: Position,
        small: &str,
        large: [&str; 2],
        style: Style,
    ) {
        let small = [small];
        self.paint(buffer, cell, if self.scale == Scale::Small { &small } else { &large }, style);
    }

    pub(super) fn paint(&self, buffer: &mut Buffer, cell: Position, rows: &[&str], style: Style) {
        for (row, text) in self.place(cell).rows().zip(rows) {
            buffer.set_string(row.x, row.y, text, style);
        }
    }

    pub(super) fn place(&self, cell: Position) -> Rect {
        let height = self.scale as u16;
        let width = 2 * height;
        Rect::new(
            self.area.x + 1 + cell.x() * width,
            self.area.y + 1 + cell.y() * height,
            width,
            height,
        )
    }
}
