//! The layout that every screen shares: a header, a body with a border, and a footer of keys.
//!
//! A line of news has a row under the body, and never covers it: a board's border is a wall. In a
//! window with too few rows the news joins the header. After that the header moves into the top
//! border, and then the footer into the bottom one, so a body needs no more rows than its own. A thin
//! line would seem to have gaps there, so a border that is a wall is then drawn as a solid band, and
//! the text takes the band's colours.

use cli_support::text::printable;
use ratatui::Frame;
use ratatui::layout::{Margin, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Clear;
use tui_kit::widgets::{Popup, centered, fits};
use tui_kit::{Footer, Hotspots, text};

use super::figures::Figure;
use super::theme::Theme;
use super::wall;

/// The smallest window: popups and lists fit it, and so does the smallest board.
const SMALLEST: Size = Size::new(40, 10);
/// What lies between a title and a notice.
const GAP: &str = "  ";
const HEADER_AND_FOOTER: u16 = 2;
/// A title is cut short for the sake of the figures, but not to less than this.
const SHORTEST_TITLE: usize = 10;
/// A notice up to this long tells how play stands, so it displaces the title before the figures. A
/// longer one is advice or news, and displaces the figures first.
const BRIEF_NOTICE: usize = 32;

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

/// A line of news.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Notice {
    Remark(String),
    Warning(String),
}

/// The parts of a header, from left to right. Any may be empty.
#[derive(Default)]
struct Header {
    title: Line<'static>,
    notice: Line<'static>,
    right: Line<'static>,
}

/// Where the parts of a screen go, in a window that is large enough.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub(crate) theme: Theme,
    pub(crate) body: Rect,
    window: Rect,
    notice: Option<Notice>,
    has_outer_wall: bool,
}

impl Layout {
    pub(crate) fn new(window: Rect, body: Size, theme: Theme, notice: Option<Notice>) -> Self {
        Self { theme, body: centered(window, body), window, notice, has_outer_wall: false }
    }

    /// Says whether the body's border is a wall.
    pub(crate) fn with_outer_wall(self, has_outer_wall: bool) -> Self {
        Self { has_outer_wall, ..self }
    }

    /// The style of the body's border, if that is a wall which has to carry text.
    pub(crate) fn solid_wall(&self) -> Option<Style> {
        (self.has_outer_wall && self.is_header_in_border()).then(|| wall::solid(self.theme))
    }

    /// Draws the title on the left, the figures on the right, and any notice. In a narrow window the
    /// program's name goes first, then the title, and then the figures from the last.
    pub(crate) fn header(&self, frame: &mut Frame, title: &str, figures: &[Figure]) {
        self.marked_header(frame, title, "", figures);
    }

    /// Draws a [header](Self::header) with `mark` after its title. The mark qualifies the figures
    /// too, so it stays when the title goes.
    pub(crate) fn marked_header(
        &self,
        frame: &mut Frame,
        title: &str,
        mark: &str,
        figures: &[Figure],
    ) {
        let mark_room = if mark.is_empty() { 0 } else { text::width(mark) + GAP.len() };
        let room = self.header_room().saturating_sub(mark_room);
        let header = match self.notice_line(self.header_room()) {
            Some(notice) if !self.has_notice_row() => {
                self.sharing_with(notice, title, figures, room)
            }
            _ => {
                self.notice(frame);
                let figures = self.figures_line(figures, room);
                let title = self.title_line(title, room.saturating_sub(figures.width() + 1));
                Header { title, right: figures, ..Header::default() }
            }
        };

        let mut left = header.title;
        if header.notice.width() <= room {
            append(&mut left, " ", mark.to_owned().into());
        }
        append(&mut left, GAP, header.notice);
        self.draw_header_row(frame, left, header.right);
    }

    /// Draws the notice alone, for a page that has no header.
    pub(crate) fn notice(&self, frame: &mut Frame) {
        let Some(notice) = self.notice_line(self.window.width.into()) else { return };
        let y = if self.has_notice_row() { self.body.bottom() } else { self.header_y() };
        let place = centered(self.window, Size::new(notice.width() as u16, 1));
        overwrite(frame, Rect { y, ..place }, notice);
    }

