//! A box of text over a screen, for help and for anything too long to go under the board.

use cli_support::text::printable;
use ratatui::Frame;
use ratatui::layout::Size;
use ratatui::text::{Line, Span};
use tui_kit::KeyCode;
use tui_kit::text::{pad, width, wrap};
use tui_kit::widgets::Dialog;

use super::event::{Context, Input};
use crate::theme::Theme;

const WIDEST_TEXT: u16 = 72;

/// Text that scrolls if it must, and closes at any other key.
#[derive(Clone, Debug)]
pub struct Popup {
    title: &'static str,
    /// A label, which may be empty, and a paragraph.
    entries: Vec<(String, String)>,
    first_line: usize,
}

impl Popup {
    /// A box of labelled paragraphs, which may be anyone's text.
    pub fn new<L: AsRef<str>, P: AsRef<str>>(
        title: &'static str,
        entries: impl IntoIterator<Item = (L, P)>,
    ) -> Self {
        let safe = |text: &str| printable(text).into_owned();
        let entries =
            entries.into_iter().map(|(label, text)| (safe(label.as_ref()), safe(text.as_ref())));
        Self { title, entries: entries.collect(), first_line: 0 }
    }

    /// Scrolls, and says whether the box is still open.
    pub fn update(&mut self, input: &Input, context: &Context) -> bool {
        let page = Self::rows(context.window) as isize;
        let distance = match input {
            Input::Key(key) => match key.code {
                KeyCode::Up => -1,
                KeyCode::Down => 1,
                KeyCode::PageUp => -page,
                KeyCode::PageDown => page,
                _ => return false,
            },
            Input::Scroll(distance) => *distance,
            Input::Press(_) | Input::Paste(_) => return false,
            _ => return true,
        };
        let lines = self.lines(context.window, &context.theme).len();
        let last = lines.saturating_sub(Self::rows(context.window));
        self.first_line = self.first_line.saturating_add_signed(distance).min(last);
        true
    }

    pub fn draw(&self, frame: &mut Frame, theme: &Theme) {
        let window = frame.area().as_size();
        let (lines, rows) = (self.lines(window, theme), Self::rows(window));
        let footer =
            if lines.len() > rows { "Up and Down scroll; Esc closes" } else { "Esc closes" };
        let first = self.first_line.min(lines.len().saturating_sub(rows));
        let widest = lines.iter().map(Line::width).max().unwrap_or_default();
        // A box that is nearly as wide as the window would leave slivers of the screen beside it.
        let room = usize::from(window.width.saturating_sub(6));
        let widest = if widest + 12 > room { room } else { widest };
        let mut body: Vec<Line> = lines.into_iter().skip(first).take(rows).collect();
        body.push(Line::styled(format!("{footer:>widest$}"), theme.quiet));
        Dialog::new(self.title, body, theme.charset).render(frame, frame.area());
    }

    /// The rows left for text by the border and the footer.
    fn rows(window: Size) -> usize {
        usize::from(window.height.saturating_sub(3))
    }

    fn lines(&self, window: Size, theme: &Theme) -> Vec<Line<'_>> {
        let columns = usize::from(window.width.saturating_sub(6).min(WIDEST_TEXT));
        let widest_label = self.entries.iter().map(|(label, _)| width(label)).max().unwrap_or(0);
        let indent = if widest_label == 0 { 0 } else { (widest_label + 2).min(columns / 2) };
        let mut lines = Vec::new();
        for (label, text) in &self.entries {
            let mut paragraph = wrap(text, columns - indent).into_iter();
            let first = paragraph.next().unwrap_or_default();
            lines.push(Line::from(vec![
                Span::styled(pad(label, indent), theme.accent),
                first.into(),
            ]));
            lines.extend(
                paragraph.map(|rest| Line::from(vec![pad("", indent).into(), rest.into()])),
            );
        }
        lines
    }
}
