//! A question over a screen, with a few answers to pick from.

use cli_support::text::printable;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;
use tui_kit::KeyCode;
use tui_kit::widgets::Dialog;

use super::event::{Hotspots, Input, Target};
use crate::theme::Theme;

/// Answers that the arrows and Enter, or a click, choose among. The first is highlighted at first.
#[derive(Clone, Debug)]
pub struct Choice {
    title: &'static str,
    options: Vec<String>,
    selected: usize,
}

/// How a [`Choice`] was closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// An index into the options.
    Chosen(usize),
    /// By any other key, or a click elsewhere.
    Dismissed,
}

impl Choice {
    /// There must be an option. Their text may be anyone's.
    pub fn new(title: &'static str, options: impl IntoIterator<Item: AsRef<str>>) -> Self {
        let options = options.into_iter().map(|option| printable(option.as_ref()).into_owned());
        Self { title, options: options.collect(), selected: 0 }
    }

    /// Returns the answer once there is one.
    pub fn update(&mut self, input: &Input) -> Option<Answer> {
        let count = self.options.len();
        match input {
            Input::Key(key) => match key.code {
                KeyCode::Enter => return Some(Answer::Chosen(self.selected)),
                KeyCode::Down | KeyCode::Right | KeyCode::Tab => self.selected += 1,
                KeyCode::Up | KeyCode::Left | KeyCode::BackTab => self.selected += count - 1,
                _ => return Some(Answer::Dismissed),
            },
            Input::Press(Target::Item(index)) if *index < count => {
                return Some(Answer::Chosen(*index));
            }
            Input::Press(_) | Input::Paste(_) => return Some(Answer::Dismissed),
            _ => {}
        }
        self.selected %= count;
        None
    }

    /// An index into the options.
    pub fn selected(&self) -> usize {
        self.selected
    }

    /// Draws the question in the middle of the window.
    pub fn draw(&self, frame: &mut Frame, theme: &Theme, hotspots: &mut Hotspots) {
        let rows = self.options.iter().enumerate().map(|(index, option)| {
            let style = if index == self.selected { theme.accent.reversed() } else { Style::new() };
            Line::styled(format!(" {option} "), style)
        });
        self.draw_rows(rows.collect(), frame, frame.area(), theme, hotspots);
    }

    /// Draws `rows` for the options, in the middle of `area`. They become the only items, so that a
    /// click cannot be taken for one on what they cover.
    pub(super) fn draw_rows(
        &self,
        rows: Vec<Line>,
        frame: &mut Frame,
        area: Rect,
        theme: &Theme,
        hotspots: &mut Hotspots,
    ) {
        let dialog = Dialog::new(self.title, rows, theme.charset);
        let body = dialog.border_style(theme.accent).render(frame, area);
        hotspots.clear_items();
        body.rows().enumerate().for_each(|(index, row)| hotspots.add_item(row, index));
    }
}
