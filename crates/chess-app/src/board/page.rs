//! The page around a board: a heading above, a panel beside it, and words below.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect, Size};
use ratatui::text::Span;
use tui_kit::Footer;
use tui_kit::text::width;
use tui_kit::widgets::{self, TextBox};

use super::drawing::{Board, Geometry, Scale, evaluation_bar};
use super::messages::{Message, Messages};
use crate::target::Hotspots;
use crate::theme::Theme;

/// Between the board and the panel. The evaluation bar stands in the middle of it.
const GAP: u16 = 3;
const NARROWEST_PANEL: u16 = 31;
/// The most columns that a panel takes, unless its page says otherwise.
pub(crate) const USUAL_PANEL: u16 = 40;
/// Beside a small board, the panel takes up to this many rows.
const PANEL_ROWS: u16 = 18;
const MESSAGE_ROWS: u16 = 3;
const MOST_MESSAGE_ROWS: u16 = 4;
/// The heading, the typing line and the footer.
const FIXED_ROWS: u16 = 3;

/// Everything on the page but the panel.
#[derive(Debug)]
pub(crate) struct BoardPage<'a> {
    /// One row above the board.
    pub heading: Option<Message>,
    /// The pieces and marks.
    pub board: Board,
    /// White's part of the evaluation bar, if there is to be one.
    pub white_share: Option<f64>,
    /// Most important first, since a small window has no room for all.
    pub messages: Vec<Message>,
    /// A label, which may be empty, and what has been typed after it.
    pub prompt: Option<(&'a str, &'a TextBox)>,
    /// The keys.
    pub footer: Footer,
    /// The most columns that the panel can use.
    pub widest_panel: u16,
}

/// Where the parts of a drawn page are.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PageAreas {
    /// The top row.
    pub heading: Rect,
    /// The squares.
    pub board: Rect,
    /// The room beside the board, which is left for the screen to fill.
    pub panel: Rect,
}

impl BoardPage<'_> {
    /// Draws the page as large as it fits.
    pub(crate) fn draw(
        &self,
        frame: &mut Frame,
        theme: &Theme,
        hotspots: &mut Hotspots,
    ) -> PageAreas {
        let window = frame.area();
        let room = Size::new(
            window.width - GAP - NARROWEST_PANEL,
            window.height - FIXED_ROWS - MESSAGE_ROWS,
        );
        let scale = Scale::largest(room, theme);
        let board = scale.size();
        let middle_rows = board.height.max(room.height.min(PANEL_ROWS));
        let message_rows = (window.height - FIXED_ROWS - middle_rows).min(MOST_MESSAGE_ROWS);
        let panel_width = (window.width - board.width - GAP).saturating_sub(2);
        let panel_width = panel_width.min(self.widest_panel).max(NARROWEST_PANEL);
        let size =
            Size::new(board.width + GAP + panel_width, FIXED_ROWS + middle_rows + message_rows);
        let [heading, middle, messages, prompt, footer] =
            Layout::vertical([1, middle_rows, message_rows, 1, 1].map(Constraint::Length))
                .areas(widgets::centered(window, size));

        frame.render_widget(Messages(self.heading.as_slice(), theme), heading);
        let geometry = Geometry::new(scale, middle.as_position(), self.board.bottom);
        self.board.draw(geometry, theme, frame.buffer_mut());
        hotspots.add_with(geometry.area, move |cell| geometry.target(cell));
        if let Some(white_share) = self.white_share {
            evaluation_bar::draw(white_share, geometry, theme, frame.buffer_mut());
        }
        let free_rows = if self.prompt.is_some() { messages } else { messages.union(prompt) };
        frame.render_widget(Messages(&self.messages, theme), free_rows);
        if let Some((label, typed)) = self.prompt {
            draw_prompt(label, typed, frame, prompt, theme);
        }
        self.footer.draw(frame, footer, hotspots);

        let panel = Rect::new(middle.right() - panel_width, middle.y, panel_width, middle_rows - 1);
        PageAreas { heading, board: geometry.area, panel }
    }
}

fn draw_prompt(label: &str, typed: &TextBox, frame: &mut Frame, row: Rect, theme: &Theme) {
    let prompt = format!("{label} {} ", theme.charset.pick("›", ">"));
    let prompt = prompt.trim_start();
    let [start, rest] =
        Layout::horizontal([Constraint::Length(width(prompt) as u16), Constraint::Fill(1)])
            .areas(row);
    frame.render_widget(Span::styled(prompt, theme.accent), start);
    typed.draw(frame, rest, theme.styles());
}
