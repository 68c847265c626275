//! Changing the name on a score.

use std::ops::ControlFlow;

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use tui_kit::{KeyCode, TextInput, text};

use super::keys::{Input, KeyHint};
use super::theme::Theme;
use crate::session::MAX_NAME_CHARS;

pub(crate) const HINTS: [KeyHint; 2] = [("Enter", "rename"), ("Esc", "keep the old name")];
const LABEL: &str = "Name: ";

/// A text field whose suggestion starts out selected: typing replaces it, and Enter keeps it.
#[derive(Debug)]
pub(crate) struct NamePrompt {
    field: TextInput,
    is_untouched: bool,
}

impl NamePrompt {
    pub(crate) fn new(suggestion: &str) -> Self {
        let mut field = TextInput::new(MAX_NAME_CHARS);
        field.insert(suggestion);
        Self { field, is_untouched: true }
    }

    /// Breaks once the question is answered, with the new name if there is one.
    pub(crate) fn update(&mut self, input: Input) -> ControlFlow<Option<String>> {
        match input {
            Input::Typed(key) if key.code == KeyCode::Enter => {
                let name = self.field.text().trim();
                return ControlFlow::Break(
                    (!name.is_empty() && !self.is_untouched).then(|| name.to_owned()),
                );
            }
            Input::Typed(key) if key.code == KeyCode::Esc => return ControlFlow::Break(None),
            Input::Typed(key) => {
                if matches!(key.code, KeyCode::Char(_) | KeyCode::Backspace | KeyCode::Delete) {
                    self.drop_suggestion();
                }
                self.is_untouched &= !self.field.handle_key(key);
            }
            Input::Pasted(text) => {
                self.drop_suggestion();
                self.field.insert(&text);
            }
            _ => {}
        }
        ControlFlow::Continue(())
    }

    pub(crate) fn view(&self, frame: &mut Frame, row: Rect, theme: Theme) {
        frame.render_widget(LABEL, row);
        let area = Rect { x: row.x + LABEL.len() as u16, ..row }.intersection(row);
        self.field.render(frame, area, Style::new().bold());
        if self.is_untouched {
            let suggestion = Rect { width: text::width(self.field.text()) as u16, ..area };
            frame.buffer_mut().set_style(suggestion.intersection(area), theme.selected());
        }
    }

    fn drop_suggestion(&mut self) {
        if std::mem::take(&mut self.is_untouched) {
            self.field.take();
        }
    }
}
