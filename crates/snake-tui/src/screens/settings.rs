//! The screen of settings.

use ratatui::Frame;
use ratatui::layout::{Margin, Size};
use ratatui::text::Line;
use snake_core::{Density, Difficulty, Pace, TableId};
use tui_kit::Keymap;
use tui_kit::widgets::{Field, Form, FormEvent, FormState};

use super::destination::Route;
use super::keys;
use super::page::Page;
use super::shared::{Context, Input, fitting_size};
use crate::narration;
use crate::storage::{Choice, Preferences, Shade, SizeChoice};
use crate::widgets::layout::{self, Layout};

const SIZE: Size = Size::new(40, SETTINGS.len() as u16 + 3);
const VALUE_WIDTH: usize = 16;
const BOARD_SIZES: [(u16, u16); 7] =
    [(8, 8), (12, 12), (20, 16), (30, 20), (38, 20), (48, 30), (58, 36)];
const PACE_STEP: u16 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Setting {
    Difficulty,
    Pace,
    Density,
    Size,
    Edges,
    Drawing,
    Theme,
}

const SETTINGS: [(Setting, &str); 7] = [
    (Setting::Difficulty, "Difficulty"),
    (Setting::Pace, "Tick"),
    (Setting::Density, "Obstacles"),
    (Setting::Size, "Size"),
    (Setting::Edges, "Edges"),
    (Setting::Drawing, "Drawing"),
    (Setting::Theme, "Theme"),
];

#[derive(Clone, Debug)]
pub(crate) enum Command {
    Select(isize),
    Change(isize),
    Leave(Route),
}

#[derive(Debug)]
pub(crate) struct SettingsScreen {
    form: FormState<Setting>,
}

impl SettingsScreen {
    pub(crate) fn new() -> Self {
        Self {
            form: FormState::new(SETTINGS.map(|(setting, label)| Field::choice(setting, label))),
        }
    }
}

impl Page for SettingsScreen {
    type Command = Command;

    fn keymap(&self, _context: &Context) -> Keymap<Command> {
        Keymap::from([
            keys::vertical(Command::Select).footer("choose").help("choose a setting"),
            keys::horizontal(Command::Change).footer("change").help("change it"),
        ])
        .chain(keys::ways_out("Esc o Enter", Command::Leave).into())
    }

    fn execute(&mut self, command: Command, context: &mut Context) -> Route {
        let profile = &mut context.app.profile;
        match command {
            Command::Select(step) => self.form.move_focus(step),
            Command::Change(step) => {
                if let Some(choice) = self.form.focused().adjust(step, profile.preferences()) {
                    profile.choose(choice);
                }
            }
            Command::Leave(route) => return route,
        }
        Route::Stay
    }

    fn update(&mut self, input: &Input, context: &mut Context) -> Route {
        match self.form.update(input) {
            Some(FormEvent::Stepped(_, step)) => self.execute(Command::Change(step), context),
            _ => Route::Stay,
        }
    }

    fn body_size(&self, context: &Context) -> Size {
        layout::flexible(SIZE, context.window)
    }

    fn status(&self, context: &Context) -> Option<String> {
        let settings = context.app.profile.preferences().settings(fitting_size(context.window));
        Some(narration::table_title(&TableId::Classic(settings.into())))
    }

    fn view(&mut self, frame: &mut Frame, layout: &Layout, context: &Context) {
        let preferences = context.app.profile.preferences();
        let describe =
            |setting: &Setting| Line::from(format!("{:^VALUE_WIDTH$}", setting.value(preferences)));
        layout.notice(frame);
        frame.render_widget(layout.theme.panel("Settings"), layout.body);
        let area = layout.body.inner(Margin::new(3, 1));
        Form::new(describe, layout.theme.styles()).draw(frame, area, &mut self.form);
    }
}

impl Setting {
    fn value(self, current: Preferences) -> String {
        match self {
            Self::Difficulty => current.difficulty().map_or("custom", Difficulty::name).into(),
            Self::Pace => format!("{} ms", current.pace.milliseconds()),
            Self::Density => format!("{}%", current.density.percent()),
            Self::Size => current.size.to_string(),
            Self::Edges => if current.wraps { "open" } else { "walls" }.into(),
            Self::Drawing => if current.ascii { "ASCII" } else { "Unicode" }.into(),
            Self::Theme => if current.shade == Shade::Dark { "dark" } else { "light" }.into(),
        }
    }

    /// The value one `step` up or down from the `current` one, if there is one.
    fn adjust(self, step: isize, current: Preferences) -> Option<Choice> {
        match self {
            Self::Difficulty => {
                let Some(difficulty) = current.difficulty() else {
                    return Some(Choice::Difficulty(Difficulty::Normal));
                };
                neighbour(Difficulty::ALL, &difficulty, step).map(Choice::Difficulty)
            }
            Self::Pace => {
                let paces = Pace::MILLISECONDS.step_by(PACE_STEP.into()).filter_map(Pace::new);
                neighbour(paces, &current.pace, step).map(Choice::Tick)
            }
            Self::Density => {
                let densities = Density::PERCENT.filter_map(Density::new);
                neighbour(densities, &current.density, step).map(Choice::Obstacles)
            }
            Self::Size => {
                let fixed =
                    |(width, height)| SizeChoice::Fixed(snake_core::Size::at_most(width, height));
                let sizes = BOARD_SIZES.map(fixed).into_iter().chain([SizeChoice::Fit]);
                neighbour(sizes, &current.size, step).map(Choice::Size)
            }
            Self::Edges => Some(Choice::Wrap(!current.wraps)),
            Self::Drawing => Some(Choice::Ascii(!current.ascii)),
            Self::Theme => {
                let other = if current.shade == Shade::Dark { Shade::Light } else { Shade::Dark };
                Some(Choice::Theme(other))
            }
        }
    }
}

/// The next of `values` above or below `current`, which a flag may have put between two.
fn neighbour<T: Ord>(values: impl IntoIterator<Item = T>, current: &T, step: isize) -> Option<T> {
    let values = values.into_iter();
    if step > 0 {
        values.filter(|value| value > current).min()
    } else {
        values.filter(|value| value < current).max()
    }
}
