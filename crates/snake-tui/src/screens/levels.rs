//! A list of levels beside a picture of the selected one: the campaign, or the player's own.

use std::time::Instant;

use cli_support::text::printable;
use ratatui::Frame;
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};
use snake_core::{Direction, Game, Level, Ruleset, TableId, campaign};
use tui_kit::text;
use tui_kit::widgets::{centered, fits};

use super::{Context, Route, Screen, cycle};
use crate::narration::count;
use crate::session::Mode;
use crate::storage::files::{self, FileError};
use crate::widgets::board::{BoardView, Scale};
use crate::widgets::figures::figure;
use crate::widgets::keys::{Command, Input, KeyHint, Keymap};
use crate::widgets::layout::{self, Layout};
use crate::widgets::theme::Theme;

const SIZE: Size = Size::new(80, 20);
const LIST_WIDTH: u16 = 26;
const NAME_WIDTH: usize = 15;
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
        let (name, seed) = (level.name().to_owned(), level.seed().unwrap_or_default());
        Self { name, game: Ok(Game::new(level, seed)) }
    }

    fn level(&self) -> Option<&Level> {
        self.game.as_ref().ok()?.ruleset().level()
    }

    fn table(&self) -> Option<TableId> {
        Some(TableId::of(&Ruleset::Level(self.level()?.clone()), None))
    }
}

#[derive(Debug)]
pub(crate) struct LevelsScreen {
    is_campaign: bool,
    rows: Vec<Row>,
    selected: usize,
}

impl LevelsScreen {
    /// The campaign, with the level of that `number` selected, or else the next to clear.
    pub(crate) fn campaign(number: Option<usize>, context: &mut Context) -> Self {
        context.profile.refresh();
        let rows: Vec<Row> = campaign::levels().iter().cloned().map(Row::of).collect();
        let number = number.unwrap_or_else(|| context.profile.progress().next_level());
        Self { is_campaign: true, selected: number.clamp(1, rows.len()) - 1, rows }
    }

    /// The files in the player's folder of levels.
    pub(crate) fn own(context: &Context) -> Self {
        let row = |path: std::path::PathBuf| {
            files::read_level(&path).map_or_else(
                |error| {
                    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
                    let fault = match error {
                        FileError::Faulty { fault, .. } => fault,
                        FileError::Unreadable { cause, .. } => cause.to_string(),
                    };
                    Row { name, game: Err(fault) }
                },
                Row::of,
            )
        };
        let rows = files::list(&context.profile.levels_folder()).into_iter().map(row).collect();
        Self { is_campaign: false, rows, selected: 0 }
    }

    fn is_open(&self, index: usize, context: &Context) -> bool {
        !self.is_campaign || context.profile.progress().is_open(index + 1)
    }

    fn execute(&mut self, command: Command, context: &mut Context) -> Option<Route> {
        let row = self.rows.get(self.selected);
        match command {
            Command::Go(way) => {
                let forward = matches!(way, Direction::Down | Direction::Right);
                self.selected = cycle(self.selected, forward, self.rows.len());
            }
            Command::Accept if self.is_open(self.selected, context) => {
                return Some(Route::Play(Mode::Level(row?.level()?.clone())));
            }
            Command::RaceGhost => {
                let table = row?.table()?;
                if let Some(best) = context.profile.scores().table(&table).get(1).cloned() {
                    let replay = context.verified_replay(&best)?;
                    return context.race(replay, &table);
                }
                context.remark("This level has no score to race yet");
            }
            Command::ShowScores => return Some(Route::Scores(row?.table()?, 1)),
            Command::ShowMenu => return Some(Route::Menu),
            Command::Back => return Some(Route::Back),
            Command::Quit => return Some(Route::Quit),
            _ => {}
        }
        None
    }

