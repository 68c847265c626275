//! A line of text being typed.

use cli_support::text::is_printable;
use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use tui_input::InputRequest;
use tui_input::backend::crossterm::to_input_request;

use crate::screen::Input;
use crate::styles::Styles;
use crate::text::{on_one_line, prefix};

/// With their accents and joiners, no more characters than this are expected in one column.
const MOST_CHARS_PER_COLUMN: usize = 16;

/// A line being typed. It never shows a control code, and holds none unless it is
/// [verbatim](Self::verbatim).
///
/// Text goes in whole or not at all. What would pass the limit is refused, and the box says so until
/// the next key.
///
/// ```
/// use tui_kit::Input;
/// use tui_kit::widgets::{Edit, TextBox};
///
/// let mut name = TextBox::new(8).with_text("Ada");
/// assert_eq!(name.update(&Input::<()>::Paste(" Lark".into())), Edit::Changed);
/// assert_eq!(name.update(&Input::<()>::Paste("spur".into())), Edit::Refused);
/// assert_eq!(name.text(), "Ada Lark");
/// ```
#[derive(Clone, Debug)]
pub struct TextBox {
    line: tui_input::Input,
    /// In characters.
    limit: usize,
    placeholder: &'static str,
    /// The text is selected, so that typing replaces it.
    is_suggestion: bool,
    has_refused: bool,
    is_verbatim: bool,
}

/// What an input did to a [`TextBox`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    /// The text is different.
    Changed,
    /// It was an editing key, but the text is the same. The cursor may have moved.
    Unchanged,
    /// The text would have been too long.
    Refused,
    /// It means nothing to a text box.
    Ignored,
}

impl TextBox {
    /// An empty box that takes up to `limit` characters.
    pub fn new(limit: usize) -> Self {
        Self {
            line: tui_input::Input::default(),
            limit,
            placeholder: "",
            is_suggestion: false,
            has_refused: false,
            is_verbatim: false,
        }
    }

    /// An empty box that keeps line breaks, marks of direction and the like, and shows each as a space.
    pub fn verbatim(limit: usize) -> Self {
        Self { is_verbatim: true, ..Self::new(limit) }
    }

    /// Starts with `text`, as [`set_text`](Self::set_text) puts it.
    pub fn with_text(mut self, text: &str) -> Self {
        self.set_text(text);
        self
    }

    /// Starts with `text` selected: typing replaces it, and moving the cursor keeps it.
    pub fn suggesting(self, text: &str) -> Self {
        Self { is_suggestion: true, ..self.with_text(text) }
    }

    /// Shows `placeholder` while the box is empty.
    pub fn placeholder(self, placeholder: &'static str) -> Self {
        Self { placeholder, ..self }
    }

    /// What has been typed.
    pub fn text(&self) -> &str {
        self.line.value()
    }

    /// The text as it is drawn, character for character.
    pub fn shown_text(&self) -> String {
        self.text().chars().map(shown).collect()
    }

    /// Replaces the text. The limit is on what the user adds, so it does not cut this.
    pub fn set_text(&mut self, text: &str) {
        self.line = tui_input::Input::new(self.accepted(text));
        self.is_suggestion = false;
        self.has_refused = false;
    }

    /// Empties the box and returns what it held.
    pub fn take(&mut self) -> String {
        let text = self.text().to_owned();
        self.set_text("");
        text
    }

    /// Inserts all of `text` at the cursor, or refuses it.
    pub fn insert(&mut self, text: &str) -> Edit {
        let kept = if self.is_suggestion { "" } else { self.text() };
        let (before_cursor, after_cursor) = split_after(kept, self.line.cursor());
        let mut edited = before_cursor.to_owned() + &self.accepted(text);
        let cursor = edited.chars().count();
        edited.push_str(after_cursor);

        self.has_refused = edited.chars().count() > self.limit;
        if self.has_refused {
            return Edit::Refused;
        }
        self.line = tui_input::Input::new(edited).with_cursor(cursor);
        self.is_suggestion = false;
        Edit::Changed
    }

    /// Takes a paste, or a key that edits: a character, Backspace, Delete, Left, Right, Home, End, or
    /// one of a shell's Ctrl keys.
    pub fn update<T>(&mut self, input: &Input<T>) -> Edit {
        match input {
            Input::Key(key) => self.press(*key),
            Input::Paste(text) => self.insert(text.trim_end_matches(['\r', '\n'])),
            _ => Edit::Ignored,
        }
    }

