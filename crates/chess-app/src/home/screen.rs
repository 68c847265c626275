//! The title screen, which is the day's start.

use cli_support::text::printable;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};
use ratatui::text::{Line, Text};
use tui_kit::text::truncate;
use tui_kit::widgets::{Menu, Motion, Selection};
use tui_kit::{Binding, Keymap, Screen};

use super::entry::Entry;
use super::today::{OpeningsToday, Today};
use crate::background::Background;
use crate::banner;
use crate::board::messages::{Message, Messages, Tone};
use crate::context::{Chess, Context, SMALLEST_WINDOW};
use crate::route::Route;
use crate::target::{Hotspots, Input};
use crate::theme::Theme;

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
    /// The same for its openings, which no task changes.
    are_openings_stale: bool,
    reading: Option<Background<OpeningsToday>>,
    failure: Option<Message>,
}

impl HomeScreen {
    pub(crate) fn new() -> Self {
        Self {
            today: Today::default(),
            entries: Vec::new(),
            selection: Selection::wrapping(),
            is_stale: true,
            are_openings_stale: true,
            reading: None,
            failure: None,
        }
    }

    /// Reads the day's work again. The openings stay as they were until they have been read.
    fn refresh(&mut self, context: &Context) {
        self.today = Today { openings: self.today.openings.take(), ..Today::read(&context.app) };
        self.order_entries();
    }

    fn follow_openings(&mut self, context: &Context) {
        if std::mem::take(&mut self.are_openings_stale) {
            self.reading = OpeningsToday::start_reading(context);
        }
        let Some(openings) = self.reading.as_ref().and_then(Background::take) else { return };
        self.reading = None;
        let is_at_start = self.today.openings.is_none() && self.selection.index() == 0;
        self.today.openings = Some(openings);
        self.order_entries();
        if is_at_start {
            self.selection.select(0);
        }
    }

    /// The selection stays on its entry, if that is still offered.
    fn order_entries(&mut self) {
        let selected = self.entries.get(self.selection.index()).copied();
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

    /// The headline, and under it what is wrong with a repertoire.
    fn draw_news(&self, frame: &mut Frame, area: Rect, theme: &Theme) {
        let headline = self.today.headline().unwrap_or_default();
        let problem = self.today.openings.as_ref().and_then(|it| it.problem.as_deref());
        let problem = printable(problem.unwrap_or_default());
        let problem = truncate(&problem, area.width.into(), theme.charset);
        let lines =
            vec![Line::styled(headline, theme.accent), Line::styled(problem, theme.warning)];
        frame.render_widget(Text::from(lines).centered(), area);
    }

    fn open(&mut self, index: usize) -> Route {
        self.selection.select(index);
        self.is_stale = true;
        self.are_openings_stale = true;
        self.entries[index].destination(&self.today).map_or(Route::Stay, Route::Open)
    }
}

impl Screen<Chess> for HomeScreen {
    fn update(&mut self, input: Input, context: &mut Context) -> Route {
        if std::mem::take(&mut self.is_stale) {
            self.refresh(context);
            // Work that is still going on may keep more mistakes, and wakes the screen when it has.
            self.is_stale = !context.app.tasks.is_empty();
        }
        self.follow_openings(context);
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
        } else {
            self.draw_news(frame, Rect { x: 0, width: frame.area().width, ..news }, theme);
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
