//! The bar beside a board that shows who stands better.

use chess_core::Color;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::geometry::Geometry;
use crate::theme::Theme;

/// Draws the bar in the second column right of the board. Each side's share, from 0 to 1, grows from
/// its own end.
pub(crate) fn draw(white_share: f64, board: Geometry, theme: &Theme, buffer: &mut Buffer) {
    let bar = Rect { x: board.area.right() + 1, width: 1, ..board.area };
    let white_rows = (white_share * f64::from(bar.height)).round() as u16;
    for (from_top, cell) in (0..).zip(bar.positions()) {
        let from_white = board.bottom.pick(bar.height - 1 - from_top, from_top);
        let side = if from_white < white_rows { Color::White } else { Color::Black };
        buffer[cell]
            .set_symbol(side.pick(theme.charset.pick("█", "#"), theme.charset.pick("░", ":")))
            .set_style(theme.bar(side));
    }
}