    fn list_row(&self, index: usize, theme: Theme, context: &Context) -> Line<'static> {
        let name = &self.rows[index].name;
        if !self.is_campaign {
            let style = if self.rows[index].game.is_ok() { Style::new() } else { theme.alarm() };
            return Line::styled(
                format!(" {}", text::fit(name, NAME_WIDTH + 7, theme.charset)),
                style,
            );
        }
        let label = format!(" {:>2} {} ", index + 1, text::fit(name, NAME_WIDTH, theme.charset));
        if self.is_open(index, context) {
            Line::from_iter([
                label.into(),
                theme.stars(context.profile.progress().stars(index + 1)),
            ])
        } else {
            Line::styled(label, theme.muted())
        }
    }

    /// What clears the level and earns its stars, and how the player has done.
    fn goal(&self, level: &Level, theme: Theme, context: &Context) -> Line<'static> {
        if !self.is_open(self.selected, context) {
            return "Locked: clear more of the levels before it".into();
        }
        let apples =
            level.target().map_or("No target".to_owned(), |apples| count(apples as usize, "apple"));
        let mut spans: Vec<Span> = vec![apples.into()];
        for (stars, steps) in [3, 2].into_iter().zip(level.star_steps().into_iter().flatten()) {
            spans.extend(["   ".into(), theme.stars(stars), format!(" {steps} steps").into()]);
        }
        let best =
            context.profile.progress().best_steps(self.selected + 1).filter(|_| self.is_campaign);
        spans.extend(
            best.map(|steps| Span::styled(format!("   Your best {steps}"), theme.accent())),
        );
        spans.into()
    }
}

impl Screen for LevelsScreen {
    fn update(&mut self, input: Input, _now: Instant, context: &mut Context) -> Option<Route> {
        let Input::Command(command) = input else { return None };
        self.execute(command, context)
    }

    fn keymap(&self) -> Keymap {
        Keymap::Levels
    }

    fn body_size(&self, context: &Context) -> Size {
        layout::flexible(SIZE, context.window)
    }

    fn hints(&self, _context: &Context) -> Vec<KeyHint> {
        let own =
            [("Enter", "play"), ("Up/Down", "choose"), ("g", "race your best"), ("t", "scores")];
        own.into_iter()
            .filter(|_| !self.rows.is_empty())
            .chain([("q", "quit"), ("Esc", "menu")])
            .collect()
    }

    fn view(&self, frame: &mut Frame, layout: &Layout, context: &Context) {
        let (theme, body) = (layout.theme, layout.body);
        if self.is_campaign {
            let stars = context.profile.progress().total_stars();
            let most = self.rows.len() * usize::from(Level::MAX_STARS);
            layout.header(frame, "Campaign", &[figure("Stars", format!("{stars} of {most}"), 0)]);
        } else {
            layout.header(frame, "Your levels", &[]);
        }
        let top = Rect { height: body.height - CAPTION_HEIGHT, ..body };
        let Some(row) = self.rows.get(self.selected) else {
            let folder = context.profile.levels_folder();
            return paragraph(frame, body, &format!("{HOW_TO_DRAW} {}", folder.display()));
        };

        let (block, list) = (theme.panel("Levels"), Rect { width: LIST_WIDTH, ..top });
        let rows = (0..self.rows.len()).map(|index| self.list_row(index, theme, context));
        layout::list(frame, block.inner(list), rows.collect(), self.selected, theme);
        frame.render_widget(block, list);

        let stage = Rect { x: list.right(), ..top }.intersection(top);
        match &row.game {
            Ok(game) if fits(Scale::Small.size(game.board()), stage.as_size()) => {
                let area = centered(stage, Scale::Small.size(game.board()));
                BoardView::new(game, theme, area).draw(frame.buffer_mut());
            }
            Ok(game) => paragraph(
                frame,
                stage,
                &format!("{}x{} cells", game.board().width(), game.board().height()),
            ),
            Err(fault) => paragraph(frame, stage, fault),
        }
        if let Some(level) = row.level() {
            let hint = text::truncate(&printable(level.hint()), body.width.into(), theme.charset)
                .into_owned();
            let caption = [Line::styled(hint, theme.muted()), self.goal(level, theme, context)];
            frame.render_widget(
                Text::from_iter(caption).centered(),
                Rect { y: top.bottom(), ..body }.intersection(body),
            );
        }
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
