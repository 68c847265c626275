//! A column of labelled fields.

use std::marker::PhantomData;

use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{StatefulWidget, Widget};

use super::selection::{Motion, Selection};
use super::text_box::{Edit, TextBox};
use crate::keymap::{Binding, Keymap};
use crate::screen::Input;
use crate::styles::Styles;
use crate::text::{fit, width};

/// An arrow beside a choice, with its space.
const ARROW_WIDTH: u16 = 2;

/// A row of a form, known to its screen by an `id` of type `K`.
#[derive(Clone, Debug)]
pub struct Field<K> {
    id: K,
    label: String,
    text_box: Option<TextBox>,
    /// Whether Left and Right go through values.
    has_steps: bool,
}

impl<K> Field<K> {
    /// One of several values. The screen keeps the value, and hears [`FormEvent::Stepped`].
    pub fn choice(id: K, label: impl Into<String>) -> Self {
        Self { id, label: label.into(), text_box: None, has_steps: true }
    }

    /// Text, which the form keeps.
    pub fn text(id: K, label: impl Into<String>, text_box: TextBox) -> Self {
        Self { id, label: label.into(), text_box: Some(text_box), has_steps: false }
    }

    /// Has Left and Right step a text field too, so that the screen can offer its usual values.
    pub fn with_steps(self) -> Self {
        Self { has_steps: true, ..self }
    }
}

/// What an input did to a form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FormEvent<K> {
    /// Enter was pressed in any field, or the button was clicked.
    Submitted,
    /// Esc was pressed.
    Cancelled,
    /// This field is to have its next value, or with -1 the one before.
    Stepped(K, isize),
    /// This field's text has changed.
    Edited(K),
    /// The focus has left this field for another.
    Left(K),
}

#[derive(Clone, Copy, Debug)]
enum Command {
    Focus(isize),
    Step(isize),
    Submit,
    Cancel,
}

/// A form's fields, and which has the focus.
///
/// ```
/// use tui_kit::widgets::{Field, FormEvent, FormState, TextBox};
/// use tui_kit::{Input, KeyCode};
///
/// let fields = [Field::text("name", "Name", TextBox::new(20)), Field::choice("side", "Side")];
/// let mut form = FormState::new(fields).with_button("Start");
/// let mut press = |code: KeyCode| form.update(&Input::<()>::Key(code.into()));
///
/// assert_eq!(press(KeyCode::Char('A')), Some(FormEvent::Edited("name")));
/// assert_eq!(press(KeyCode::Tab), Some(FormEvent::Left("name")));
/// assert_eq!(press(KeyCode::Right), Some(FormEvent::Stepped("side", 1)));
/// assert_eq!(form.text(&"name"), "A");
/// ```
#[derive(Clone, Debug)]
pub struct FormState<K> {
    fields: Vec<Field<K>>,
    button: Option<&'static str>,
    focus: Selection,
    /// The column at which the values were last drawn.
    value_x: u16,
    cursor: Option<Position>,
}

impl<K: Clone + PartialEq> FormState<K> {
    /// A form with the focus on the first of `fields`.
    ///
    /// # Panics
    ///
    /// If there is no field.
    pub fn new(fields: impl IntoIterator<Item = Field<K>>) -> Self {
        let fields: Vec<Field<K>> = fields.into_iter().collect();
        assert!(!fields.is_empty(), "a form has a field");
        Self { fields, button: None, focus: Selection::wrapping(), value_x: 0, cursor: None }
    }

    /// Adds a button under the fields, which says what Enter does.
    pub fn with_button(self, label: &'static str) -> Self {
        Self { button: Some(label), ..self }
    }

    /// The field that has the focus.
    pub fn focused(&self) -> K {
        self.fields[self.focus.index()].id.clone()
    }

    /// Gives the focus to a field.
    pub fn focus(&mut self, id: &K) {
        if let Some(index) = self.fields.iter().position(|field| field.id == *id) {
            self.focus.select(index);
        }
    }

    /// Moves the focus down by `step` fields, going round.
    pub fn move_focus(&mut self, step: isize) {
        self.focus.go(Motion::Rows(step), self.fields.len());
    }

    /// The text of a field; empty if the form has no such text field.
    pub fn text(&self, id: &K) -> &str {
        let field = self.fields.iter().find(|field| field.id == *id);
        field.and_then(|field| field.text_box.as_ref()).map_or("", TextBox::text)
    }

    /// Replaces the text of a text field.
    pub fn set_text(&mut self, id: &K, text: &str) {
        let field = self.fields.iter_mut().find(|field| field.id == *id);
        if let Some(text_box) = field.and_then(|field| field.text_box.as_mut()) {
            text_box.set_text(text);
        }
    }

    /// How many rows show every field, and the button.
    pub fn height(&self) -> u16 {
        u16::try_from(self.row_count()).unwrap_or(u16::MAX)
    }

    /// The form's keys as they are now, for the footer or for [`Keymap::showing`].
    pub fn keymap(&self) -> Keymap<()> {
        Keymap::default().showing(self.commands())
    }

