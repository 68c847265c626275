//! The moves of a game with their variations nested and their comments in place.
//!
//! The list is a run of *paragraphs*: a pair of main-line moves, or a stretch of one variation. Only
//! those around the selected move are laid out, so a huge tree draws as quickly as a small one.

use std::collections::VecDeque;

use chess_core::tree::{GameTree, NodeId};
use chess_files::open_game::Outline;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::paragraph::Paragraphs;
use super::rows::Row;
use crate::theme::Theme;

/// A game's tree, scrolled to one of its moves. Moves are coloured by their marks, and those of the
/// main line show their `[%eval]`.
pub(crate) struct MoveTree<'a> {
    pub tree: &'a GameTree,
    pub outline: &'a Outline,
    pub selected: NodeId,
}

impl MoveTree<'_> {
    /// Draws the list, and returns the places at which a click means each move.
    pub(crate) fn draw(
        &self,
        buffer: &mut Buffer,
        area: Rect,
        theme: &Theme,
    ) -> Vec<(Rect, NodeId)> {
        let area = area.intersection(buffer.area);
        let mut places = Vec::new();
        for (cells, row) in area.rows().zip(self.visible_rows(area, theme)) {
            places.extend(row.draw(buffer, cells));
        }
        places
    }

    /// The rows that fill `area`. The selected move has more under it than over it, for its comment.
    fn visible_rows(&self, area: Rect, theme: &Theme) -> Vec<Row> {
        let tree = self.tree;
        let selected = self.selected;
        let height = usize::from(area.height);
        let moves = self.outline.moves();
        let paragraphs = Paragraphs { tree, moves, selected, width: area.width, theme };
        let index = self.outline.index_of(selected);
        let mut start = index.map_or(0, |index| paragraphs.start_of(index));
        let mut rows = VecDeque::new();
        let mut end = start;
        if start == 0 {
            rows.extend(paragraphs.introduction());
        }

        let selected_row = |rows: &VecDeque<Row>| match index {
            Some(_) => rows.iter().position(|row| row.has_move(selected)),
            None => Some(0),
        };
        while end < moves.len() && selected_row(&rows).is_none_or(|row| rows.len() < row + height) {
            let next = paragraphs.end_of(end);
            rows.extend(paragraphs.rows(end..next));
            end = next;
        }
        while start > 0 && selected_row(&rows) < Some(height) {
            let previous = paragraphs.start_of(start - 1);
            let introduction = if previous == 0 { paragraphs.introduction() } else { Vec::new() };
            for row in introduction.into_iter().chain(paragraphs.rows(previous..start)).rev() {
                rows.push_front(row);
            }
            start = previous;
        }

        let wanted = selected_row(&rows).unwrap_or(0).saturating_sub(height * 2 / 5);
        let first = wanted.min(rows.len().saturating_sub(height));
        rows.into_iter().skip(first).take(height).collect()
    }
}
