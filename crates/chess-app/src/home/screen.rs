//! The title screen, which is the day's start.

use std::path::Path;
use std::time::Duration;

use cli_support::text::printable;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};
use ratatui::text::{Line, Text};
use tui_kit::text::truncate;
use tui_kit::widgets::{Menu, Motion, Selection};
use tui_kit::{Binding, Keymap, Screen};

use super::entry::Entry;
use super::today::{Counts, Today};
use crate::background::Background;
use crate::banner;
use crate::board::messages::{Message, Messages, Tone};
use crate::context::{Chess, Context, SMALLEST_WINDOW};
use crate::route::Route;
use crate::target::{Hotspots, Input};
use crate::theme::Theme;

/// The headline, and the blank row under it. A failure takes both.
const NEWS_ROWS: u16 = 2;

/// How long a frame waits for the counts, so that the entries do not shift just after it.
const COUNTING_TIMEOUT: Duration = Duration::from_millis(30);

#[derive(Clone, Copy, Debug)]
enum Command {
    Open(Entry),
    OpenSelected,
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
    /// Tasks were running when it was read, and they may keep more mistakes.
    awaits_tasks: bool,
    /// The counting, while it lasts. The earlier counts stay on show.
    counting: Option<Background<Counts>>,
    /// Until the user does something, the selection stays on the first entry, whichever that is.
    has_user_acted: bool,
    failure: Option<Message>,
}

impl HomeScreen {
    pub(crate) fn new() -> Self {
        Self {
            today: Today::default(),
            entries: Vec::new(),
            selection: Selection::wrapping(),
            is_stale: true,
            awaits_tasks: false,
            counting: None,
            has_user_acted: false,
            failure: None,
        }
    }

    /// Keeps `today` up to date.
    fn follow_today(&mut self, context: &Context) {
        let have_tasks_ended = self.awaits_tasks && context.app.tasks.is_empty();
        let mut timeout = Duration::ZERO;
        if std::mem::take(&mut self.is_stale) || have_tasks_ended {
            self.read_today(context);
            timeout = COUNTING_TIMEOUT;
        }
        if let Some(counts) = self.counting.as_ref().and_then(|it| it.take_within(timeout)) {
            self.counting = None;
            self.today.counts = counts;
        }
        self.order_entries();
    }

    fn read_today(&mut self, context: &Context) {
        self.awaits_tasks = !context.app.tasks.is_empty();
        let library = context.app.library();
        self.today.unfinished = library.latest_unfinished();
        let Ok(folder) = context.app.data_folder().map(Path::to_owned) else { return };
        let count = move || Counts::read(&library, &folder);
        self.counting = Some(Background::start(&context.waker, count));
    }

    /// The selection stays on its entry, if that is still offered.
    fn order_entries(&mut self) {
        let selected = self.selected().filter(|_| self.has_user_acted);
        self.entries = Entry::offered(&self.today);
        self.select(selected);
    }

    fn selected(&self) -> Option<Entry> {
        self.entries.get(self.selection.index()).copied()
    }

    fn select(&mut self, wanted: Option<Entry>) {
        let index = self.entries.iter().position(|&entry| Some(entry) == wanted);
        self.selection.select(index.unwrap_or(0));
    }

    /// Every entry has its letter from the start, so that one which is typed ahead of the counts works.
    fn keymap() -> Keymap<Command> {
        let letters = Entry::ALL.map(|entry| Binding::new(entry.key(), Command::Open(entry)));
        Keymap::from([
            Binding::new("Up Shift-Tab", Command::Select(-1))
                .and("Down Tab", Command::Select(1))
                .footer("choose"),
            Binding::new("Enter Space", Command::OpenSelected).footer("open"),
            Binding::new("q Esc", Command::Quit).footer("quit"),
        ])
        .chain(Keymap::from(letters))
        .ignoring_case()
    }

    /// The headline, and under it what is wrong with a file.
    fn draw_news(&self, frame: &mut Frame, area: Rect, theme: &Theme) {
        let headline = self.today.counts.headline().unwrap_or_default();
        let problem = self.today.counts.problem.as_deref();
        let problem = printable(problem.unwrap_or_default());
        let problem = truncate(&problem, area.width.into(), theme.charset);
        let lines =
            vec![Line::styled(headline, theme.accent), Line::styled(problem, theme.warning)];
        frame.render_widget(Text::from(lines).centered(), area);
    }

    fn open(&mut self, entry: Entry) -> Route {
        let Some(destination) = entry.destination(&self.today) else { return Route::Stay };
        self.select(Some(entry));
        self.is_stale = true;
        Route::Open(destination)
    }
}

impl Screen<Chess> for HomeScreen {
    fn update(&mut self, input: Input, context: &mut Context) -> Route {
        if input.is_action() {
            self.has_user_acted = true;
            self.failure = None;
        }
        // A click means the entry that was drawn there, even if the counts now move it.
        let drawn = self.entries.clone();
        self.follow_today(context);
        let command = match input {
            Input::Key(key) => Self::keymap().command(key),
            Input::Failure(ref cause) => {
                self.failure = Some(Message(Tone::Warning, cause.clone()));
                None
            }
            _ => None,
        };
        let count = self.entries.len();
        let clicked = |index: usize| drawn.get(index).copied().map(Command::Open);
        match command.or_else(|| self.selection.update(&input, count).and_then(clicked)) {
            Some(Command::Open(entry)) => return self.open(entry),
            Some(Command::OpenSelected) => return self.open(self.entries[self.selection.index()]),
            Some(Command::Select(step)) => self.selection.go(Motion::Rows(step), count),
            Some(Command::Quit) => return Route::Quit,
            None => {}
        }
        Route::Stay
    }

    fn view(&mut self, frame: &mut Frame, context: &Context, hotspots: &mut Hotspots) {
        let theme = &context.app.theme;
        let rows = NEWS_ROWS + self.entries.len() as u16;
        let footer = Self::keymap().footer(theme.styles());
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
