//! The screen of settings.

use ratatui::Frame;
use ratatui::layout::Size;
use ratatui::style::Style;
use ratatui::text::{Line, Text};
use ratatui::widgets::Padding;
use snake_core::{Density, Difficulty, Direction, Pace};
use terminal_session::Charset;

use super::keys::Hint;
use super::page::Page;
use crate::preferences::{Choice, Preferences, SizeChoice};

/// No larger than the smallest window that plays, since this is the way out of a board too large.
pub(super) const SIZE: Size = Size::new(40, 10);
pub(super) const HINTS: &[Hint] =
    &[("Up/Down", "choose"), ("Left/Right", "change"), ("?", "help"), ("Esc", "back")];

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
}

const ROWS: [Row; 6] =
    [Row::Difficulty, Row::Pace, Row::Density, Row::Size, Row::Edges, Row::Drawing];

#[derive(Clone, Debug, Default)]
pub(super) struct SettingsScreen {
    selected: usize,
}

impl SettingsScreen {
    /// Moves the selection up or down, or says what going left or right chooses.
    pub(super) fn go(&mut self, way: Direction, current: Preferences) -> Option<Choice> {
        match way {
            Direction::Up => self.selected = (self.selected + ROWS.len() - 1) % ROWS.len(),
            Direction::Down => self.selected = (self.selected + 1) % ROWS.len(),
            Direction::Left | Direction::Right => return ROWS[self.selected].adjust(way, current),
        }
        None
    }

    /// `outlook` is a line on what the settings lead to.
    pub(super) fn view(&self, frame: &mut Frame, page: &Page, current: Preferences, outlook: &str) {
        let theme = page.theme;
        let (left, right) = theme.charset.pick(("◄", "►"), ("<", ">"));
        let mut lines: Vec<Line> = ROWS
            .into_iter()
            .map(|row| {
                let (label, value) = row.describe(current);
                let (left, right, style) = if row == ROWS[self.selected] {
                    (left, right, theme.selected())
                } else {
                    (" ", " ", Style::new())
                };
                Line::styled(format!(" {label:<14}{left} {value:^16} {right} "), style)
            })
            .collect();
        lines.extend(["".into(), Line::styled(outlook, theme.muted()).centered()]);

        let title = Line::styled(" Settings ", theme.accent()).centered();
        let block = theme.charset.block().border_style(theme.muted()).title(title);
        let block = block.padding(Padding::horizontal(1));
        frame.render_widget(Text::from(lines), block.inner(page.body));
        frame.render_widget(block, page.body);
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
            Self::Edges => ("Edges", if current.wraps { "wrap" } else { "walls" }.into()),
            Self::Drawing => ("Drawing", current.charset.pick("Unicode", "ASCII").into()),
        }
    }

    fn adjust(self, way: Direction, current: Preferences) -> Option<Choice> {
        match self {
            Self::Difficulty => current
                .difficulty()
                .map_or(Some(Difficulty::Normal), |level| neighbour(Difficulty::ALL, &level, way))
                .map(Choice::Difficulty),
            Self::Pace => {
                let paces = Pace::MILLISECONDS.step_by(PACE_STEP.into()).filter_map(Pace::new);
                neighbour(paces, &current.pace, way).map(Choice::Pace)
            }
            Self::Density => {
                let densities = Density::PERCENT.filter_map(Density::new);
                neighbour(densities, &current.density, way).map(Choice::Density)
            }
            Self::Size => {
                let fixed =
                    |(width, height)| SizeChoice::Fixed(snake_core::Size::at_most(width, height));
                let sizes = BOARD_SIZES.map(fixed).into_iter().chain([SizeChoice::Fit]);
                neighbour(sizes, &current.size, way).map(Choice::Size)
            }
            Self::Edges => Some(Choice::Wrap(!current.wraps)),
            Self::Drawing => Some(Choice::Ascii(current.charset != Charset::Ascii)),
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
