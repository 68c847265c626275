//! The end of the campaign: the player's stars and steps, chapter by chapter.

use std::time::{Duration, Instant};

use ratatui::Frame;
use ratatui::layout::{Margin, Size};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span, Text};
use snake_core::campaign::{self, Chapter};
use tui_kit::widgets::centered;
use tui_kit::{Binding, Keymap};

use super::destination::{Destination, Route};
use super::keys;
use super::page::Page;
use super::shared::{Context, Input};
use crate::narration::count;
use crate::session::Ticker;
use crate::storage::CampaignProgress;
use crate::widgets::layout::{self, Layout};
use crate::widgets::theme::Theme;
use crate::widgets::wall::Wall;

const SIZE: Size = Size::new(62, 21);
/// The stars are counted up, a level in each such time.
const COUNTING_INTERVAL: Duration = Duration::from_millis(50);
const TROPHY: [&str; 5] =
    ["▄▄█████████▄▄", "█ █████████ █", " ▀▀███████▀▀ ", "     ███     ", "   ▄█████▄   "];
const ASCII_TROPHY: [&str; 5] =
    [" _._______._ ", "( |       | )", " '-\\     /-' ", "    '. .'    ", "   __|_|__   "];

#[derive(Debug)]
pub(crate) struct FinaleScreen {
    /// How many levels have had their stars counted.
    counted: usize,
    /// `None` once all have.
    ticker: Option<Ticker>,
}

impl FinaleScreen {
    pub(crate) fn new(context: &Context) -> Self {
        Self { counted: 0, ticker: Some(Ticker::start(context.now, COUNTING_INTERVAL)) }
    }

    /// The stars and the steps of those of `numbers` that have been counted.
    fn totals(
        &self,
        numbers: impl Iterator<Item = usize>,
        progress: &CampaignProgress,
    ) -> (usize, usize) {
        let mut stars = 0;
        let mut steps = 0;
        for number in numbers.filter(|&number| number <= self.counted) {
            stars += usize::from(progress.stars(number));
            steps += progress.best_steps(number).unwrap_or(0) as usize;
        }
        (stars, steps)
    }

    fn chapter_line(
        &self,
        chapter: Chapter,
        progress: &CampaignProgress,
        theme: Theme,
    ) -> Line<'static> {
        let mut line = Line::from(Wall::new(Some(chapter), theme).sample(4));
        line.push_span(format!("  {:<12}", chapter.name()));
        for number in chapter.numbers() {
            let stars = if number <= self.counted { progress.stars(number) } else { 0 };
            line.extend(["  ".into(), theme.stars(stars)]);
        }
        let (_, steps) = self.totals(chapter.numbers(), progress);
        line.push_span(Span::styled(format!("  {steps:>5} steps"), theme.muted()));
        line
    }
}

impl Page for FinaleScreen {
    type Command = Route;

    fn keymap(&self, _context: &Context) -> Keymap<Route> {
        let menu = Binding::new("Enter Space", Destination::Menu.route()).footer("menu");
        Keymap::from([menu]).chain(keys::ways_out("Esc", |route| route).into())
    }

    fn execute(&mut self, route: Route, _context: &mut Context) -> Route {
        route
    }

    fn update(&mut self, _input: &Input, context: &mut Context) -> Route {
        if self.ticker.as_mut().is_some_and(|ticker| ticker.tick(context.now, COUNTING_INTERVAL)) {
            self.counted += 1;
        }
        if self.counted == campaign::levels().len() {
            self.ticker = None;
        }
        Route::Stay
    }

    fn deadline(&self) -> Option<Instant> {
        self.ticker.map(Ticker::deadline)
    }

    fn body_size(&self, context: &Context) -> Size {
        layout::flexible(SIZE, context.window)
    }

    fn view(&mut self, frame: &mut Frame, layout: &Layout, context: &Context) {
        let theme = layout.theme;
        let progress = context.app.profile.progress();
        layout.notice(frame);
        frame.render_widget(theme.panel("The campaign is complete"), layout.body);
        let inside = layout.body.inner(Margin::new(1, 1));

        let (stars, steps) = self.totals(1..=campaign::levels().len(), progress);
        let most = CampaignProgress::most_stars();
        let verdict = match most.saturating_sub(progress.total_stars()) {
            0 => "Every star is yours.".to_owned(),
            left => format!("Shorter routes would earn {}.", count(left, "more star")),
        };
        let mut lines = vec![
            Line::from(format!("{stars} of {most} stars in {steps} steps")).bold(),
            Line::styled(verdict, theme.muted()),
        ];
        // The chapters, and then the trophy, are shown if there is room.
        let chapters = Chapter::ALL.map(|chapter| self.chapter_line(chapter, progress, theme));
        let has_width = chapters[0].width() <= inside.width.into();
        if has_width && lines.len() + chapters.len() < inside.height.into() {
            lines.push(Line::default());
            lines.extend(chapters);
        }
        let trophy = theme.charset.pick(TROPHY, ASCII_TROPHY);
        if lines.len() + trophy.len() < inside.height.into() {
            let rows = trophy.into_iter().chain([""]).map(|row| Line::styled(row, theme.gold()));
            lines.splice(..0, rows);
        }
        let area = centered(inside, Size::new(inside.width, lines.len() as u16));
        frame.render_widget(Text::from(lines).centered(), area);
    }
}
