//! The layout that every screen shares: a header, a body with a border, and a footer of keys.
//!
//! In a window with too few rows the header moves into the body's top border, and then the footer
//! into its bottom border, so a body needs no more rows than its own.

use cli_support::text::printable;
use ratatui::Frame;
use ratatui::layout::{Margin, Rect, Size};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Borders, Clear};
use tui_kit::widgets::{Popup, centered, fits};
use tui_kit::{Footer, Hotspots, text};

use super::figures::Figure;
use super::theme::Theme;

/// The smallest window: popups and lists fit it, and so does the smallest board.
const SMALLEST: Size = Size::new(40, 10);
const HEADER_AND_FOOTER: u16 = 2;
/// A title is cut short for the sake of the figures, but not to less than this.
const SHORTEST_TITLE: usize = 10;

/// The smallest window that shows a body of that size.
pub(crate) fn window_for(body: Size) -> Size {
    Size::new(body.width.max(SMALLEST.width), body.height.max(SMALLEST.height))
}

/// What is left of `window` when the header and the footer have rows of their own.
pub(crate) fn room_in(window: Size) -> Size {
    Size::new(window.width, window.height.saturating_sub(HEADER_AND_FOOTER))
}

/// The size of a body that would like to be `preferred`, and can scroll or be cut.
pub(crate) fn flexible(preferred: Size, window: Size) -> Size {
    let room = room_in(window_for(window));
    Size::new(preferred.width.min(room.width), preferred.height.min(room.height))
}

/// A line of news, shown over the body's border so that it hides nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Notice {
    Remark(String),
    Warning(String),
}

/// Where the parts of a screen go, in a window that is large enough.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub(crate) theme: Theme,
    pub(crate) body: Rect,
    window: Rect,
}

impl Layout {
    pub(crate) fn new(window: Rect, body: Size, theme: Theme) -> Self {
        Self { theme, body: centered(window, body), window }
    }

    /// Draws the title on the left and the figures on the right. In a narrow window the program's
    /// name goes first, then the title, and then the figures from the last.
    pub(crate) fn header(&self, frame: &mut Frame, title: &str, figures: &[Figure]) {
        let is_in_border = self.body.y == self.window.y;
        let margin = if is_in_border { " " } else { "" };
        let room = usize::from(self.window.width) - 6 * margin.len();
        let mut right = Line::default();
        for (label, value) in figures {
            let gap = if right.spans.is_empty() { " " } else { "  " };
            let label = Span::styled(format!("{gap}{label} "), self.theme.muted());
            if right.width() + label.width() + value.width() <= room {
                right.extend([label, value.clone()]);
            }
        }
        let room = room.saturating_sub(right.width() + 1);
        let mut left =
            Line::from_iter([Span::styled("Snake  ", self.theme.accent()), title.into()]);
        if left.width() > room {
            let room = if room < SHORTEST_TITLE.min(text::width(title)) { 0 } else { room };
            left = text::truncate(title, room, self.theme.charset).into();
        }
        left.spans.insert(0, margin.into());
        left.push_span(margin);
        right.push_span(margin);

        let inset = 2 + 2 * margin.len() as u16;
        let width =
            self.body.width.saturating_sub(inset).max((left.width() + right.width() + 1) as u16);
        let y = self.body.y.saturating_sub(1).max(self.window.y);
        let row = Rect { y, ..centered(self.window, Size::new(width, 1)) };
        let right_width = (right.width() as u16).min(row.width);
        overwrite(frame, Rect { width: left.width() as u16, ..row }, left);
        overwrite(frame, Rect { x: row.right() - right_width, width: right_width, ..row }, right);
    }

    pub(crate) fn footer<T>(&self, frame: &mut Frame, footer: Footer, hotspots: &mut Hotspots<T>) {
        let mut row = Rect { y: self.body.bottom(), height: 1, ..self.window };
        if self.is_footer_in_border() {
            let width = footer.width(self.window.width - 6);
            row = Rect { y: row.y - 1, ..centered(self.window, Size::new(width, 1)) };
            if width > 0 {
                frame.render_widget(Clear, row.outer(Margin::new(1, 0)));
            }
        }
        footer.centered().draw(frame, row, hotspots);
    }

    /// It goes in the bottom border, or in the place of the header if the footer has taken that.
    pub(crate) fn notice(&self, frame: &mut Frame, notice: &Notice) {
        let (message, style) = match notice {
            Notice::Remark(message) => (message, self.theme.accent()),
            Notice::Warning(message) => (message, self.theme.alarm()),
        };
        let room = usize::from(self.window.width) - 2;
        let message = text::truncate(&printable(message), room, self.theme.charset).into_owned();
        let mut y = self.body.bottom() - 1;
        if self.is_footer_in_border() {
            y = self.body.y;
            frame.render_widget(Clear, Rect { y, height: 1, ..self.window });
            let border = self.theme.charset.block().border_style(self.theme.muted());
            frame.render_widget(border.borders(!Borders::BOTTOM), Rect { height: 1, ..self.body });
        }
        let line = Line::from_iter([" ".into(), Span::styled(message, style), " ".into()]);
        let place = centered(self.window, Size::new(line.width() as u16, 1));
        overwrite(frame, Rect { y, ..place }, line);
    }

    /// Draws `popup` in the middle of its [`stage`](Self::stage).
    pub(crate) fn popup(&self, frame: &mut Frame, popup: &mut Popup, in_view: Rect) {
        let styles = self.theme.styles();
        let size = popup.size(self.window.as_size(), styles);
        popup.draw(frame, self.stage(size, in_view), styles);
    }

    /// The area in the middle of which a box of `size` should go: beside `in_view` if it would cover
    /// that, and if it can inside the body's border.
    pub(crate) fn stage(&self, size: Size, in_view: Rect) -> Rect {
        let inside = self.body.inner(Margin::new(1, 1));
        let stage = if fits(size, inside.as_size()) { inside } else { self.window };
        let sides = [
            Rect { height: in_view.y.saturating_sub(stage.y), ..stage },
            Rect { y: in_view.bottom(), ..stage },
            Rect { width: in_view.x.saturating_sub(stage.x), ..stage },
            Rect { x: in_view.right(), ..stage },
        ];
        let suits =
            |&area: &Rect| fits(size, area.as_size()) && !centered(area, size).intersects(in_view);
        let sides = sides.map(|side| side.intersection(stage));
        [stage].into_iter().chain(sides).find(suits).unwrap_or(stage)
    }

    fn is_footer_in_border(&self) -> bool {
        self.body.bottom() == self.window.bottom()
    }
}

/// Unlike plain drawing, this keeps nothing of the style that was there.
fn overwrite(frame: &mut Frame, area: Rect, line: Line<'_>) {
    let area = area.intersection(frame.area());
    frame.render_widget(Clear, area);
    frame.render_widget(line, area);
}
