//! A message or a question over a screen.

use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Position, Rect, Size};
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, StatefulWidget, Widget};

use super::menu::{Menu, MenuItem};
use super::paragraphs::{Paragraphs, Wrapped};
use super::popup_frame::{MARGIN, PopupFrame};
use super::selection::{Motion, Selection};
use super::text_box::TextBox;
use crate::keymap::{Binding, Keymap};
use crate::screen::Input;
use crate::styles::Styles;

/// Longer lines are hard to read.
const WIDEST_TEXT: u16 = 72;
/// The least room to type in, where the window has it.
const PROMPT_WIDTH: u16 = 34;
const SCROLL_HINT: &str = "Up and Down scroll; Esc closes";

/// A box that takes every input until it has an [`Answer`].
///
/// A screen keeps an `Option<Popup>`. While that is some, the screen passes its inputs on to it,
/// draws it last, and shows the popup's [`keymap`](Self::keymap) in the footer.
///
/// ```
/// use tui_kit::widgets::{Answer, Popup};
/// use tui_kit::{Input, KeyCode};
///
/// let mut popup = Popup::choice("Leave with unsaved edits?", ["Save them", "Discard them"]);
/// let mut press = |code: KeyCode| popup.update(&Input::<()>::Key(code.into()));
/// assert_eq!(press(KeyCode::Down), None);
/// assert_eq!(press(KeyCode::Enter), Some(Answer::Chosen(1)));
/// ```
#[derive(Clone, Debug)]
pub struct Popup {
    title: String,
    paragraphs: Paragraphs,
    kind: Kind,
    cursor: Option<Position>,
}

#[derive(Clone, Debug)]
enum Kind {
    Message(Scroll),
    Confirmation,
    Choice(Vec<MenuItem>, Selection),
    Prompt(TextBox),
}

/// How far a message has been scrolled, and how far it could be when it was last drawn.
#[derive(Clone, Copy, Debug, Default)]
struct Scroll {
    offset: usize,
    most: usize,
    page: u16,
}

/// How a [`Popup`] ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// By Esc, or by any key, paste or click that the popup has no use for.
    Dismissed,
    /// A confirmation was answered with `y`.
    Confirmed,
    /// The option with this index was chosen.
    Chosen(usize),
    /// A prompt was answered with this text. It still holds it, so it can be left open after a refusal.
    Entered(String),
}

#[derive(Clone, Copy, Debug)]
enum Command {
    Move(isize),
    Accept,
    Dismiss,
}

impl Popup {
    /// Text that scrolls if it must, and closes at any other key. Each of its lines is a paragraph.
    pub fn message(title: &str, text: &str) -> Self {
        Self::new(title, Kind::Message(Scroll::default())).with_text(text)
    }

    /// A message of labelled rows, such as those of [`Keymap::help`].
    pub fn help<L: AsRef<str>, P: AsRef<str>>(
        title: &str,
        rows: impl IntoIterator<Item = (L, P)>,
    ) -> Self {
        Self { paragraphs: Paragraphs::new(rows), ..Self::message(title, "") }
    }

    /// A question about what cannot be undone. Only `y` confirms: Enter is too easily pressed.
    pub fn confirmation(title: &str, question: &str) -> Self {
        Self::new(title, Kind::Confirmation).with_text(&format!("{question} (y/n)"))
    }

    /// A few options, which the arrows and Enter, or a click, choose among.
    pub fn choice(title: &str, options: impl IntoIterator<Item: Into<MenuItem>>) -> Self {
        let items = options.into_iter().map(Into::into).collect();
        Self::new(title, Kind::Choice(items, Selection::wrapping()))
    }

    /// A line to type. Only Enter and Esc end it.
    pub fn prompt(title: &str, text_box: TextBox) -> Self {
        Self::new(title, Kind::Prompt(text_box))
    }

    /// Replaces the text, which stands above any options or text box.
    pub fn with_text(mut self, text: &str) -> Self {
        self.set_text(text);
        self
    }

    /// As [`with_text`](Self::with_text), for a popup that is open: to say why an answer will not do.
    pub fn set_text(&mut self, text: &str) {
        self.paragraphs = Paragraphs::new(text.lines().map(|line| ("", line)));
    }

    /// The index of the selected option, if this is a choice.
    pub fn selected(&self) -> Option<usize> {
        match &self.kind {
            Kind::Choice(_, selection) => Some(selection.index()),
            _ => None,
        }
    }

    /// Selects the option with this index, if this is a choice.
    pub fn select(&mut self, index: usize) {
        if let Kind::Choice(_, selection) = &mut self.kind {
            selection.select(index);
        }
    }

    /// The popup's keys, for the screen's footer.
    pub fn keymap(&self) -> Keymap<()> {
        Keymap::default().showing(self.commands())
    }