    /// The box as a widget, without the cursor.
    pub fn view(&self, styles: Styles) -> TextBoxView<'_> {
        TextBoxView { text_box: self, styles }
    }

    /// Draws the box in the first row of `area`, and puts the terminal's cursor in it.
    pub fn draw(&self, frame: &mut Frame, area: Rect, styles: Styles) {
        let area = area.intersection(frame.area());
        frame.render_widget(self.view(styles), area);
        if let Some(cursor) = self.cursor(area) {
            frame.set_cursor_position(cursor);
        }
    }

    /// Where the cursor is when the box is drawn in `area`.
    pub(super) fn cursor(&self, area: Rect) -> Option<Position> {
        if area.is_empty() {
            return None;
        }
        let line = self.shown_line(area);
        let column = line.visual_cursor().saturating_sub(scroll(&line, area));
        Some(Position::new(area.x + column as u16, area.y))
    }

    /// As much of the text around the cursor as could show in `area`. The whole may be megabytes long.
    fn shown_line(&self, area: Rect) -> tui_input::Input {
        let reach = usize::from(area.width) * MOST_CHARS_PER_COLUMN;
        let start = self.line.cursor().saturating_sub(reach);
        let near = self.text().chars().skip(start).take(2 * reach).map(shown);
        tui_input::Input::new(near.collect()).with_cursor(self.line.cursor() - start)
    }

    fn accepted(&self, text: &str) -> String {
        if self.is_verbatim { text.to_owned() } else { on_one_line(text) }
    }

    fn press(&mut self, key: KeyEvent) -> Edit {
        self.has_refused = false;
        let request = match request(key) {
            Some(InputRequest::InsertChar(typed)) => return self.insert(&typed.to_string()),
            // Putting back what was cut would get round the limit.
            Some(InputRequest::Yank) | None => return Edit::Ignored,
            Some(request) => request,
        };
        let was_suggestion = std::mem::take(&mut self.is_suggestion);
        if was_suggestion && matches!(key.code, KeyCode::Backspace | KeyCode::Delete) {
            self.set_text("");
            return Edit::Changed;
        }
        match self.line.handle(request) {
            Some(change) if change.value => Edit::Changed,
            _ => Edit::Unchanged,
        }
    }
}

/// A [`TextBox`] as it is drawn: one row, scrolled so that the cursor's place shows.
#[derive(Clone, Copy, Debug)]
pub struct TextBoxView<'a> {
    text_box: &'a TextBox,
    styles: Styles,
}

impl Widget for TextBoxView<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let Self { text_box, styles } = self;
        if text_box.text().is_empty() {
            Span::styled(text_box.placeholder, styles.quiet).render(area, buffer);
        }
        let line = text_box.shown_line(area);
        let hidden = prefix(line.value(), scroll(&line, area)).len();
        let style = if text_box.is_suggestion { styles.selected } else { Style::new() };
        Span::styled(&line.value()[hidden..], style).render(area, buffer);
        if text_box.has_refused {
            let refusal =
                Span::styled(format!(" Too long: {} at most", text_box.limit), styles.warning);
            Line::from(refusal).right_aligned().render(area, buffer);
        }
    }
}

/// How many columns of `line` are out of view on the left.
fn scroll(line: &tui_input::Input, area: Rect) -> usize {
    line.visual_scroll(area.width.saturating_sub(1).into())
}

fn shown(character: char) -> char {
    if is_printable(character) { character } else { ' ' }
}

/// The first `count` characters of `text`, and the rest.
fn split_after(text: &str, count: usize) -> (&str, &str) {
    let mut rest = text.chars();
    if count > 0 {
        rest.nth(count - 1);
    }
    text.split_at(text.len() - rest.as_str().len())
}

fn request(key: KeyEvent) -> Option<InputRequest> {
    match (key.modifiers, key.code) {
        (KeyModifiers::CONTROL, KeyCode::Char('u')) => Some(InputRequest::DeleteFromStart),
        (KeyModifiers::CONTROL, _) => to_input_request(&Event::Key(key)),
        // Shift or Alt with a key that has no such use is the key alone.
        _ => to_input_request(&Event::Key(key))
            .or_else(|| to_input_request(&Event::Key(key.code.into()))),
    }
}
