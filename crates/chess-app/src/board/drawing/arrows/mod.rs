//! Arrows on a board. They pass behind the pieces, and stop at one that they point to.

mod course;
mod solid;
mod typed;

use std::collections::HashSet;

use chess_core::tree::{Arrow, Highlight};
use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use tui_kit::Charset;

use self::course::Course;
use super::board::Board;
use super::geometry::Geometry;
use crate::theme::{Theme, Tint};

/// Draws the arrows of `board` and its suggested move, in every cell but `piece_cells`.
pub(super) fn draw(
    board: &Board,
    geometry: Geometry,
    piece_cells: &HashSet<Position>,
    theme: &Theme,
    buffer: &mut Buffer,
) {
    let drawn = board.arrows.iter().map(|arrow| (arrow.from, arrow.to, Tint::Brushed(arrow.brush)));
    let suggested = board.suggested.map(|due| (due.from(), due.landing(), Tint::Suggested));
    let courses: Vec<Course> = drawn
        .chain(suggested)
        .filter_map(|(from, to, tint)| Course::new(from, to, tint, board, geometry))
        .collect();
    let is_free = |cell| geometry.area.contains(cell) && !piece_cells.contains(&cell);
    if are_solid(geometry, theme) {
        solid::draw(&courses, geometry, is_free, theme, buffer);
    } else {
        typed::draw(&courses, geometry, is_free, theme, buffer);
    }
}

/// The squares to colour, under the pieces at the ends of arrows that are hard to follow.
pub(super) fn faint_ends(board: &Board, geometry: Geometry, theme: &Theme) -> Vec<Highlight> {
    let is_faint = |&&Arrow { brush, from, to }: &&Arrow| {
        let course = Course::new(from, to, Tint::Brushed(brush), board, geometry);
        // A short arrow is all head, which leaves no room for its hatching.
        let is_hatched = theme.hatching(Tint::Brushed(brush)).is_some();
        is_hatched
            || !are_solid(geometry, theme)
            || course.is_some_and(|course| course.is_cramped || course.is_obstructed)
    };
    let ends = |&Arrow { brush, from, to }| [from, to].map(|square| Highlight { brush, square });
    let ends = board.arrows.iter().filter(is_faint).flat_map(ends);
    ends.filter(|end| board.piece_at(end.square).is_some()).collect()
}

/// A shape needs block characters, and squares of more than one row.
fn are_solid(geometry: Geometry, theme: &Theme) -> bool {
    theme.charset == Charset::Unicode && geometry.scale.pitch.height > 1
}