    /// Returns the answer once there is one.
    pub fn update<T>(&mut self, input: &Input<T>) -> Option<Answer> {
        if !input.is_action() {
            return None;
        }
        let command = match *input {
            Input::Key(key) => self.commands().command(key),
            _ => None,
        };
        match (&mut self.kind, command) {
            (_, Some(Command::Dismiss)) => Some(Answer::Dismissed),
            (Kind::Message(scroll), _) => {
                let Some(motion) = Motion::of(input) else { return Some(Answer::Dismissed) };
                scroll.offset = motion.apply(scroll.offset, scroll.most, scroll.page);
                None
            }
            (Kind::Confirmation, Some(Command::Accept)) => Some(Answer::Confirmed),
            (Kind::Confirmation, _) => Some(Answer::Dismissed),
            (Kind::Choice(_, selection), Some(Command::Accept)) => {
                Some(Answer::Chosen(selection.index()))
            }
            (Kind::Choice(items, selection), Some(Command::Move(step))) => {
                selection.go(Motion::Rows(step), items.len());
                None
            }
            (Kind::Choice(items, selection), None) => match selection.update(input, items.len()) {
                Some(clicked) => Some(Answer::Chosen(clicked)),
                None if Motion::of(input).is_some() => None,
                None => Some(Answer::Dismissed),
            },
            (Kind::Prompt(text_box), Some(Command::Accept)) => {
                Some(Answer::Entered(text_box.text().to_owned()))
            }
            (Kind::Prompt(text_box), _) => {
                text_box.update(input);
                None
            }
        }
    }

    /// The size that the popup takes when it is drawn in an area of size `room`.
    pub fn size(&self, room: Size, styles: Styles) -> Size {
        self.frame(&self.paragraphs.wrapped(text_columns(room)), room, styles).size()
    }

    /// Draws the popup in the middle of `area`, with the terminal's cursor in it if it is a prompt.
    pub fn draw(&mut self, frame: &mut Frame, area: Rect, styles: Styles) {
        frame.render_stateful_widget(PopupView(styles), area.intersection(frame.area()), self);
        if let Some(cursor) = self.cursor {
            frame.set_cursor_position(cursor);
        }
    }

    fn new(title: &str, kind: Kind) -> Self {
        Self { title: title.to_owned(), paragraphs: Paragraphs::default(), kind, cursor: None }
    }

    fn commands(&self) -> Keymap<Command> {
        let escape = |label| Binding::new("Esc", Command::Dismiss).footer(label).pinned();
        match self.kind {
            Kind::Message(_) => Keymap::from([escape("close")]),
            Kind::Confirmation => Keymap::from([
                Binding::new("y Y", Command::Accept).footer("yes"),
                Binding::new("n", Command::Dismiss).footer("no"),
            ]),
            Kind::Choice(..) => Keymap::from([
                Binding::new("Up Left Shift-Tab", Command::Move(-1))
                    .and("Down Right Tab", Command::Move(1))
                    .footer("choose"),
                Binding::new("Enter", Command::Accept).footer("accept"),
                escape("cancel"),
            ]),
            Kind::Prompt(_) => Keymap::from([
                Binding::new("Enter", Command::Accept).footer("accept"),
                escape("cancel"),
            ]),
        }
    }

    /// The size of what stands under the text.
    fn control_size(&self, text: &Wrapped, room: Size, styles: Styles) -> Size {
        match &self.kind {
            Kind::Message(_) if text.height() > inside(room).height.into() => {
                Size::new(SCROLL_HINT.len() as u16, 1)
            }
            Kind::Message(_) | Kind::Confirmation => Size::ZERO,
            Kind::Choice(items, _) => Menu::new(items.clone(), styles).size(),
            Kind::Prompt(_) => Size::new(PROMPT_WIDTH, 1),
        }
    }

    fn frame(&self, text: &Wrapped, room: Size, styles: Styles) -> PopupFrame {
        let control = self.control_size(text, room, styles);
        let most = inside(room);
        let mut width = (text.width() as u16).max(control.width);
        // A box that is nearly as wide as its area would leave slivers of the screen beside it.
        if width.saturating_add(4) > most.width {
            width = most.width;
        }
        let height = (text.height() + usize::from(control.height)).min(most.height.into());
        let frame = PopupFrame::new(&self.title, Size::new(width, height as u16), styles);
        match self.kind {
            Kind::Confirmation => frame.border_style(styles.warning),
            _ => frame,
        }
    }
}

/// The most that a popup can hold in an area of size `room`.
fn inside(room: Size) -> Size {
    Rect::from((Position::ORIGIN, room)).inner(MARGIN).as_size()
}

/// The width that a popup wraps its text to in an area of size `room`.
fn text_columns(room: Size) -> usize {
    inside(room).width.min(WIDEST_TEXT).into()
}

/// The widget whose state is a [`Popup`], in these styles.
#[derive(Clone, Copy, Debug)]
pub struct PopupView(pub Styles);

impl StatefulWidget for PopupView {
    type State = Popup;

    fn render(self, area: Rect, buffer: &mut Buffer, popup: &mut Popup) {
        let Self(styles) = self;
        let text = popup.paragraphs.wrapped(text_columns(area.as_size()));
        let control_height = popup.control_size(&text, area.as_size(), styles).height;
        let frame = popup.frame(&text, area.as_size(), styles);
        frame.render(area, buffer);
        let [text_area, control] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(control_height)])
                .areas(frame.inner(area));

        let mut first_row = 0;
        match &mut popup.kind {
            Kind::Message(scroll) => {
                scroll.page = text_area.height;
                scroll.most = text.height().saturating_sub(scroll.page.into());
                scroll.offset = scroll.offset.min(scroll.most);
                first_row = scroll.offset;
                Line::styled(SCROLL_HINT, styles.quiet).right_aligned().render(control, buffer);
            }
            Kind::Confirmation => {}
            Kind::Choice(items, selection) => {
                Menu::new(items.clone(), styles).render(control, buffer, selection);
            }
            Kind::Prompt(text_box) => {
                text_box.view(styles).render(control, buffer);
                popup.cursor = text_box.cursor(control);
            }
        }
        let in_view = first_row..first_row + usize::from(text_area.height);
        Paragraph::new(text.text(in_view, styles.accent)).render(text_area, buffer);
    }
}
