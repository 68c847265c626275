//! The screen that shows a report, a page at a time.

use anyhow::Result;
use chess_study::filter::Speed;
use chess_study::statistics::{Scope, Statistics};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use tui_kit::widgets::{self, Motion, Popup};
use tui_kit::{KeyCode, Keymap, Screen};

use super::figures::Figures;
use super::keys::{Command, keymap};
use super::layout::{PageLayout, Prompt};
use super::pages::describe;
use super::report::{Action, Report};
use crate::background::Background;
use crate::board::messages::{Message, Messages, Tone};
use crate::context::{Chess, Context, SMALLEST_WINDOW};
use crate::route::{Destination, Opponent, Route};
use crate::target::{Hotspots, Input, Target};
use crate::theme::Theme;

const WIDEST_PAGE: u16 = 100;
/// The rows of a page that two charts leave to their headings, words and dates.
const ROWS_AROUND_CHARTS: usize = 7;

/// A player's progress.
pub(crate) struct ProgressScreen {
    scope: Scope,
    /// The reading of the library, while it lasts. What was read before stays on show.
    reading: Option<Background<Figures>>,
    figures: Figures,
    report: Option<Report>,
    page: usize,
    /// The first line in view, and the last that can be.
    top: usize,
    last_top: usize,
    rows_in_view: usize,
    /// What the row under the page says, until the next key.
    notice: Option<Message>,
    help: Option<Popup>,
}

impl ProgressScreen {
    pub(crate) fn new(scope: Scope, context: &Context) -> Result<Self> {
        Ok(Self {
            scope,
            reading: Some(start_reading(context)?),
            figures: Figures::default(),
            report: None,
            page: 0,
            top: 0,
            last_top: 0,
            rows_in_view: 0,
            notice: None,
            help: None,
        })
    }

    fn take_figures(&mut self, context: &Context) {
        let Some(figures) = self.reading.as_ref().and_then(Background::take) else { return };
        self.reading = None;
        self.notice = figures.warnings.first().map(|it| Message(Tone::Warning, it.clone()));
        self.figures = figures;
        self.describe(context);
    }

    /// Makes the report anew, and stays on the same page if it still has that.
    fn describe(&mut self, context: &Context) {
        let statistics = Statistics::of(&self.figures.records, self.scope);
        let report = describe(&statistics, &self.figures, &context.app.profile);
        let name = self.report.as_ref().map(|report| report.pages[self.page].name);
        self.page = report.pages.iter().position(|page| Some(page.name) == name).unwrap_or(0);
        self.report = Some(report);
    }

    /// The next slower speed that has games, or after the slowest all of them.
    fn next_speed(&self) -> Option<Speed> {
        let speeds = self.figures.records.iter().filter_map(|record| record.speed);
        speeds.filter(|&speed| Some(speed) > self.scope.speed).min()
    }

    fn keymap(&self) -> Keymap<Command> {
        let has_speeds = self.next_speed() != self.scope.speed;
        keymap(self.report.as_ref(), self.last_top > 0, has_speeds)
    }

    fn execute(&mut self, command: Command, context: &Context) -> Route {
        match command {
            Command::Turn(step) => {
                let count = self.report.as_ref().map_or(1, |report| report.pages.len());
                self.turn_to(widgets::cycle(self.page, step, count));
            }
            Command::Scroll(motion) => {
                self.top = motion.apply(self.top, self.last_top, self.rows_in_view as u16);
            }
            Command::Take(action) => return Route::Open(destination(action)),
            Command::NextSpeed => {
                self.scope.speed = self.next_speed();
                self.describe(context);
            }
            Command::Back => return Route::Back,
            Command::Help => self.help = Some(Popup::help("Help", self.keymap().help())),
        }
        Route::Stay
    }

    fn turn_to(&mut self, page: usize) {
        self.page = page;
        self.top = 0;
    }

    fn draw_page(&mut self, frame: &mut Frame, area: Rect, theme: &Theme, hotspots: &mut Hotspots) {
        let Some(report) = &self.report else { return };
        self.rows_in_view = area.height.into();
        let layout = PageLayout {
            width: area.width.into(),
            chart_height: (self.rows_in_view.saturating_sub(ROWS_AROUND_CHARTS) / 2).clamp(5, 12),
            prompt: Prompt::Key,
            theme,
        };
        let lines = layout.sections(&report.pages[self.page].sections);
        self.last_top = lines.len().saturating_sub(self.rows_in_view);
        self.top = self.top.min(self.last_top);
        for ((line, key), row) in lines.into_iter().skip(self.top).zip(area.rows()) {
            frame.render_widget(line, row);
            if let Some(key) = key {
                hotspots.add_key(row, KeyCode::Char(key).into());
            }
        }
    }

