//! The layout that every screen shares: a header, a body, and a footer of keys.

use ratatui::Frame;
use ratatui::layout::{Rect, Size};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use terminal_session::text;
use terminal_session::widgets::{Dialog, centered, fits};

use super::field;
use super::theme::Theme;

/// Dialogs are at most this wide.
const NARROWEST: u16 = 40;
const HEADER_AND_FOOTER: u16 = 2;

/// The smallest window that shows a body of that size.
pub(super) fn window_for(body: Size) -> Size {
    Size::new(body.width.max(NARROWEST), body.height + HEADER_AND_FOOTER)
}

/// The largest board that `window` can show.
pub(super) fn board_to_fill(window: Size) -> snake_core::Size {
    field::board_within(Size::new(window.width, window.height.saturating_sub(HEADER_AND_FOOTER)))
}

/// A line of news, shown over the body's bottom border so that it hides nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Notice {
    Remark(String),
    Warning(String),
}

/// Where the parts of a screen go, in a window that is large enough.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Page {
    pub(super) theme: Theme,
    pub(super) body: Rect,
    window: Rect,
}

impl Page {
    pub(super) fn new(window: Rect, body: Size, theme: Theme) -> Self {
        Self { theme, body: centered(window, body), window }
    }

    pub(super) fn footer(&self) -> Rect {
        Rect { y: self.body.bottom(), height: 1, ..self.window }
    }

    /// Draws the title on the left and the labelled figures on the right. In a narrow window the
    /// title goes first, and then the figures from the last.
    pub(super) fn header(&self, frame: &mut Frame, title: &str, figures: &[(&str, String)]) {
        let room = usize::from(self.window.width);
        let mut right = Line::default();
        for (label, value) in figures {
            let label = Span::styled(format!("  {label} "), self.theme.muted());
            if right.width() + label.width() + value.len() <= room {
                right.extend([label, value.as_str().bold()]);
            }
        }
        let branded = Line::from_iter([Span::styled("Snake  ", self.theme.accent()), title.into()]);
        let left =
            [branded, title.into()].into_iter().find(|left| left.width() + right.width() <= room);
        let left = left.unwrap_or_default();

        let width = (self.body.width - 2).max((left.width() + right.width()) as u16);
        let row = Rect { y: self.body.y - 1, ..centered(self.window, Size::new(width, 1)) };
        frame.render_widget(left, row);
        frame.render_widget(right.right_aligned(), row);
    }

    pub(super) fn notice(&self, frame: &mut Frame, notice: &Notice) {
        let (message, style) = match notice {
            Notice::Remark(message) => (message, self.theme.accent()),
            Notice::Warning(message) => (message, self.theme.alarm()),
        };
        let room = usize::from(self.window.width) - 2;
        let message =
            text::truncate(&cli_support::text::printable(message), room, self.theme.charset)
                .into_owned();
        let line = Line::from(Span::styled(format!(" {message} "), style)).centered();
        frame.render_widget(line, Rect { y: self.body.bottom() - 1, ..self.footer() });
    }

    /// Draws `dialog` in the middle, or beside `in_view` if it would cover that. Returns where the
    /// dialog's text went.
    pub(super) fn dialog(&self, frame: &mut Frame, dialog: Dialog<'_>, in_view: Rect) -> Rect {
        let (body, size) = (self.body, dialog.size());
        let stage = Rect { y: body.y, height: body.height, ..self.window };
        let sides = [
            Rect { height: in_view.y.saturating_sub(body.y), ..stage },
            Rect { y: in_view.bottom(), ..stage }.intersection(stage),
            Rect { width: in_view.x, ..stage },
            Rect { x: in_view.right(), ..stage }.intersection(stage),
        ];
        let clear = [stage]
            .into_iter()
            .chain(sides)
            .find(|&area| fits(size, area.as_size()) && !centered(area, size).intersects(in_view));
        dialog.render(frame, clear.unwrap_or(stage))
    }
}
