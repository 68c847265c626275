//! A one-line text field.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;
use unicode_segmentation::UnicodeSegmentation;

use cli_support::text::is_printable;

use crate::text::width;

/// A line being typed. It never holds a control code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextInput {
    text: String,
    /// A byte offset into `text`.
    cursor: usize,
    max_chars: usize,
}

impl TextInput {
    /// An empty field that takes up to `max_chars` characters.
    pub fn new(max_chars: usize) -> Self {
        Self { text: String::new(), cursor: 0, max_chars }
    }

    /// What has been typed.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Empties the field and returns what it held.
    pub fn take(&mut self) -> String {
        self.cursor = 0;
        std::mem::take(&mut self.text)
    }

    /// Inserts as much of `text` at the cursor as fits, with spaces for its tabs and line breaks.
    pub fn insert(&mut self, text: &str) {
        let accepted: String = text
            .chars()
            .map(|character| if character.is_whitespace() { ' ' } else { character })
            .filter(|&character| is_printable(character))
            .take(self.max_chars - self.text.chars().count())
            .collect();
        self.text.insert_str(self.cursor, &accepted);
        self.cursor += accepted.len();
    }

    /// Applies `key`, and says whether it is one that edits: a character, Backspace, Delete, Left,
    /// Right, Home, End, or Ctrl with A, E, H, K, U or W as in a shell.
    pub fn handle_key(&mut self, key: KeyEvent) -> bool {
        let (before, after) = self.text.split_at(self.cursor);
        let previous = self.cursor - before.graphemes(true).next_back().map_or(0, str::len);
        let next = self.cursor + after.graphemes(true).next().map_or(0, str::len);
        // Windows reports AltGr as Ctrl and Alt together, and that types a character.
        let control = key.modifiers == KeyModifiers::CONTROL;
        match (control, key.code) {
            (_, KeyCode::Left) => self.cursor = previous,
            (_, KeyCode::Right) => self.cursor = next,
            (_, KeyCode::Home) | (true, KeyCode::Char('a')) => self.cursor = 0,
            (_, KeyCode::End) | (true, KeyCode::Char('e')) => self.cursor = self.text.len(),
            (_, KeyCode::Backspace) | (true, KeyCode::Char('h')) => {
                self.delete(previous, self.cursor);
            }
            (_, KeyCode::Delete) => self.delete(self.cursor, next),
            (true, KeyCode::Char('k')) => self.delete(self.cursor, self.text.len()),
            (true, KeyCode::Char('u')) => self.delete(0, self.cursor),
            (true, KeyCode::Char('w')) => {
                let word_start = before.trim_end().rfind(' ').map_or(0, |space| space + 1);
                self.delete(word_start, self.cursor);
            }
            (false, KeyCode::Char(character)) => self.insert(character.encode_utf8(&mut [0; 4])),
            _ => return false,
        }
        true
    }

    /// Draws the field in the first row of `area`, scrolled so that the cursor shows.
    pub fn render(&self, frame: &mut Frame, area: Rect, style: Style) {
        let area = area.intersection(frame.area());
        if area.is_empty() {
            return;
        }
        let mut start = self.cursor;
        let mut column = 0;
        for grapheme in self.text[..self.cursor].graphemes(true).rev() {
            if column + width(grapheme) >= usize::from(area.width) {
                break;
            }
            column += width(grapheme);
            start -= grapheme.len();
        }
        let row = Rect { height: 1, ..area };
        frame.buffer_mut().set_style(row, style);
        frame.render_widget(Span::raw(&self.text[start..]), row);
        frame.set_cursor_position((area.x + column as u16, area.y));
    }

    fn delete(&mut self, start: usize, end: usize) {
        self.text.replace_range(start..end, "");
        self.cursor = start;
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
