//! The screen of settings.

use std::time::Instant;

use ratatui::Frame;
use ratatui::layout::Size;
use ratatui::text::Line;
use snake_core::{Density, Difficulty, Direction, Pace, TableId};

use super::{Context, Route, Screen, cycle};
use crate::narration;
use crate::storage::{Choice, Preferences, Shade, SizeChoice};
use crate::widgets::keys::{Command, Input, KeyHint, Keymap};
use crate::widgets::layout::{self, Layout};

const SIZE: Size = Size::new(40, ROWS.len() as u16 + 3);
const BOARD_SIZES: [(u16, u16); 7] =
    [(8, 8), (12, 12), (20, 16), (30, 20), (38, 20), (48, 30), (58, 36)];
const PACE_STEP: u16 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Row {
    Difficulty,
    Pace,
    Density,
    Size,
    Edges,
    Drawing,
    Theme,
}

const ROWS: [Row; 7] =
    [Row::Difficulty, Row::Pace, Row::Density, Row::Size, Row::Edges, Row::Drawing, Row::Theme];

#[derive(Debug, Default)]
pub(crate) struct SettingsScreen {
    selected: usize,
}

impl Screen for SettingsScreen {
    fn update(&mut self, input: Input, _now: Instant, context: &mut Context) -> Option<Route> {
        let Input::Command(command) = input else { return None };
        match command {
            Command::Go(way @ (Direction::Up | Direction::Down)) => {
                self.selected = cycle(self.selected, way == Direction::Down, ROWS.len());
            }
            Command::Go(way) => {
                let choice = ROWS[self.selected].adjust(way, context.profile.preferences())?;
                context.profile.choose(choice);
            }
            Command::ShowMenu => return Some(Route::Menu),
            Command::Back => return Some(Route::Back),
            Command::Quit => return Some(Route::Quit),
            _ => {}
        }
        None
    }

    fn keymap(&self) -> Keymap {
        Keymap::Settings
    }

    fn body_size(&self, context: &Context) -> Size {
        layout::flexible(SIZE, context.window)
    }

    fn hints(&self, _context: &Context) -> Vec<KeyHint> {
        vec![("Up/Down", "choose"), ("Left/Right", "change"), ("?", "help"), ("Esc", "back")]
    }

    fn status(&self, context: &Context) -> Option<String> {
        let settings = context.profile.preferences().settings(context.fitting_size());
        Some(narration::table_title(&TableId::Classic(settings.into())))
    }

    fn view(&self, frame: &mut Frame, layout: &Layout, context: &Context) {
        let theme = layout.theme;
        let rows = ROWS.into_iter().map(|row| {
            let (label, value) = row.describe(context.profile.preferences());
            let value = format!("{value:^16}");
            let value = if row == ROWS[self.selected] {
                theme.adjustable(&value)
            } else {
                format!("  {value}")
            };
            Line::from(format!("  {label:<14}{value}"))
        });
        let block = theme.panel("Settings");
        layout::list(frame, block.inner(layout.body), rows.collect(), self.selected, theme);
        frame.render_widget(block, layout.body);
    }
}

impl Row {
    fn describe(self, current: Preferences) -> (&'static str, String) {
        match self {
            Self::Difficulty => {
                ("Difficulty", current.difficulty().map_or("custom", Difficulty::name).into())
            }
            Self::Pace => ("Tick", format!("{} ms", current.pace.milliseconds())),
            Self::Density => ("Obstacles", format!("{}%", current.density.percent())),
            Self::Size => ("Size", current.size.to_string()),
            Self::Edges => ("Edges", if current.wraps { "open" } else { "walls" }.into()),
            Self::Drawing => ("Drawing", if current.ascii { "ASCII" } else { "Unicode" }.into()),
            Self::Theme => {
                ("Theme", if current.shade == Shade::Dark { "dark" } else { "light" }.into())
            }
        }
    }

    fn adjust(self, way: Direction, current: Preferences) -> Option<Choice> {
        match self {
            Self::Difficulty => current
                .difficulty()
                .map_or(Some(Difficulty::Normal), |difficulty| {
                    neighbour(Difficulty::ALL, &difficulty, way)
                })
                .map(Choice::Difficulty),
            Self::Pace => {
                let paces = Pace::MILLISECONDS.step_by(PACE_STEP.into()).filter_map(Pace::new);
                neighbour(paces, &current.pace, way).map(Choice::Tick)
            }
            Self::Density => {
                let densities = Density::PERCENT.filter_map(Density::new);
                neighbour(densities, &current.density, way).map(Choice::Obstacles)
            }
            Self::Size => {
                let fixed =
                    |(width, height)| SizeChoice::Fixed(snake_core::Size::at_most(width, height));
                let sizes = BOARD_SIZES.map(fixed).into_iter().chain([SizeChoice::Fit]);
                neighbour(sizes, &current.size, way).map(Choice::Size)
            }
            Self::Edges => Some(Choice::Wrap(!current.wraps)),
            Self::Drawing => Some(Choice::Ascii(!current.ascii)),
            Self::Theme => Some(Choice::Theme(if current.shade == Shade::Dark {
                Shade::Light
            } else {
                Shade::Dark
            })),
        }
    }
}

/// The next of `values` to the right or left of `current`, which a flag may have put between two.
fn neighbour<T: Ord>(
    values: impl IntoIterator<Item = T>,
    current: &T,
    way: Direction,
) -> Option<T> {
    let values = values.into_iter();
    if way == Direction::Right {
        values.filter(|value| value > current).min()
    } else {
        values.filter(|value| value < current).max()
    }
}
