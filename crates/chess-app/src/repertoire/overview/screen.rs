//! The overview's screen, from which the drill starts.

use std::sync::Arc;

use anyhow::Result;
use chess_core::Color;
use chess_study::repertoire::StageCounts;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span, Text};
use tui_kit::widgets::{self, Column, Motion, Popup, Table, TableEvent, TableState};
use tui_kit::{Binding, Keymap, Screen};

use super::building::Building;
use super::figures::{Overview, Row};
use crate::background::Background;
use crate::bar::bar;
use crate::board::messages::{Message, Messages, Tone};
use crate::context::{Chess, Context, SMALLEST_WINDOW};
use crate::repertoire::openings::{Lesson, Openings, Part};
use crate::route::{Destination, Route};
use crate::target::{Hotspots, Input};
use crate::theme::Theme;
use crate::words::grouped;

const WIDEST_PAGE: u16 = 110;
const BAR_WIDTH: usize = 10;
const COUNT_WIDTH: u16 = 6;
/// What the columns after the chapter's take, with the gaps before them.
const FIGURES_WIDTH: u16 = BAR_WIDTH as u16 + 3 * COUNT_WIDTH + 4 * 2;
const MESSAGE_ROWS: u16 = 3;

#[derive(Clone, Copy, Debug)]
enum Command {
    Drill,
    Rehearse,
    Build,
    Import,
    Back,
    Help,
}

/// A player's chapters, and how far each is learnt.
pub(crate) struct OverviewScreen {
    /// The reading of the files, while it lasts. What was read before stays on show.
    reading: Option<Background<(Openings, Overview)>>,
    building: Option<Building>,
    openings: Option<Arc<Openings>>,
    overview: Overview,
    table: TableState,
    /// Why the last key did nothing.
    refusal: Option<String>,
    popup: Option<Popup>,
}

impl OverviewScreen {
    pub(crate) fn new(context: &Context) -> Result<Self> {
        Ok(Self {
            reading: Some(start_reading(context)?),
            building: None,
            openings: None,
            overview: Overview::default(),
            table: TableState::default(),
            refusal: None,
            popup: None,
        })
    }

    fn take_results(&mut self, context: &Context) {
        if let Some((openings, overview)) = self.reading.as_ref().and_then(Background::take) {
            self.reading = None;
            self.openings = Some(Arc::new(openings));
            self.overview = overview;
        }
        if let Some(report) = self.building.as_ref().and_then(Building::take_report) {
            self.building = None;
            self.popup = Some(Popup::help("From your games", report));
            self.reading = start_reading(context).ok();
        }
    }

    fn selected(&self) -> Option<&Row> {
        self.overview.rows.get(self.table.selection.index())
    }

    /// The colours that a repertoire can be built for: those that have none.
    fn empty_sides(&self) -> Vec<Color> {
        let is_idle = self.reading.is_none() && self.building.is_none();
        let Some(openings) = self.openings.as_ref().filter(|_| is_idle) else { return Vec::new() };
        Color::ALL.into_iter().filter(|&side| openings.books.of(side).is_empty()).collect()
    }

    fn keymap(&self) -> Keymap<Command> {
        let row = self.selected();
        let empty_sides = self.empty_sides();
        let build = match empty_sides[..] {
            [side] => format!("build for {side}"),
            _ => "build".to_owned(),
        };
        let drill = Keymap::from([
            Binding::new("Enter Space", Command::Drill)
                .footer("drill")
                .help("Drill what is due and new in the chosen row."),
            Binding::new("r", Command::Rehearse)
                .when(row.is_some_and(|row| row.counts.new < row.counts.total()))
                .footer("rehearse")
                .help("Go through all that you have learnt of it, due or not."),
        ]);
        drill.showing(Motion::keymap()).when(row.is_some()).chain(Keymap::from([
            Binding::new("b", Command::Build)
                .when(!empty_sides.is_empty())
                .footer(build)
                .help("Build a repertoire from your games, for a colour that has none."),
            Binding::new("i", Command::Import)
                .when(row.is_none() && !empty_sides.is_empty())
                .footer("import games")
                .help("Fetch your games from lichess or chess.com."),
            Binding::new("Esc q", Command::Back).footer("back").help("Go back.").pinned(),
            Binding::new("? F1", Command::Help).footer("help").pinned(),
        ]))
    }

    fn execute(&mut self, command: Command, context: &Context) -> Route {
        match command {
            Command::Drill if self.selected().is_some_and(|row| row.moves_today() == 0) => {
                self.refusal = self.selected().map(Row::today);
            }
            Command::Drill | Command::Rehearse => {
                let is_rehearsal = matches!(command, Command::Rehearse);
                return self.open_lesson(is_rehearsal);
            }
            Command::Build => match Building::start(self.empty_sides(), context) {
                Ok(building) => self.building = Some(building),
                Err(error) => self.refusal = Some(format!("{error:#}")),
            },
            Command::Import => return Route::Open(Destination::Import),
            Command::Back => return Route::Back,
            Command::Help => self.popup = Some(Popup::help("Help", self.keymap().help())),
        }
        Route::Stay
    }

    fn open_lesson(&self, is_rehearsal: bool) -> Route {
        let (Some(openings), Some(row)) = (&self.openings, self.selected()) else {
            return Route::Stay;
        };
        let lesson = Lesson { openings: Arc::clone(openings), part: row.part, is_rehearsal };
        Route::Open(Destination::Drill(lesson))
    }

