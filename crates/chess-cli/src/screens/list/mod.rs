//! A list of games that typing narrows.

mod database;
mod saved;

use anyhow::Result;
use chess_core::Color;
use chess_core::pgn::Tags;
use cli_support::text::printable;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect, Size};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use terminal_session::text::fit;
use terminal_session::{KeyCode, TextInput, widgets};

pub(crate) use self::database::{Database, ensure_listable};
pub(super) use self::saved::SavedGames;
use super::{Destination, Route, Screen};
use crate::narration;
use crate::widgets::event::{Context, Hotspots, Input, Target};
use crate::widgets::theme::Theme;

const WIDEST_LIST: u16 = 130;
/// The heading, the filter, the columns' names, a row for errors and the footer.
const FIXED_ROWS: u16 = 5;

/// What the list says about one game.
#[derive(Debug)]
pub(crate) struct Row {
    /// White, Black, result, date and the shelf's own column.
    fields: [String; 5],
    /// All that the filter looks at, in lower case.
    haystack: String,
}

impl Row {
    /// The row of game `number`, with `detail` in the last column.
    pub(crate) fn new(number: usize, tags: &Tags, detail: &str) -> Self {
        let tag = |name| narration::known(tags, name).unwrap_or_default();
        let fields = [
            narration::player(tags, Color::White),
            narration::player(tags, Color::Black),
            tags.result().to_string(),
            narration::date(tags).unwrap_or_default().to_owned(),
            detail.to_owned(),
        ];
        let unseen = ["Site", "ECO", "Opening"].map(tag).join(" ");
        let haystack = format!("#{number} {} {unseen}", fields.join(" ")).to_lowercase();
        Self { fields, haystack }
    }
}

/// Where a list's games come from.
pub(crate) trait Shelf {
    /// The name of the last column.
    const DETAIL: &str;

    fn rows(&self) -> &[Row];

    /// The screen for the game in row `index`.
    fn open(&self, index: usize) -> Result<Destination>;

    /// Takes account of what the screen that was last opened has changed.
    fn refresh(&mut self) {}
}

/// The screen that picks a game from a [`Shelf`].
pub(crate) struct GameList<S> {
    heading: String,
    shelf: S,
    filter: TextInput,
    /// The rows that pass the filter.
    matches: Vec<usize>,
    /// An index into `matches`.
    selected: usize,
    error: Option<String>,
    is_covered: bool,
}

impl<S: Shelf> GameList<S> {
    pub(crate) fn new(heading: String, shelf: S) -> Self {
        let (filter, matches) = (TextInput::new(100), (0..shelf.rows().len()).collect());
        Self { heading, shelf, filter, matches, selected: 0, error: None, is_covered: false }
    }

    /// Keeps the rows that hold every word typed.
    fn apply_filter(&mut self) {
        let filter = self.filter.text().to_lowercase();
        let words: Vec<&str> = filter.split_whitespace().collect();
        let rows = self.shelf.rows();
        let passes = |&index: &usize| words.iter().all(|word| rows[index].haystack.contains(word));
        self.matches = (0..rows.len()).filter(passes).collect();
    }

    fn edit(&mut self, edit: impl FnOnce(&mut TextInput)) {
        let before = self.filter.text().to_owned();
        edit(&mut self.filter);
        if self.filter.text() != before {
            self.apply_filter();
            self.selected = 0;
        }
    }

    fn select(&mut self, distance: isize) {
        let last = self.matches.len().saturating_sub(1);
        self.selected = self.selected.saturating_add_signed(distance).min(last);
        self.error = None;
    }

    fn open(&mut self) -> Route {
        match self.matches.get(self.selected).map(|&index| self.shelf.open(index)) {
            Some(Ok(screen)) => {
                self.is_covered = true;
                return Route::Open(screen);
            }
            Some(Err(error)) => self.error = Some(format!("{error:#}")),
            None => {}
        }
        Route::Stay
    }

    fn line(&self, number: &str, fields: [&str; 5], columns: u16, theme: &Theme) -> String {
        let digits = self.shelf.rows().len().to_string().len();
        let flexible = usize::from(columns).saturating_sub(digits + 28);
        let name = flexible * 3 / 8;
        let widths = [name, name, 7, 10, flexible - 2 * name];
        let cells =
            fields.into_iter().zip(widths).map(|(text, width)| fit(text, width, theme.charset));
        format!(" {number:>digits$}  {}", cells.collect::<Vec<_>>().join("  "))
    }
}

