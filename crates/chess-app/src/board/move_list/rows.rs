//! Rows of styled words, each of which may stand for a move.

use chess_core::tree::NodeId;
use cli_support::text::printable;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use tui_kit::text::{width, wrap};

/// What a click on a word means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Link {
    None,
    /// The word is this move.
    Move(NodeId),
    /// The word says something about this move.
    About(NodeId),
}

#[derive(Debug)]
struct Word {
    column: u16,
    text: String,
    style: Style,
    link: Link,
}

/// One row of the list.
#[derive(Debug, Default)]
pub(super) struct Row(Vec<Word>);

impl Row {
    /// Puts printable `text` at `column`.
    pub(super) fn put(&mut self, column: u16, text: impl Into<String>, style: Style, link: Link) {
        self.0.push(Word { column, text: text.into(), style, link });
    }

    pub(super) fn has_move(&self, node: NodeId) -> bool {
        self.0.iter().any(|word| word.link == Link::Move(node))
    }

    /// Draws the row in `cells`, and returns the place of each word that has a link.
    pub(super) fn draw(self, buffer: &mut Buffer, cells: Rect) -> Vec<(Rect, NodeId)> {
        let mut places = Vec::new();
        for word in self.0.into_iter().filter(|word| word.column < cells.width) {
            let x = cells.x + word.column;
            let room = cells.width - word.column;
            let (end, _) = buffer.set_stringn(x, cells.y, word.text, room.into(), word.style);
            if let Link::Move(node) | Link::About(node) = word.link {
                places.push((Rect { x, width: end - x, ..cells }, node));
            }
        }
        places
    }
}

/// Fills rows with words, between a margin and the right edge.
#[derive(Debug)]
pub(super) struct Flow {
    rows: Vec<Row>,
    margin: u16,
    width: u16,
    /// Where the last word ends.
    column: u16,
}

impl Flow {
    pub(super) fn new(margin: u16, width: u16) -> Self {
        Self { rows: Vec::new(), margin, width, column: margin }
    }

    /// Adds printable `text` in one piece, after a space or on a new row.
    pub(super) fn word(&mut self, text: &str, style: Style, link: Link) {
        let length = width(text) as u16;
        if self.rows.is_empty() || self.column.saturating_add(length) >= self.width {
            self.rows.push(Row::default());
            self.column = self.margin;
        } else {
            self.column += 1;
        }
        if let Some(row) = self.rows.last_mut() {
            row.put(self.column, text, style, link);
        }
        self.column = self.column.saturating_add(length);
    }

    /// Adds untrusted `text`, which may break at any space.
    pub(super) fn prose(&mut self, text: &str, style: Style, link: Link) {
        let room = usize::from(self.width.saturating_sub(self.margin));
        for word in printable(text).split(' ') {
            for part in wrap(word, room) {
                self.word(part, style, link);
            }
        }
    }

    pub(super) fn into_rows(self) -> Vec<Row> {
        self.rows
    }
}