    fn draw_tabs(&self, frame: &mut Frame, row: Rect, theme: &Theme, hotspots: &mut Hotspots) {
        let Some(report) = self.report.as_ref().filter(|it| it.pages.len() > 1) else { return };
        let padded: usize = report.pages.iter().map(|page| page.name.len() + 2).sum();
        let before = if padded <= row.width.into() { " " } else { "" };
        let mut rest = row;
        for (index, page) in report.pages.iter().enumerate() {
            let style = if index == self.page { theme.styles().selected } else { theme.quiet };
            let tab = Span::styled(format!("{before}{} ", page.name), style);
            let [area, after] =
                Layout::horizontal([Length(tab.width() as u16), Fill(1)]).areas(rest);
            frame.render_widget(tab, area);
            hotspots.add(area, Target::Item(index));
            rest = after;
        }
    }

    fn draw_status(&self, frame: &mut Frame, row: Rect, theme: &Theme) {
        if let Some(notice) = &self.notice {
            frame.render_widget(Messages(std::slice::from_ref(notice), theme), row);
        } else if self.reading.is_some() {
            frame.render_widget(Line::styled("Reading your games...", theme.quiet), row);
        } else if self.top < self.last_top {
            let more = theme.charset.pick("↓ more", "v more");
            frame.render_widget(Line::styled(more, theme.quiet).right_aligned(), row);
        }
    }
}

impl Screen<Chess> for ProgressScreen {
    fn update(&mut self, input: Input, context: &mut Context) -> Route {
        self.take_figures(context);
        if input.is_action() {
            self.notice = None;
        }
        if let Some(help) = &mut self.help {
            if help.update(&input).is_some() {
                self.help = None;
            }
            return Route::Stay;
        }
        match input {
            Input::Key(key) => {
                if let Some(command) = self.keymap().command(key) {
                    return self.execute(command, context);
                }
            }
            Input::Wheel(rows) => {
                return self.execute(Command::Scroll(Motion::Rows(rows)), context);
            }
            Input::Press { target: Some(Target::Item(page)), .. } => self.turn_to(page),
            Input::Returned => self.reading = start_reading(context).ok(),
            Input::Failure(cause) => self.notice = Some(Message(Tone::Warning, cause)),
            _ => {}
        }
        Route::Stay
    }

    fn view(&mut self, frame: &mut Frame, context: &Context, hotspots: &mut Hotspots) {
        let theme = &context.app.theme;
        let window = frame.area();
        let size = Size::new(WIDEST_PAGE.min(window.width - 2), window.height);
        let [title_row, tabs, _, page, status, footer] =
            Layout::vertical([Length(1), Length(1), Length(1), Fill(1), Length(1), Length(1)])
                .areas(widgets::centered(window, size));
        let title = self.report.as_ref().map_or("Your progress", |report| &report.title);
        frame.render_widget(title.bold(), title_row);
        self.draw_tabs(frame, tabs, theme, hotspots);
        self.draw_page(frame, page, theme, hotspots);
        self.draw_status(frame, status, theme);
        if let Some(help) = &mut self.help {
            hotspots.clear();
            help.keymap().footer(theme.styles()).draw(frame, footer, hotspots);
            help.draw(frame, window, theme.styles());
        } else {
            self.keymap().footer(theme.styles()).draw(frame, footer, hotspots);
        }
    }

    fn minimum_size(&self, _: &Context) -> Size {
        SMALLEST_WINDOW
    }
}

fn start_reading(context: &Context) -> Result<Background<Figures>> {
    let library = context.app.library();
    let data_folder = context.app.data_folder()?.to_owned();
    Ok(Background::start(&context.waker, move || Figures::read(&library, &data_folder)))
}

fn destination(action: Action) -> Destination {
    match action {
        Action::Practise(topic) => Destination::Practice(topic),
        Action::Review => Destination::ReviewNew,
        Action::Import => Destination::Import,
        Action::Play => Destination::NewGameForm(Opponent::Computer),
    }
}
