//! Arrows on a board, as a trail of small arrowheads.

use chess_core::Square;
use chess_core::tree::Arrow;
use ratatui::buffer::Buffer;
use ratatui::style::Style;

use super::board::Board;
use super::geometry::Geometry;
use crate::theme::Theme;

/// By row and column of the direction, from up and left.
const UNICODE_HEADS: [[&str; 3]; 3] = [["↖", "↑", "↗"], ["←", " ", "→"], ["↙", "↓", "↘"]];
const ASCII_HEADS: [[&str; 3]; 3] = [["\\", "^", "/"], ["<", " ", ">"], ["/", "v", "\\"]];

/// Draws a head on each square that `arrow` touches: beside a piece, or in an empty square's middle.
pub(super) fn draw(
    arrow: Arrow,
    board: &Board,
    geometry: Geometry,
    theme: &Theme,
    buffer: &mut Buffer,
) {
    let [tail, tip] = [arrow.from, arrow.to].map(|square| geometry.cells(square));
    let column = (tip.x.cmp(&tail.x) as i8 + 1) as usize;
    let row = (tip.y.cmp(&tail.y) as i8 + 1) as usize;
    let head = theme.charset.pick(UNICODE_HEADS, ASCII_HEADS)[row][column];
    for square in trail(arrow) {
        let cells = geometry.cells(square);
        // It leaves the tail on the side that it points to, and enters the rest on the other.
        let x = match (board.piece_at(square), (column == 0) == (square == arrow.from)) {
            (None, _) => cells.x + cells.width / 2,
            (Some(_), true) => cells.x,
            (Some(_), false) => cells.right() - 1,
        };
        buffer.set_string(x, cells.y + cells.height / 2, head, Style::new().bold());
    }
}

/// Both ends, and the squares between them if they lie on one line.
fn trail(Arrow { from, to, .. }: Arrow) -> Vec<Square> {
    let files = to.file() as i8 - from.file() as i8;
    let ranks = to.rank() as i8 - from.rank() as i8;
    let steps = files.abs().max(ranks.abs());
    if steps == 0 {
        Vec::new()
    } else if files % steps == 0 && ranks % steps == 0 {
        (0..=steps)
            .filter_map(|step| from.offset(files / steps * step, ranks / steps * step))
            .collect()
    } else {
        vec![from, to]
    }
}
