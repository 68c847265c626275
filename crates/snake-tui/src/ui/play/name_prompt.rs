//! Asking who set a score.

use std::ops::ControlFlow;

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use terminal_session::{KeyCode, TextInput, text};

use crate::scorekeeper::MAX_NAME_CHARS;
use crate::ui::shell::Input;
use crate::ui::theme::Theme;

/// A text field whose suggestion starts out selected: typing replaces it, and Enter keeps it.
#[derive(Debug)]
pub(super) struct NamePrompt {
    field: TextInput,
    is_untouched: bool,
}

impl NamePrompt {
    pub(super) fn new(suggestion: &str) -> Self {
        let mut field = TextInput::new(MAX_NAME_CHARS);
        field.insert(suggestion);
        Self { field, is_untouched: true }
    }

    /// Breaks once the question is answered.
    pub(super) fn update(&mut self, input: Input) -> ControlFlow<()> {
        match input {
            Input::Typed(key) if key.code == KeyCode::Enter => return ControlFlow::Break(()),
            Input::Typed(key) if key.code == KeyCode::Esc => {
                self.field.take();
                return ControlFlow::Break(());
            }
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

    /// The name typed in place of the suggestion, if any.
    pub(super) fn new_name(&self) -> Option<&str> {
        Some(self.field.text().trim()).filter(|name| !name.is_empty() && !self.is_untouched)
    }

    pub(super) fn view(&self, frame: &mut Frame, area: Rect, theme: Theme) {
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
