//! A one-line text field.

use cli_support::text::is_printable;
use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;
use tui_input::backend::crossterm::to_input_request;
use tui_input::{Input, InputRequest};

use crate::text::prefix;

/// A line being typed. It never holds a control code.
#[derive(Clone, Debug)]
pub struct TextInput {
    line: Input,
    max_chars: usize,
}

impl TextInput {
    /// An empty field that takes up to `max_chars` characters.
    pub fn new(max_chars: usize) -> Self {
        Self { line: Input::default(), max_chars }
    }

    /// What has been typed.
    pub fn text(&self) -> &str {
        self.line.value()
    }

    /// Empties the field and returns what it held.
    pub fn take(&mut self) -> String {
        self.line.value_and_reset()
    }

    /// Inserts as much of `text` at the cursor as fits, with spaces for its tabs and line breaks.
    pub fn insert(&mut self, text: &str) {
        let accepted = text
            .chars()
            .map(|character| if character.is_whitespace() { ' ' } else { character })
            .filter(|&character| is_printable(character))
            .take(self.max_chars - self.text().chars().count());
        // One character at a time, a long paste would take quadratic time.
        let (old, cursor) = (self.text().chars(), self.line.cursor());
        let before: String = old.clone().take(cursor).chain(accepted).collect();
        let new_cursor = before.chars().count();
        self.line =
            Input::new(before.chars().chain(old.skip(cursor)).collect()).with_cursor(new_cursor);
    }

    /// Applies `key`, and says whether it is one that edits: a character, Backspace, Delete, Left,
    /// Right, Home, End, or one of a shell's Ctrl keys.
    pub fn handle_key(&mut self, key: KeyEvent) -> bool {
        let request = match (key.modifiers, key.code) {
            (KeyModifiers::CONTROL, KeyCode::Char('u')) => Some(InputRequest::DeleteFromStart),
            (KeyModifiers::CONTROL, _) => to_input_request(&Event::Key(key)),
            // Shift or Alt with a key that has no such use is the key alone.
            _ => to_input_request(&Event::Key(key))
                .or_else(|| to_input_request(&Event::Key(key.code.into()))),
        };
        match request {
            Some(InputRequest::InsertChar(typed)) => self.insert(typed.encode_utf8(&mut [0; 4])),
            // Putting back what was cut would get round the limit.
            Some(InputRequest::Yank) | None => return false,
            Some(request) => drop(self.line.handle(request)),
        }
        true
    }

    /// Draws the field in the first row of `area`, scrolled so that the cursor shows.
    pub fn render(&self, frame: &mut Frame, area: Rect, style: Style) {
        let row = Rect { height: area.height.min(1), ..area }.intersection(frame.area());
        if row.is_empty() {
            return;
        }
        let scroll = self.line.visual_scroll(usize::from(row.width) - 1);
        let hidden = prefix(self.text(), scroll).len();
        frame.render_widget(Line::styled(&self.text()[hidden..], style), row);
        let column = self.line.visual_cursor().saturating_sub(scroll);
        frame.set_cursor_position((row.x + column as u16, row.y));
    }
}

#[cfg(test)]
mod tests {
    use ratatui::Terminal;
    use ratatui::backend::TestBackend;

    use super::*;

    #[test]
    fn editing_keeps_characters_whole() {
        let mut input = TextInput::new(20);
        input.insert("Zoe\u{308} Ash");
        input.handle_key(KeyEvent::new(KeyCode::Char('w'), KeyModifiers::CONTROL));
        for code in [KeyCode::Left, KeyCode::Backspace, KeyCode::Char('ë'), KeyCode::Delete] {
            assert!(input.handle_key(code.into()));
        }
        assert!(!input.handle_key(KeyCode::Enter.into()));
        assert_eq!(input.take(), "Zoë");
    }

    #[test]
    fn a_paste_is_cleaned_and_cut_at_the_limit() {
        let mut input = TextInput::new(5);
        input.insert("a\u{1b}b\ncdefg");
        assert_eq!(input.text(), "ab cd");
    }

    #[test]
    fn a_long_line_scrolls_to_the_cursor() {
        let mut input = TextInput::new(20);
        input.insert("abcdefgh");
        let mut terminal = Terminal::new(TestBackend::new(4, 1)).unwrap();
        terminal.draw(|frame| input.render(frame, frame.area(), Style::new())).unwrap();
        terminal.backend().assert_buffer_lines(["fgh "]);
        terminal.backend_mut().assert_cursor_position((3, 0));
    }
}