impl<S: Shelf> Screen for GameList<S> {
    fn update(&mut self, input: Input, context: &Context) -> Route {
        if std::mem::take(&mut self.is_covered) {
            self.shelf.refresh();
            self.apply_filter();
            self.select(0);
        }
        let page = context.window.height.saturating_sub(FIXED_ROWS) as isize;
        match input {
            Input::Key(key) => match key.code {
                KeyCode::Enter => return self.open(),
                KeyCode::Esc if self.filter.text().is_empty() => return Route::Back,
                KeyCode::Esc => self.edit(|filter| drop(filter.take())),
                KeyCode::Up => self.select(-1),
                KeyCode::Down => self.select(1),
                KeyCode::PageUp => self.select(-page),
                KeyCode::PageDown => self.select(page),
                KeyCode::Home => self.select(isize::MIN),
                KeyCode::End => self.select(isize::MAX),
                _ => self.edit(|filter| _ = filter.handle_key(key)),
            },
            Input::Paste(text) => self.edit(|filter| filter.insert(&text)),
            Input::Scroll(distance) => self.select(distance),
            Input::Press(Target::Item(index)) => {
                self.selected = index;
                return self.open();
            }
            Input::Failure(cause) => self.error = Some(cause),
            _ => {}
        }
        Route::Stay
    }

    fn view(&self, frame: &mut Frame, Context { theme, .. }: &Context) -> Hotspots {
        let window = frame.area();
        let page =
            widgets::centered(window, Size::new(WIDEST_LIST.min(window.width - 2), window.height));
        let heights = [1, 1, 1, page.height - FIXED_ROWS, 1, 1];
        let [heading, filter, names, list, error, footer] =
            Layout::vertical(heights.map(Constraint::Length)).areas(page);

        let count = match (self.matches.len(), self.shelf.rows().len()) {
            (1, 1) => " 1 game".to_owned(),
            (shown, all) if shown == all => format!(" {all} games"),
            (shown, all) => format!(" {shown} of {all} games"),
        };
        let title = fit(&self.heading, usize::from(page.width) - count.len(), theme.charset);
        frame.render_widget(
            Line::from(vec![title.bold(), Span::styled(count, theme.quiet)]),
            heading,
        );
        frame.render_widget(Span::styled("Filter:", theme.accent), filter);
        let field = Rect { x: filter.x + 8, width: filter.width - 8, ..filter };
        self.filter.render(frame, field, Style::new());
        let titles =
            self.line("#", ["White", "Black", "Result", "Date", S::DETAIL], page.width, theme);
        frame.render_widget(Line::styled(titles, theme.quiet), names);

        let mut hotspots = Hotspots::default();
        let height = usize::from(list.height);
        let first = self.selected.saturating_sub(height / 2);
        let first = first.min(self.matches.len().saturating_sub(height));
        for ((place, &index), cells) in self.matches.iter().enumerate().skip(first).zip(list.rows())
        {
            let fields = self.shelf.rows()[index].fields.each_ref().map(String::as_str);
            let text = self.line(&(index + 1).to_string(), fields, page.width, theme);
            let style = if place == self.selected { theme.accent.reversed() } else { Style::new() };
            frame.render_widget(Line::styled(text, style), cells);
            hotspots.add_item(cells, place);
        }
        if self.matches.is_empty() {
            let notice = if self.shelf.rows().is_empty() {
                "There are no games yet."
            } else {
                "No game matches."
            };
            frame.render_widget(Line::styled(notice, theme.quiet).centered(), list);
        }
        if let Some(text) = &self.error {
            frame.render_widget(Span::styled(printable(text), theme.warning), error);
        }
        let escape = if self.filter.text().is_empty() { "leave" } else { "clear" };
        let arrows = theme.charset.pick("↑↓", "Up/Down");
        let keys = [("Type", "to filter"), (arrows, "choose"), ("Enter", "open"), ("Esc", escape)];
        frame.render_widget(widgets::key_hints(&keys, theme.accent, page.width), footer);
        hotspots
    }
}
