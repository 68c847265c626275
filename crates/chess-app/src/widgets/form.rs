//! A column of labelled fields under the title's banner.

use chess_core::Piece;
use chess_engine::Level;
use cli_support::text::printable;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use tui_kit::{KeyCode, TextInput, widgets};

use super::backdrop;
use super::event::{Hotspots, Input, Target};
use super::messages::{Message, draw_messages};
use crate::theme::Theme;

const LABEL_WIDTH: u16 = 13;

/// What a field holds.
pub enum Value<'a> {
    Name(&'a TextInput),
    /// Text or a choice, with what to show while it is empty.
    Text(&'a TextInput, &'static str),
    /// One of several, which Left and Right go through.
    Choice(String),
    /// A choice, with pieces to show what it looks like.
    Pieces(String, Vec<Piece>),
}

/// A form as it is to be drawn. Each field is an item, and the button is the one after them.
pub struct Form<'a> {
    pub fields: Vec<(&'static str, Value<'a>)>,
    /// An index into `fields`.
    pub focus: usize,
    /// What Enter does.
    pub button: &'static str,
    /// About the field in focus.
    pub explanation: Message,
}

/// What an input means on any form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FormAction {
    Submit,
    Cancel,
    Focus(usize),
    /// To the next choice, or with -1 to the one before.
    Cycle(isize),
}

/// What `input` asks of a form with `count` fields; `None` if it is for the field in `focus`.
pub fn action(input: &Input, focus: usize, count: usize) -> Option<FormAction> {
    Some(match *input {
        Input::Key(key) => match key.code {
            KeyCode::Enter => FormAction::Submit,
            KeyCode::Esc => FormAction::Cancel,
            KeyCode::Up | KeyCode::BackTab => FormAction::Focus(turned(focus, -1, count)),
            KeyCode::Down | KeyCode::Tab => FormAction::Focus(turned(focus, 1, count)),
            KeyCode::Left => FormAction::Cycle(-1),
            KeyCode::Right => FormAction::Cycle(1),
            _ => return None,
        },
        Input::Press(Target::Item(index)) if index == count => FormAction::Submit,
        Input::Press(Target::Item(index)) if index == focus => FormAction::Cycle(1),
        Input::Press(Target::Item(index)) => FormAction::Focus(index),
        Input::Scroll(step) => FormAction::Cycle(-step),
        _ => return None,
    })
}

/// Gives `input` to a text field, if it is a key or a paste.
pub fn edit(text: &mut TextInput, input: &Input) {
    match input {
        Input::Key(key) => _ = text.handle_key(*key),
        Input::Paste(pasted) => text.insert(pasted),
        _ => {}
    }
}

/// The one of `choices` that is `step` places round the ring from `current`, or from the first.
pub fn cycled<T: Copy + PartialEq>(choices: &[T], current: T, step: isize) -> T {
    let index = choices.iter().position(|&choice| choice == current).unwrap_or(0);
    choices[turned(index, step, choices.len())]
}

/// `level` after a `step` along the ladder, or the level whose number `input` types.
pub fn changed_level(level: Level, input: &Input, step: Option<isize>) -> Level {
    let changed = match (step, input) {
        (Some(..0), _) => level.weaker(),
        (Some(_), _) => level.stronger(),
        (None, Input::Key(key)) => {
            key.code.as_char().and_then(|digit| digit.to_string().parse().ok())
        }
        (None, _) => None,
    };
    changed.unwrap_or(level)
}

fn turned(index: usize, step: isize, count: usize) -> usize {
    (index + count).saturating_add_signed(step) % count
}

impl Form<'_> {
    pub fn draw(&self, frame: &mut Frame, theme: &Theme) -> Hotspots {
        let (body, footer) = backdrop::draw(frame, theme);
        let mut hotspots = Hotspots::default();
        for (index, row) in (0..=self.fields.len()).zip(body.rows()) {
            if index < self.fields.len() {
                self.draw_field(index, frame, row, theme);
            } else {
                frame.render_widget(
                    Span::styled(format!(" [ {} ]", self.button), theme.accent),
                    row,
                );
            }
            hotspots.add_item(row, index);
        }
        let used = self.fields.len() as u16 + 2;
        let below = Rect::new(body.x + 1, body.y + used, body.width - 1, body.height - used);
        draw_messages(std::slice::from_ref(&self.explanation), frame, below, theme);

        let button = self.button.to_lowercase();
        let change = match self.fields[self.focus].1 {
            Value::Name(_) => ("Type", "a name"),
            _ => (theme.charset.pick("←→", "Left/Right"), "change"),
        };
        let keys = [
            (theme.charset.pick("↑↓", "Tab"), "field"),
            change,
            ("Enter", &button),
            ("Esc", "back"),
        ];
        let hints = widgets::key_hints(&keys, theme.accent, footer.width);
        frame.render_widget(hints.centered(), footer);
        hotspots
    }

    fn draw_field(&self, index: usize, frame: &mut Frame, row: Rect, theme: &Theme) {
        let ((label, value), has_focus) = (&self.fields[index], index == self.focus);
        let style = if has_focus { theme.accent.reversed() } else { Style::new() };
        frame.render_widget(Span::styled(format!(" {label:<10}"), style), row);
        let place = Rect { x: row.x + LABEL_WIDTH, width: row.width - LABEL_WIDTH, ..row };
        let choice = |text: &str| {
            format!("{text} {} ", if has_focus { theme.charset.pick("▸", ">") } else { " " })
        };
        let (input, hint) = match value {
            Value::Name(input) => (input, "name"),
            Value::Text(input, hint) => (input, *hint),
            Value::Choice(text) => return frame.render_widget(choice(text), place),
            Value::Pieces(text, pieces) => {
                let mut line = Line::from(format!("{:<12}", choice(text)));
                line.extend(pieces.iter().map(|&piece| {
                    Span::styled(format!(" {} ", theme.symbol(piece)), theme.off_board(piece.color))
                }));
                return frame.render_widget(line, place);
            }
        };
        if input.text().is_empty() {
            frame.render_widget(Span::styled(hint, theme.quiet), place);
        }
        if has_focus {
            input.render(frame, place, Style::new());
        } else {
            frame.render_widget(&*printable(input.text()), place);
        }
    }
}
