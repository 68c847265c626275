//! The title screen, which is the day's start.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Size};
use ratatui::text::Line;
use tui_kit::widgets::{Menu, Motion, Selection};
use tui_kit::{Binding, Keymap, Screen};

use super::entry::Entry;
use super::today::Today;
use crate::banner;
use crate::board::messages::{Message, Messages, Tone};
use crate::context::{Chess, Context, SMALLEST_WINDOW};
use crate::route::Route;
use crate::target::{Hotspots, Input};

/// The headline, and the blank row under it. A failure takes both.
const NEWS_ROWS: u16 = 2;

#[derive(Clone, Copy, Debug)]
enum Command {
    /// Open the entry with this index.
    Open(usize),
    Select(isize),
    Quit,
}

/// The first screen of the program.
pub(crate) struct HomeScreen {
    today: Today,
    entries: Vec<Entry>,
    selection: Selection,
    /// `today` has yet to be read, or another screen may have changed it.
    is_stale: bool,
    failure: Option<Message>,
}

impl HomeScreen {
    pub(crate) fn new() -> Self {
        Self {
            today: Today::default(),
            entries: Vec::new(),
            selection: Selection::wrapping(),
            is_stale: true,
            failure: None,
        }
    }

    /// Reads the day's work again. The selection stays on its entry, if that is still offered.
    fn refresh(&mut self, chess: &Chess) {
        let selected = self.entries.get(self.selection.index()).copied();
        self.today = Today::read(chess);
        self.entries = Entry::offered(&self.today);
        let index = self.entries.iter().position(|&entry| Some(entry) == selected);
        self.selection.select(index.unwrap_or(0));
    }

    fn keymap(&self) -> Keymap<Command> {
        let entries = self.entries.iter().enumerate();
        let letters = entries.map(|(index, entry)| Binding::new(entry.key(), Command::Open(index)));
        Keymap::from([
            Binding::new("Up Shift-Tab", Command::Select(-1))
                .and("Down Tab", Command::Select(1))
                .footer("choose"),
            Binding::new("Enter Space", Command::Open(self.selection.index())).footer("open"),
            Binding::new("q Esc", Command::Quit).footer("quit"),
        ])
        .chain(letters.collect())
        .ignoring_case()
    }

    fn open(&mut self, index: usize) -> Route {
        self.selection.select(index);
        self.is_stale = true;
        self.entries[index].destination(&self.today).map_or(Route::Stay, Route::Open)
    }
}

impl Screen<Chess> for HomeScreen {
    fn update(&mut self, input: Input, context: &mut Context) -> Route {
        if std::mem::take(&mut self.is_stale) {
            self.refresh(&context.app);
            // Work that is still going on may keep more mistakes, and wakes the screen when it has.
            self.is_stale = !context.app.tasks.is_empty();
        }
        if input.is_action() {
            self.failure = None;
        }
        let command = match input {
            Input::Key(key) => self.keymap().command(key),
            Input::Failure(ref cause) => {
                self.failure = Some(Message(Tone::Warning, cause.clone()));
                None
            }
            _ => None,
        };
        let count = self.entries.len();
        match command.or_else(|| self.selection.update(&input, count).map(Command::Open)) {
            Some(Command::Open(index)) => return self.open(index),
            Some(Command::Select(step)) => self.selection.go(Motion::Rows(step), count),
            Some(Command::Quit) => return Route::Quit,
            None => {}
        }
        Route::Stay
    }

    fn view(&mut self, frame: &mut Frame, context: &Context, hotspots: &mut Hotspots) {
        let theme = &context.app.theme;
        let rows = NEWS_ROWS + self.entries.len() as u16;
        let footer = self.keymap().footer(theme.styles());
        let body = banner::draw(rows, footer, frame, &context.app, hotspots);
        let [news, entries] = Layout::vertical([Length(NEWS_ROWS), Fill(1)]).areas(body);
        if self.failure.is_some() {
            frame.render_widget(Messages(self.failure.as_slice(), theme), news);
        } else if let Some(headline) = self.today.headline() {
            frame.render_widget(Line::styled(headline, theme.accent).centered(), news);
        }
        let items = self.entries.iter().map(|entry| entry.item(&self.today));
        frame.render_stateful_widget(
            Menu::new(items, theme.styles()),
            entries,
            &mut self.selection,
        );
    }

    fn minimum_size(&self, _: &Context) -> Size {
        SMALLEST_WINDOW
    }
}
