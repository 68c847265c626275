//! A list of levels beside a picture of the selected one: the campaign, or the player's own.

use std::path::Path;

use cli_support::text::printable;
use ratatui::Frame;
use ratatui::layout::{Margin, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};
use snake_core::campaign::Chapter;
use snake_core::{Game, Level, TableId, campaign};
use tui_kit::widgets::{Column, Motion, Selection, Table, TableEvent, TableState, centered, fits};
use tui_kit::{Binding, Keymap, text};

use super::destination::{Destination, Route};
use super::keys;
use super::page::Page;
use super::shared::{Context, Input};
use crate::narration::count;
use crate::session::Mode;
use crate::storage::CampaignProgress;
use crate::storage::files::{self, FileError};
use crate::widgets::board::{BoardView, Scale};
use crate::widgets::figures::figure;
use crate::widgets::layout::{self, Layout};
use crate::widgets::theme::Theme;
use crate::widgets::wall::Wall;

/// The list's width, without and with the names of the chapters.
const LIST_WIDTHS: [u16; 2] = [26, 39];
/// The room for the campaign's largest level, with small cells and with large ones.
const PICTURE_SIZES: [Size; 2] = [Size::new(54, 18), Size::new(106, 34)];
/// The rows under the list and the picture, for the level's goal and its hint.
const CAPTION_HEIGHT: u16 = 2;
const HOW_TO_DRAW: &str = "Draw a maze in a text file, with # for wall, . for floor and S for the \
                           start. Play it with snake-tui --level FILE, or put it in";

#[derive(Debug)]
struct Row {
    name: String,
    /// The level before its first step, or why there is none.
    game: Result<Game, String>,
}

impl Row {
    fn of(level: Level) -> Self {
        let name = level.name().to_owned();
        let seed = level.seed().unwrap_or_default();
        Self { name, game: Ok(Game::new(level, seed)) }
    }

    fn read(path: &Path) -> Self {
        let fault = match files::read_level(path) {
            Ok(level) => return Self::of(level),
            Err(FileError::Faulty { fault, .. }) => fault.to_string(),
            Err(FileError::Unreadable { cause, .. }) => cause.to_string(),
        };
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Self { name, game: Err(fault) }
    }