    pub(crate) fn footer<T>(&self, frame: &mut Frame, footer: Footer, hotspots: &mut Hotspots<T>) {
        let y = self.body.bottom() + u16::from(self.has_notice_row());
        let mut row = Rect { y, height: 1, ..self.window };
        if self.is_footer_in_border() {
            let width = footer.width(self.window.width - 6);
            row = Rect { y: row.y - 1, ..centered(self.window, Size::new(width, 1)) };
            if width > 0 {
                frame.render_widget(Clear, row.outer(Margin::new(1, 0)));
            }
        }
        footer.centered().draw(frame, row, hotspots);
        if self.is_footer_in_border() {
            self.restore_wall(frame, row.y);
        }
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

    fn figures_line(&self, figures: &[Figure], room: usize) -> Line<'static> {
        let mut line = Line::default();
        for (label, value) in figures {
            let gap = if line.spans.is_empty() { " " } else { "  " };
            let label = Span::styled(format!("{gap}{label} "), self.theme.muted());
            if line.width() + label.width() + value.width() > room {
                break;
            }
            line.push_span(label);
            line.extend(value.spans.iter().cloned());
        }
        line
    }

    fn title_line(&self, title: &str, room: usize) -> Line<'static> {
        let program = Span::styled("Snake  ", self.theme.accent());
        if program.width() + text::width(title) <= room {
            return Line::from_iter([program, title.to_owned().into()]);
        }
        if room < SHORTEST_TITLE.min(text::width(title)) {
            return Line::default();
        }
        text::truncate(title, room, self.theme.charset).into_owned().into()
    }

    fn notice_line(&self, room: usize) -> Option<Line<'static>> {
        let (message, style) = match self.notice.as_ref()? {
            Notice::Remark(message) => (message, self.theme.news()),
            Notice::Warning(message) => (message, self.theme.alarm()),
        };
        let message = text::truncate(&printable(message), room, self.theme.charset).into_owned();
        Some(Span::styled(message, style).into())
    }

    /// A header of `room` columns that holds `notice`, and whatever else still fits whole.
    fn sharing_with(
        &self,
        notice: Line<'static>,
        title: &str,
        figures: &[Figure],
        room: usize,
    ) -> Header {
        let all_figures = self.figures_line(figures, room);
        let room = room.saturating_sub(notice.width() + GAP.len());
        let title_width = text::width(title);
        if title_width + all_figures.width() < room {
            let title = self.title_line(title, room - all_figures.width() - 1);
            Header { title, notice, right: all_figures }
        } else if notice.width() <= BRIEF_NOTICE {
            Header { notice, right: self.figures_line(figures, room), ..Header::default() }
        } else if title_width <= room {
            let mut right = notice;
            right.spans.insert(0, " ".into());
            Header { title: self.title_line(title, room), right, ..Header::default() }
        } else if all_figures.width() <= room {
            Header { notice, right: all_figures, ..Header::default() }
        } else {
            Header { notice, ..Header::default() }
        }
    }

    fn draw_header_row(&self, frame: &mut Frame, mut left: Line<'_>, mut right: Line<'_>) {
        let mut inset = 2;
        if self.is_header_in_border() {
            inset += 2;
            left.spans.insert(0, " ".into());
            left.push_span(" ");
            right.push_span(" ");
        }
        let needed = (left.width() + right.width() + 1) as u16;
        let width = self.body.width.saturating_sub(inset).max(needed);
        let row = Rect { y: self.header_y(), ..centered(self.window, Size::new(width, 1)) };
        let right_width = (right.width() as u16).min(row.width);
        overwrite(frame, Rect { width: left.width() as u16, ..row }, left);
        overwrite(frame, Rect { x: row.right() - right_width, width: right_width, ..row }, right);
        self.restore_wall(frame, row.y);
    }

    /// Gives the row `y` of a solid wall its colours back, and so the text on it too.
    fn restore_wall(&self, frame: &mut Frame, y: u16) {
        if let Some(style) = self.solid_wall() {
            frame.buffer_mut().set_style(Rect { y, height: 1, ..self.body }, style);
        }
    }

    /// In the border, the corners and a space beside each text take some.
    fn header_room(&self) -> usize {
        usize::from(self.window.width) - if self.is_header_in_border() { 6 } else { 0 }
    }

    fn header_y(&self) -> u16 {
        self.body.y.saturating_sub(1).max(self.window.y)
    }

    fn has_notice_row(&self) -> bool {
        self.body.bottom() + 2 <= self.window.bottom()
    }

    fn is_header_in_border(&self) -> bool {
        self.body.y == self.window.y
    }

    fn is_footer_in_border(&self) -> bool {
        self.body.bottom() == self.window.bottom()
    }
}

/// Adds `more` to `line`, with `gap` between them unless one is empty.
fn append(line: &mut Line<'static>, gap: &'static str, more: Line<'static>) {
    if line.width() > 0 && more.width() > 0 {
        line.push_span(gap);
    }
    line.extend(more.spans);
}

/// Unlike plain drawing, this keeps nothing of the style that was there.
fn overwrite(frame: &mut Frame, area: Rect, line: Line<'_>) {
    let area = area.intersection(frame.area());
    frame.render_widget(Clear, area);
    frame.render_widget(line, area);
}