    /// What the selected row has for today or what is going on, and what is wrong with the files.
    fn messages(&self) -> Vec<Message> {
        let status = if let Some(refusal) = &self.refusal {
            Some(Message(Tone::Warning, refusal.clone()))
        } else if let Some(building) = &self.building {
            Some(Message(Tone::Important, building.status()))
        } else if self.openings.is_none() {
            Some(Message(Tone::Quiet, "Reading your repertoire...".to_owned()))
        } else {
            self.selected().map(|row| Message(Tone::Important, row.today()))
        };
        let problems = self.openings.iter().flat_map(|openings| &openings.books.problems);
        let warnings = self.overview.warnings.iter().chain(problems);
        status
            .into_iter()
            .chain(warnings.map(|text| Message(Tone::Warning, text.clone())))
            .collect()
    }

    fn draw_table(&mut self, frame: &mut Frame, area: Rect, theme: &Theme) {
        let count_column = |title| Column::new(title, COUNT_WIDTH).right_aligned();
        let columns = vec![
            Column::new("Chapter", area.width.saturating_sub(FIGURES_WIDTH)),
            Column::new("", BAR_WIDTH as u16),
            count_column("Learnt"),
            count_column("Due"),
            count_column("New"),
        ];
        let rows = &self.overview.rows;
        let count = |count: usize, style| match count {
            0 => Span::styled("-", theme.quiet),
            _ => Span::styled(grouped(count as u64), style),
        };
        let cell = |row: usize, column: usize| {
            let Row { part, label, counts, .. } = &rows[row];
            let style =
                if matches!(part, Part::Chapter(..)) { Style::new() } else { Style::new().bold() };
            match column {
                0 => Span::styled(label.clone(), style),
                1 => Span::styled(learnt_bar(*counts, theme), theme.accent),
                2 => count(counts.learnt, style),
                3 => count(counts.due, theme.accent),
                _ => count(counts.new, style),
            }
        };
        let table = Table::new(columns, rows.len(), cell, theme.styles());
        frame.render_stateful_widget(table, area, &mut self.table);
    }
}

impl Screen<Chess> for OverviewScreen {
    fn update(&mut self, input: Input, context: &mut Context) -> Route {
        self.take_results(context);
        if input.is_action() {
            self.refusal = None;
        }
        if let Some(popup) = &mut self.popup {
            if popup.update(&input).is_some() {
                self.popup = None;
            }
            return Route::Stay;
        }
        match &input {
            Input::Key(key) => {
                if let Some(command) = self.keymap().command(*key) {
                    return self.execute(command, context);
                }
            }
            Input::Returned => self.reading = start_reading(context).ok(),
            Input::Failure(cause) => self.refusal = Some(cause.clone()),
            _ => {}
        }
        match self.table.update(&input, self.overview.rows.len()) {
            Some(TableEvent::Row(_)) => self.execute(Command::Drill, context),
            _ => Route::Stay,
        }
    }

    fn view(&mut self, frame: &mut Frame, context: &Context, hotspots: &mut Hotspots) {
        let theme = &context.app.theme;
        let window = frame.area();
        let size = Size::new(WIDEST_PAGE.min(window.width - 2), window.height);
        let [title, body, _, messages, footer] =
            Layout::vertical([Length(2), Fill(1), Length(1), Length(MESSAGE_ROWS), Length(1)])
                .areas(widgets::centered(window, size));
        frame.render_widget("Your openings".bold(), title);
        if !self.overview.is_empty() {
            self.draw_table(frame, body, theme);
        } else if self.openings.as_ref().is_some_and(|it| it.books.problems.is_empty()) {
            draw_advice(frame, body, &context.app);
        }
        frame.render_widget(Messages(&self.messages(), theme), messages);
        if let Some(popup) = &mut self.popup {
            popup.keymap().footer(theme.styles()).draw(frame, footer, hotspots);
            popup.draw(frame, window, theme.styles());
        } else {
            self.keymap().footer(theme.styles()).draw(frame, footer, hotspots);
        }
    }

    fn minimum_size(&self, _: &Context) -> Size {
        SMALLEST_WINDOW
    }
}

fn start_reading(context: &Context) -> Result<Background<(Openings, Overview)>> {
    let library = context.app.library();
    let data_folder = context.app.data_folder()?.to_owned();
    Ok(Background::start(&context.waker, move || {
        let openings = Openings::load(&data_folder).ordered_by(&library);
        let overview = Overview::read(&openings, &data_folder);
        (openings, overview)
    }))
}

/// A bar for the share that is learnt.
fn learnt_bar(counts: StageCounts, theme: &Theme) -> String {
    bar(counts.learnt as f64 / counts.total().max(1) as f64, BAR_WIDTH, theme).to_string()
}

fn draw_advice(frame: &mut Frame, area: Rect, chess: &Chess) {
    let accent = chess.theme.accent;
    let command = chess.profile.command("repertoire add FILE --as white");
    let advice = Text::from(vec![
        Line::from("You have no repertoire to drill yet.".bold()),
        Line::default(),
        Line::from(vec![
            "Press ".into(),
            Span::styled("b", accent),
            " to build one from your games. It has what".into(),
        ]),
        Line::from("you usually play, with your repeated errors mended."),
        Line::default(),
        Line::from("Or add a PGN file, or the address of a lichess study:"),
        Line::styled(format!("  {command}"), accent),
    ]);
    let size = Size::new(advice.width() as u16, advice.height() as u16);
    frame.render_widget(advice, widgets::centered(area, size));
}