    /// Takes keys, pastes, clicks and the wheel. A click on the choice in focus steps it.
    pub fn update<T>(&mut self, input: &Input<T>) -> Option<FormEvent<K>> {
        let command = match *input {
            Input::Key(key) => self.commands().command(key),
            Input::Wheel(rows) => Some(Command::Focus(rows)),
            Input::Press { cell, .. } => return self.click(cell),
            _ => None,
        };
        let id = self.focused();
        match command {
            Some(Command::Focus(step)) => {
                self.move_focus(step);
                Some(FormEvent::Left(id))
            }
            Some(Command::Step(step)) => Some(FormEvent::Stepped(id, step)),
            Some(Command::Submit) => Some(FormEvent::Submitted),
            Some(Command::Cancel) => Some(FormEvent::Cancelled),
            None => {
                let text_box = self.fields[self.focus.index()].text_box.as_mut()?;
                (text_box.update(input) == Edit::Changed).then_some(FormEvent::Edited(id))
            }
        }
    }

    fn commands(&self) -> Keymap<Command> {
        let has_steps = self.fields[self.focus.index()].has_steps;
        let submit = self.button.unwrap_or("done").to_lowercase();
        Keymap::from([
            Binding::new("Up Shift-Tab", Command::Focus(-1))
                .and("Down Tab", Command::Focus(1))
                .footer("field"),
            Binding::new("Left", Command::Step(-1))
                .and("Right", Command::Step(1))
                .when(has_steps)
                .footer("change"),
            Binding::new("Enter", Command::Submit).footer(submit),
            Binding::new("Esc", Command::Cancel).footer("back").pinned(),
        ])
    }

    fn click(&mut self, cell: Position) -> Option<FormEvent<K>> {
        let row = self.focus.row_at(cell)?;
        let id = self.focused();
        if row == self.fields.len() {
            Some(FormEvent::Submitted)
        } else if row != self.focus.index() {
            self.focus.select(row);
            Some(FormEvent::Left(id))
        } else if self.fields[row].has_steps {
            let is_on_left_arrow = (self.value_x - ARROW_WIDTH..self.value_x).contains(&cell.x);
            Some(FormEvent::Stepped(id, if is_on_left_arrow { -1 } else { 1 }))
        } else {
            None
        }
    }

    fn row_count(&self) -> usize {
        self.fields.len() + usize::from(self.button.is_some())
    }
}

/// A form as it is drawn. It scrolls to the field in focus.
#[derive(Clone, Debug)]
pub struct Form<K, F> {
    describe: F,
    styles: Styles,
    ids: PhantomData<K>,
}

impl<'a, K: Clone + PartialEq, F: Fn(&K) -> Line<'a>> Form<K, F> {
    /// A form that asks `describe` for the present value of each choice.
    pub fn new(describe: F, styles: Styles) -> Self {
        Self { describe, styles, ids: PhantomData }
    }

    /// Draws the form, and puts the terminal's cursor in the text field that has the focus.
    pub fn draw(self, frame: &mut Frame, area: Rect, state: &mut FormState<K>) {
        frame.render_stateful_widget(self, area, state);
        if let Some(cursor) = state.cursor {
            frame.set_cursor_position(cursor);
        }
    }

    /// The value of a choice, between arrows if it has the focus.
    fn choice(&self, id: &K, has_focus: bool) -> Line<'a> {
        let (left, right) = self.styles.charset.pick(("◄ ", " ►"), ("< ", " >"));
        let mut line = (self.describe)(id);
        if has_focus {
            line.spans.insert(0, Span::styled(left, self.styles.accent));
            line.push_span(Span::styled(right, self.styles.accent));
        } else {
            line.spans.insert(0, Span::raw("  "));
        }
        line
    }
}

impl<'a, K: Clone + PartialEq, F: Fn(&K) -> Line<'a>> StatefulWidget for Form<K, F> {
    type State = FormState<K>;

    fn render(self, area: Rect, buffer: &mut Buffer, state: &mut FormState<K>) {
        let Styles { charset, accent, selected, .. } = self.styles;
        let widest_label = state.fields.iter().map(|field| width(&field.label)).max().unwrap_or(0);
        let label_width = widest_label.min(usize::from(area.width / 2));
        // A label has a space on each side, and one more before the arrow.
        state.value_x = area.x + label_width as u16 + 3 + ARROW_WIDTH;
        state.cursor = None;
        state.focus.lay_out(area, state.row_count());

        for (index, row) in state.focus.rows() {
            let Some(field) = state.fields.get(index) else {
                let button = format!(" [ {} ]", state.button.unwrap_or_default());
                Span::styled(button, accent).render(row, buffer);
                continue;
            };
            let has_focus = index == state.focus.index();
            let label = format!(" {} ", fit(&field.label, label_width, charset));
            Span::styled(label, if has_focus { selected } else { Style::new() })
                .render(row, buffer);

            let from = |x| Rect { x, ..row }.intersection(row);
            if let Some(text_box) = &field.text_box {
                text_box.view(self.styles).render(from(state.value_x), buffer);
                if has_focus {
                    state.cursor = text_box.cursor(from(state.value_x));
                }
            } else {
                self.choice(&field.id, has_focus).render(from(state.value_x - ARROW_WIDTH), buffer);
            }
        }
    }
}