    fn level(&self) -> Option<&Level> {
        self.game.as_ref().ok()?.ruleset().level()
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Command {
    Select(isize),
    Play,
    RaceGhost,
    ShowScores,
    ShowFinale,
    Leave(Route),
}

#[derive(Debug)]
pub(crate) struct LevelsScreen {
    is_campaign: bool,
    rows: Vec<Row>,
    list: TableState,
    /// If it is not, going back opens the menu all the same.
    is_over_menu: bool,
}

impl LevelsScreen {
    /// The campaign, over the menu, at the next level to clear.
    pub(crate) fn campaign(context: &mut Context) -> Self {
        context.app.profile.refresh();
        let rows = campaign::levels().iter().cloned().map(Row::of).collect();
        let mut screen = Self { is_campaign: true, ..Self::new(rows) };
        screen.select_number(context.app.profile.progress().next_level());
        screen
    }

    /// The campaign, over a game, at the level of that `number`.
    pub(crate) fn campaign_at(number: usize, context: &mut Context) -> Self {
        let mut screen = Self { is_over_menu: false, ..Self::campaign(context) };
        screen.select_number(number);
        screen
    }

    /// The files in the player's folder of levels.
    pub(crate) fn own(context: &Context) -> Self {
        let paths = files::list(&context.app.profile.levels_folder());
        Self::new(paths.iter().map(|path| Row::read(path)).collect())
    }

    fn new(rows: Vec<Row>) -> Self {
        let mut list = TableState::default();
        list.selection = Selection::wrapping();
        Self { is_campaign: false, rows, list, is_over_menu: true }
    }

    fn select_number(&mut self, number: usize) {
        self.list.selection.select(number.clamp(1, self.rows.len()) - 1);
    }

    fn index(&self) -> usize {
        self.list.selection.index()
    }

    fn selected(&self) -> Option<&Row> {
        self.rows.get(self.index())
    }

    /// The selected level's table and its mode, unless its file has a fault.
    fn selected_game(&self) -> Option<(TableId, Mode)> {
        let level = self.selected()?.level()?;
        let number = self.index() + 1;
        Some(if self.is_campaign {
            (TableId::Campaign(number), Mode::Campaign(number))
        } else {
            (TableId::Level(level.id()), Mode::Level(level.clone()))
        })
    }

    fn is_open(&self, index: usize, context: &Context) -> bool {
        !self.is_campaign || context.app.profile.progress().is_open(index + 1)
    }

    fn race_best(&self, context: &mut Context) -> Route {
        let Some((table, _)) = self.selected_game() else { return Route::Stay };
        let Some(best) = context.app.profile.scores().table(&table).best().cloned() else {
            context.app.remark("This level has no score to race yet");
            return Route::Stay;
        };
        let Some(game) = context.app.verified_game(&table, &best) else { return Route::Stay };
        context.app.race(game)
    }

    fn chapter(&self, index: usize) -> Option<Chapter> {
        if self.is_campaign { Chapter::of(index + 1) } else { None }
    }

    /// A level's name. In the campaign, also its chapter if it is the first of one, a sample of its
    /// walls, and its stars if it is open.
    fn cells(&self, index: usize, theme: Theme, context: &Context) -> Vec<Span<'static>> {
        let Row { name, game } = &self.rows[index];
        let Some(chapter) = self.chapter(index) else {
            let style = if game.is_ok() { Style::new() } else { theme.alarm() };
            return vec![Span::styled(format!(" {name}"), style)];
        };
        let number = index + 1;
        let heading = if number == *chapter.numbers().start() { chapter.name() } else { "" };
        let mut label = Span::from(format!("{number:>2} {name}"));
        let mut stars = theme.stars(context.app.profile.progress().stars(number));
        if !self.is_open(index, context) {
            label = label.style(theme.muted());
            stars = Span::default();
        }
        vec![heading.into(), Wall::new(Some(chapter), theme).sample(1), label, stars]
    }

    fn draw_list(&mut self, frame: &mut Frame, area: Rect, theme: Theme, context: &Context) {
        let inside = area.inner(Margin::new(1, 1));
        let columns = if self.is_campaign {
            // The chapters' names are the first to go in a narrow list.
            vec![
                Column::new("", 12).right_aligned(),
                Column::new("", 1).priority(1),
                Column::new("", 18).priority(1),
                Column::new("", Level::MAX_STARS.into()).priority(1),
            ]
        } else {
            vec![Column::new("", inside.width)]
        };
        let title = match self.chapter(self.index()) {
            Some(chapter) if area.width < LIST_WIDTHS[1] => chapter.name(),
            _ => "Levels",
        };
        let mut list = std::mem::take(&mut self.list);
        let cell = |row, column| self.cells(row, theme, context).swap_remove(column);
        let table = Table::new(columns, self.rows.len(), cell, theme.styles()).gap(1);
        frame.render_widget(theme.panel(title), area);
        frame.render_stateful_widget(table, inside, &mut list);
        self.list = list;
    }

    /// What clears the level and earns its stars, and how the player has done.
    fn goal(&self, level: &Level, theme: Theme, context: &Context) -> Line<'static> {
        if !self.is_open(self.index(), context) {
            return "Locked: clear more of the levels before it".into();
        }
        let mut line = match level.target() {
            Some(apples) => Line::from(count(apples as usize, "apple")),
            None => Line::from("No target"),
        };
        for (stars, steps) in [3, 2].into_iter().zip(level.star_steps().into_iter().flatten()) {
            line.extend(["   ".into(), theme.stars(stars), format!(" {steps} steps").into()]);
        }
        if self.is_campaign
            && let Some(steps) = context.app.profile.progress().best_steps(self.index() + 1)
        {
            line.push_span(Span::styled(format!("   Your best {steps}"), theme.accent()));
        }
        line
    }
}

impl Page for LevelsScreen {
    type Command = Command;

    fn keymap(&self, context: &Context) -> Keymap<Command> {
        let is_complete = self.is_campaign && context.app.profile.progress().is_complete();
        Keymap::from([
            Binding::new("Enter Space", Command::Play).footer("play").help("play the level"),
            Binding::new("e", Command::ShowFinale)
                .when(is_complete)
                .footer("ending")
                .help("see the ending again"),
            keys::vertical(Command::Select).footer("choose").help("choose another"),
            keys::horizontal(Command::Select),
            Binding::new("g", Command::RaceGhost).footer("race your best").help("race your best"),
            Binding::new("t", Command::ShowScores).footer("scores").help("see its scores"),
        ])
        .when(!self.rows.is_empty())
        .chain(keys::ways_out("Esc", Command::Leave).into())
    }

