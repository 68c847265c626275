//! The rows of words around a board: a heading, messages and the typing line.

use cli_support::text::printable;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use tui_kit::TextInput;
use tui_kit::text::{truncate, width, wrap};

use crate::theme::Theme;

/// How a message is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Quiet,
    Plain,
    Important,
    Warning,
}

/// A paragraph for the user. Its text may be anyone's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message(pub Tone, pub String);

impl Tone {
    fn style(self, theme: &Theme) -> Style {
        match self {
            Self::Quiet => theme.quiet,
            Self::Plain => Style::new(),
            Self::Important => Style::new().bold(),
            Self::Warning => theme.warning,
        }
    }
}

/// Draws one row, which is quiet unless its tone says otherwise.
pub fn draw_heading(heading: &Message, frame: &mut Frame, row: Rect, theme: &Theme) {
    let Message(tone, text) = heading;
    let text = truncate(&printable(text), row.width.into(), theme.charset).into_owned();
    let style = if *tone == Tone::Plain { theme.quiet } else { tone.style(theme) };
    frame.render_widget(Span::styled(text, style), row);
}

/// Draws as much of `messages` as fits, and an ellipsis if there is more.
pub fn draw_messages(messages: &[Message], frame: &mut Frame, area: Rect, theme: &Theme) {
    let (columns, rows) = (usize::from(area.width), usize::from(area.height));
    let mut lines = Vec::new();
    for Message(tone, text) in messages {
        let text = printable(text);
        let wrapped = wrap(&text, columns).into_iter().take(rows + 1);
        lines.extend(wrapped.map(|line| (String::from(line), tone.style(theme))));
    }
    if lines.len() > rows && rows > 0 {
        let overlong = [&lines[rows - 1].0, " ", &lines[rows].0, &" ".repeat(columns)].concat();
        lines[rows - 1].0 = truncate(&overlong, columns, theme.charset).into_owned();
    }
    for (row, (text, style)) in area.rows().zip(lines) {
        frame.render_widget(Line::styled(text, style), row);
    }
}

/// Draws `prompt`, and what has been typed after it.
pub fn draw_prompt(prompt: &str, typed: &TextInput, frame: &mut Frame, row: Rect, theme: &Theme) {
    let indent = (width(prompt) as u16 + 1).min(row.width);
    frame.render_widget(Span::styled(prompt, theme.accent), row);
    typed.render(frame, Rect { x: row.x + indent, width: row.width - indent, ..row }, Style::new());
}
