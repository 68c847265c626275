//! The daily history, a month at a time.

use jiff::ToSpan;
use jiff::civil::Date;
use ratatui::Frame;
use ratatui::layout::{Margin, Rect, Size};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Text};
use snake_core::{Daily, DailyResult, TableId};
use tui_kit::widgets::centered;
use tui_kit::{Binding, Keymap};

use super::destination::{Destination, Route};
use super::keys;
use super::page::Page;
use super::shared::{Context, Input};
use crate::narration::{self, count};
use crate::session::Mode;
use crate::widgets::figures::figure;
use crate::widgets::layout::{self, Layout};
use crate::widgets::theme::Theme;

const WEEKDAYS: [&str; 7] = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];
/// The most weeks that a month touches.
const WEEKS: u16 = 6;
/// A day's number over its score, and a blank row.
const DAY_SIZE: Size = Size::new(9, 3);
/// The days, the row of their names and the border.
const SIZE: Size = Size::new(7 * DAY_SIZE.width + 2, WEEKS * DAY_SIZE.height + 3);

#[derive(Clone, Debug)]
pub(crate) enum Command {
    MoveDays(isize),
    MoveWeeks(isize),
    MoveMonths(isize),
    ShowScores,
    PlayToday,
    Leave(Route),
}

#[derive(Debug)]
pub(crate) struct CalendarScreen {
    selected: Date,
    /// Where each day was last drawn.
    places: Vec<(Date, Rect)>,
}

impl CalendarScreen {
    pub(crate) fn new(selected: Daily, context: &mut Context) -> Self {
        context.app.profile.refresh();
        Self { selected: selected.date(), places: Vec::new() }
    }

    /// Selects the day that is `span` away, or today if that has not come yet.
    fn move_by(&mut self, span: jiff::Span, context: &Context) {
        self.selected = self.selected.saturating_add(span).min(context.app.profile.daily().date());
    }

    fn draw_day(&self, frame: &mut Frame, area: Rect, date: Date, context: &Context) {
        let theme = context.app.theme();
        let result = result_on(date, context);
        let number_style = if result.is_some() { Style::new() } else { theme.muted() };
        let number = Line::styled(date.day().to_string(), number_style);
        let score = result.map(|result| score_line(date, result, theme, context));
        // In a day of one row, the score takes the place of the number.
        let text = match score {
            Some(score) if area.height < 2 => Text::from(score),
            score => [number].into_iter().chain(score).collect(),
        };
        frame.render_widget(text.centered(), area);
        if date == self.selected {
            let highlight = Rect { height: area.height.min(2), ..area };
            frame.buffer_mut().set_style(highlight, theme.styles().selected);
        }
    }
}

fn result_on(date: Date, context: &Context) -> Option<DailyResult> {
    context.app.profile.scores().daily().result(Daily::new(date))
}

/// The best day has a star, and practice is in brackets.
fn score_line(date: Date, result: DailyResult, theme: Theme, context: &Context) -> Line<'static> {
    let best = context.app.profile.scores().daily().best();
    let score = result.score;
    if result.is_practice {
        Line::styled(format!("({score})"), theme.muted())
    } else if best.is_some_and(|(daily, _)| daily.date() == date) {
        Line::styled(format!("{}{score}", theme.charset.pick("★ ", "*")), theme.gold()).bold()
    } else {
        Line::styled(score.to_string(), theme.accent())
    }
}

impl Page for CalendarScreen {
    type Command = Command;

    fn keymap(&self, context: &Context) -> Keymap<Command> {
        let is_played = result_on(self.selected, context).is_some();
        Keymap::from([
            keys::horizontal(Command::MoveDays).footer("day").help("another day"),
            keys::vertical(Command::MoveWeeks).help("another week"),
            Binding::new("[ PgUp", Command::MoveMonths(-1))
                .and("] PgDn", Command::MoveMonths(1))
                .footer("month")
                .help("another month"),
            Binding::new("Enter", Command::ShowScores)
                .when(is_played)
                .footer("games")
                .help("see that day's games"),
            Binding::new("p", Command::PlayToday).footer("play today").help("play today's board"),
        ])
        .chain(keys::ways_out("Esc t", Command::Leave).into())
    }

    fn execute(&mut self, command: Command, context: &mut Context) -> Route {
        match command {
            Command::MoveDays(step) => self.move_by((step as i64).days(), context),
            Command::MoveWeeks(step) => self.move_by((step as i64).weeks(), context),
            Command::MoveMonths(step) => self.move_by((step as i64).months(), context),
            Command::ShowScores => {
                return Destination::Scores(TableId::Daily(Daily::new(self.selected)), 1).route();
            }
            Command::PlayToday => return Destination::Play(Mode::Daily).route(),
            Command::Leave(route) => return route,
        }
        Route::Stay
    }

    /// One click selects a day, and another shows its games.
    fn update(&mut self, input: &Input, context: &mut Context) -> Route {
        let Input::Press { cell, .. } = *input else { return Route::Stay };
        let Some(&(date, _)) = self.places.iter().find(|(_, area)| area.contains(cell)) else {
            return Route::Stay;
        };
        if date == self.selected && result_on(date, context).is_some() {
            return self.execute(Command::ShowScores, context);
        }
        self.selected = date.min(context.app.profile.daily().date());
        Route::Stay
    }

    fn body_size(&self, context: &Context) -> Size {
        layout::flexible(SIZE, context.window)
    }

    fn status(&self, context: &Context) -> Option<String> {
        let day = self.selected.strftime("%-d %B");
        Some(match result_on(self.selected, context) {
            Some(result) => {
                let points = narration::points(result.score, result.is_practice);
                format!("{day}: {points}, length {}", result.length)
            }
            None => format!("{day}: not played"),
        })
    }

    fn view(&mut self, frame: &mut Frame, layout: &Layout, context: &Context) {
        let profile = &context.app.profile;
        let streak = figure("Streak", count(profile.streak(profile.daily()), "day"), 0);
        let longest = figure("Longest", profile.scores().daily().longest_streak(), 0);
        layout.header(frame, "Daily boards", &[streak, longest]);
        let month = self.selected.strftime("%B %Y").to_string();
        frame.render_widget(layout.theme.panel(&month), layout.body);

        let inside = layout.body.inner(Margin::new(1, 1));
        let width = inside.width / 7;
        let height = (inside.height.saturating_sub(1) / WEEKS).max(1);
        let grid = centered(inside, Size::new(7 * width, 1 + WEEKS * height));
        for (column, name) in (0..).zip(WEEKDAYS) {
            let area = Rect::new(grid.x + column * width, grid.y, width, 1);
            frame.render_widget(Line::from(name).bold().centered(), area);
        }
        let first = self.selected.first_of_month();
        let days = first.series(1.day()).take(first.days_in_month() as usize);
        let place = |(slot, date): (u16, Date)| {
            let x = grid.x + slot % 7 * width;
            let y = grid.y + 1 + slot / 7 * height;
            (date, Rect::new(x, y, width, height).intersection(inside))
        };
        let first_slot = first.weekday().to_monday_zero_offset() as u16;
        self.places = (first_slot..).zip(days).map(place).collect();
        for &(date, area) in &self.places {
            self.draw_day(frame, area, date, context);
        }
    }
}