    fn execute(&mut self, command: Command, context: &mut Context) -> Route {
        match command {
            Command::Select(step) => self.list.selection.go(Motion::Rows(step), self.rows.len()),
            Command::Play => {
                if let Some((_, mode)) = self.selected_game()
                    && self.is_open(self.index(), context)
                {
                    return Destination::Play(mode).route();
                }
            }
            Command::RaceGhost => return self.race_best(context),
            Command::ShowScores => {
                if let Some((table, _)) = self.selected_game() {
                    return Destination::Scores(table, 1).route();
                }
            }
            Command::ShowFinale => return Destination::Finale.route(),
            Command::Leave(Route::Back) if !self.is_over_menu => return Destination::Menu.route(),
            Command::Leave(route) => return route,
        }
        Route::Stay
    }

    /// One click shows a level, and another plays it.
    fn update(&mut self, input: &Input, context: &mut Context) -> Route {
        let selected = self.index();
        if self.list.update(input, self.rows.len()) == Some(TableEvent::Row(selected)) {
            return self.execute(Command::Play, context);
        }
        Route::Stay
    }

    fn body_size(&self, context: &Context) -> Size {
        let room = layout::room_in(context.window);
        let beside_list = |picture: Size| {
            let list_height = self.rows.len().min(room.height.into()) as u16 + 2;
            let height = picture.height.max(list_height) + CAPTION_HEIGHT;
            Size::new(LIST_WIDTHS[1] + picture.width, height)
        };
        let [small, large] = PICTURE_SIZES.map(beside_list);
        layout::flexible(if fits(large, room) { large } else { small }, context.window)
    }

    fn view(&mut self, frame: &mut Frame, layout: &Layout, context: &Context) {
        let Layout { theme, body, .. } = *layout;
        if self.is_campaign {
            let stars = context.app.profile.progress().total_stars();
            let most = CampaignProgress::most_stars();
            layout.header(frame, "Campaign", &[figure("Stars", format!("{stars} of {most}"), 0)]);
        } else {
            layout.header(frame, "Your levels", &[]);
        }
        if self.rows.is_empty() {
            let folder = context.app.profile.levels_folder();
            return paragraph(frame, body, &format!("{HOW_TO_DRAW} {}", folder.display()));
        }

        let top = Rect { height: body.height - CAPTION_HEIGHT, ..body };
        let is_wide = body.width >= LIST_WIDTHS[1] + PICTURE_SIZES[0].width;
        let list = Rect { width: LIST_WIDTHS[usize::from(is_wide)], ..top };
        self.draw_list(frame, list, theme, context);
        let row = &self.rows[self.index()];
        let picture = Rect { x: list.right(), ..top }.intersection(top);
        draw_picture(frame, picture, row, self.chapter(self.index()), theme);
        if let Some(level) = row.level() {
            let hint = printable(level.hint());
            let hint = text::truncate(&hint, body.width.into(), theme.charset);
            let caption = [Line::styled(hint, theme.muted()), self.goal(level, theme, context)];
            let area = Rect { y: top.bottom(), height: CAPTION_HEIGHT, ..body };
            frame.render_widget(Text::from_iter(caption).centered(), area);
        }
    }
}

/// Draws the level if it fits, and otherwise its size or its fault.
fn draw_picture(frame: &mut Frame, area: Rect, row: &Row, chapter: Option<Chapter>, theme: Theme) {
    let game = match &row.game {
        Ok(game) => game,
        Err(fault) => return paragraph(frame, area, fault),
    };
    let board = game.board();
    let size = Scale::size_within(board, area.as_size());
    if fits(size, area.as_size()) {
        BoardView::new(game, theme, centered(area, size))
            .with_chapter(chapter)
            .draw(frame.buffer_mut());
    } else {
        paragraph(frame, area, &format!("{}x{} cells", board.width(), board.height()));
    }
}

/// Draws `message` in the middle of `area`, wrapped.
fn paragraph(frame: &mut Frame, area: Rect, message: &str) {
    let message = printable(message);
    let lines =
        Text::from_iter(text::wrap(&message, usize::from(area.width).saturating_sub(4).max(1)));
    let place = centered(area, Size::new(area.width, lines.height() as u16));
    frame.render_widget(lines.centered(), place);
}
