//! The usual page around a board: a heading above, a panel beside it, and words below.

use ratatui::Frame;
use ratatui::layout::{Rect, Size};
use tui_kit::{TextInput, widgets};

use super::event::Hotspots;
use super::messages::{Message, draw_heading, draw_messages, draw_prompt};
use crate::board::drawing::Board;
use crate::board::drawing::evaluation_bar;
use crate::board::drawing::{Geometry, Scale};
use crate::theme::Theme;

/// Between the board and the panel. The evaluation bar stands in the middle of it.
const GAP: u16 = 3;
const NARROWEST_PANEL: u16 = 31;
const MESSAGE_ROWS: u16 = 3;
const MOST_MESSAGE_ROWS: u16 = 4;
/// The heading, the typing line and the footer.
const FIXED_ROWS: u16 = 3;

/// Everything on the page but the panel.
pub struct BoardPage<'a> {
    pub heading: Message,
    pub board: Board,
    /// White's part of the evaluation bar, if there is to be one.
    pub white_share: Option<f64>,
    pub messages: Vec<Message>,
    /// A prompt, and what has been typed after it.
    pub prompt: Option<(&'a str, &'a TextInput)>,
    /// Most useful first, since a narrow window drops from the end.
    pub keys: Vec<(&'a str, &'a str)>,
    pub widest_panel: u16,
}

impl BoardPage<'_> {
    /// Draws the page as large as it fits, and returns the place of the panel for the caller to fill.
    pub fn draw(&self, frame: &mut Frame, theme: &Theme) -> (Hotspots, Rect) {
        let window = frame.area();
        let room = Size::new(
            window.width - GAP - NARROWEST_PANEL,
            window.height - FIXED_ROWS - MESSAGE_ROWS,
        );
        let scale = Scale::largest(room, theme);
        let board = scale.size();
        // A small board leaves the panel more rows than its own.
        let middle_rows = board.height.max(room.height.min(18));
        let message_rows = (window.height - FIXED_ROWS - middle_rows).min(MOST_MESSAGE_ROWS);
        let panel_width = (window.width - board.width - GAP).saturating_sub(2);
        let panel_width = panel_width.min(self.widest_panel).max(NARROWEST_PANEL);
        let size =
            Size::new(board.width + GAP + panel_width, FIXED_ROWS + middle_rows + message_rows);
        let page = widgets::centered(window, size);
        let rows = |top, height| Rect { y: page.y + top, height, ..page };

        draw_heading(&self.heading, frame, rows(0, 1), theme);
        let geometry = Geometry::new(scale, rows(1, 0).as_position(), self.board.bottom);
        self.board.draw(geometry, theme, frame.buffer_mut());
        if let Some(white_share) = self.white_share {
            evaluation_bar::draw(white_share, geometry, theme, frame.buffer_mut());
        }
        let free_rows = message_rows + u16::from(self.prompt.is_none());
        draw_messages(&self.messages, frame, rows(1 + middle_rows, free_rows), theme);
        if let Some((prompt, typed)) = self.prompt {
            draw_prompt(prompt, typed, frame, rows(page.height - 2, 1), theme);
        }
        let footer = widgets::key_hints(&self.keys, theme.accent, page.width);
        frame.render_widget(footer, rows(page.height - 1, 1));

        let panel = Rect::new(page.right() - panel_width, page.y + 1, panel_width, middle_rows - 1);
        (Hotspots::of_board(geometry), panel)
    }
}
