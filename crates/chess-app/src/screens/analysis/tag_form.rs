//! A form for a game's tags, as at the head of a scoresheet.

use chess_core::pgn::Tags;
use chess_study::analysis::{FIXED_TAGS, STANDARD_TAGS};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use tui_kit::text::fit;
use tui_kit::widgets::Dialog;
use tui_kit::{KeyCode, TextInput};

use crate::narration::typed::LONGEST_LINE;
use crate::theme::Theme;
use crate::widgets::event::{Hotspots, Input, Target};

const NAME_COLUMNS: u16 = 14;
const VALUE_COLUMNS: u16 = 38;

/// The usual tags and the game's others, one of which is being typed.
pub(super) struct TagForm {
    names: Vec<String>,
    selected: usize,
    value: TextInput,
    /// The value as the field first showed it.
    old_value: String,
}

impl TagForm {
    pub(super) fn new(tags: &Tags) -> Self {
        let is_other = |name: &&str| !STANDARD_TAGS.contains(name) && !FIXED_TAGS.contains(name);
        let others = tags.iter().map(|(name, _)| name).filter(is_other);
        let names = STANDARD_TAGS.into_iter().chain(others).map(String::from).collect();
        let mut form =
            Self { names, selected: 0, value: TextInput::new(0), old_value: String::new() };
        form.select(0, tags);
        form
    }

    pub(super) fn select(&mut self, index: usize, tags: &Tags) {
        let value = value_of(&self.names[index], tags);
        (self.selected, self.value) = (index, TextInput::new(value.len() + LONGEST_LINE));
        self.value.insert(value);
        self.old_value = self.value.text().to_owned();
    }

    /// Edits the field. Once that is left, returns the field to go to, or `None` to close the form.
    #[expect(clippy::option_option, reason = "staying, closing and moving are three outcomes")]
    pub(super) fn update(&mut self, input: &Input) -> Option<Option<usize>> {
        let (here, last) = (self.selected, self.names.len() - 1);
        match input {
            Input::Key(key) => match key.code {
                KeyCode::Esc => return Some(None),
                KeyCode::Enter => return Some(Some(here + 1).filter(|&next| next <= last)),
                KeyCode::Down | KeyCode::Tab => return Some(Some(last.min(here + 1))),
                KeyCode::Up | KeyCode::BackTab => return Some(Some(here.saturating_sub(1))),
                _ => _ = self.value.handle_key(*key),
            },
            Input::Paste(text) => self.value.insert(text.trim()),
            &Input::Press(Target::Item(index)) => return Some(Some(index)),
            Input::Press(_) => return Some(None),
            _ => {}
        }
        None
    }

    /// The field's tag and its new value, if it has one.
    pub(super) fn change(&self) -> Option<(String, String)> {
        let (name, value) = (&self.names[self.selected], self.value.text());
        (value.trim() != self.old_value.trim()).then(|| (name.clone(), value.to_owned()))
    }

    /// Draws the form over the upper part of the window, clear of the messages.
    pub(super) fn draw(
        &self,
        tags: &Tags,
        frame: &mut Frame,
        theme: &Theme,
        hotspots: &mut Hotspots,
    ) {
        let area = Rect { height: frame.area().height.saturating_sub(5), ..frame.area() };
        let height = usize::from(area.height.saturating_sub(4));
        let first = (self.selected + 1).saturating_sub(height);
        let shown = || self.names.iter().enumerate().skip(first).take(height);
        let row = |(index, name): (usize, &String)| {
            let is_selected = index == self.selected;
            let value = if is_selected { "" } else { value_of(name, tags) };
            let style = if is_selected { theme.accent } else { theme.quiet };
            Line::from(vec![
                Span::styled(fit(name, usize::from(NAME_COLUMNS) - 1, theme.charset) + " ", style),
                fit(value, VALUE_COLUMNS.into(), theme.charset).into(),
            ])
        };
        let dialog = Dialog::new("Tags", shown().map(row).collect::<Vec<_>>(), theme.charset);
        let body = dialog.border_style(theme.accent).render(frame, area);
        hotspots.clear_items();
        for (cells, (index, _)) in body.rows().zip(shown()) {
            hotspots.add_item(cells, index);
            if index == self.selected {
                let field = Rect { x: cells.x + NAME_COLUMNS, width: VALUE_COLUMNS, ..cells };
                self.value.render(frame, field, Style::new().underlined());
            }
        }
    }
}

/// PGN's ways to say "unknown" would only have to be deleted before typing.
fn value_of<'a>(name: &str, tags: &'a Tags) -> &'a str {
    tags.get(name).filter(|value| !matches!(*value, "?" | "*" | "????.??.??")).unwrap_or_default()
}
