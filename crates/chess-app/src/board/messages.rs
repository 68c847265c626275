//! The paragraphs under a board.

use cli_support::text::printable;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Text};
use ratatui::widgets::{Paragraph, Widget};
use tui_kit::text::{truncate, wrap};

use crate::theme::Theme;
use crate::words::excerpt;

/// How a message is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
    /// An aside.
    Quiet,
    /// The usual.
    Plain,
    /// What to read first.
    Important,
    /// A refusal or a failure.
    Warning,
}

/// A paragraph for the user. Its text is untrusted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Message(pub Tone, pub String);

/// As much of some messages as fits, with an ellipsis where one is cut short.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Messages<'a>(pub &'a [Message], pub &'a Theme);

impl Widget for Messages<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let Self(messages, theme) = self;
        let columns = usize::from(area.width);
        let rows = usize::from(area.height);
        let mut lines = Vec::new();
        for Message(tone, text) in messages {
            let style = match tone {
                Tone::Quiet => theme.quiet,
                Tone::Plain => Style::new(),
                Tone::Important => Style::new().bold(),
                Tone::Warning => theme.warning,
            };
            let text = printable(excerpt::of_text(text));
            let wrapped = wrap(&text, columns).into_iter().take(rows + 1);
            lines.extend(wrapped.map(|line| (String::from(line), style)));
            if lines.len() >= rows {
                break;
            }
        }
        if lines.len() > rows && rows > 0 {
            let overlong = [&lines[rows - 1].0, " ", &lines[rows].0, &" ".repeat(columns)].concat();
            lines[rows - 1].0 = truncate(&overlong, columns, theme.charset).into_owned();
        }
        let text: Text = lines.into_iter().map(|(text, style)| Line::styled(text, style)).collect();
        Paragraph::new(text).render(area, buffer);
    }
}
