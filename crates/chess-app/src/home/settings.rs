//! The settings screen. Each change shows at once, and is remembered at once.

use chess_core::{Color, Role};
use clap::ValueEnum;
use ratatui::Frame;
use ratatui::layout::Size;
use ratatui::text::{Line, Span};
use tui_kit::Screen;
use tui_kit::widgets::{Field, FormEvent, FormState};

use crate::board::messages::{Message, Tone};
use crate::context::{Chess, Context, SMALLEST_WINDOW};
use crate::preferences::{BoardColors, Glyphs, Preference, Preferences};
use crate::route::Route;
use crate::target::{Hotspots, Input};
use crate::{banner, fields, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Setting {
    Board,
    Pieces,
    Name,
    Level,
    Bell,
}

pub(crate) struct SettingsScreen {
    form: FormState<Setting>,
    /// Why the last change will not outlast this launch.
    failure: Option<String>,
}

impl SettingsScreen {
    pub(crate) fn new(chess: &Chess) -> Self {
        let fields = [
            Field::choice(Setting::Board, "Board"),
            Field::choice(Setting::Pieces, "Pieces"),
            fields::name(Setting::Name, "Your name", &chess.preferences.name),
            Field::choice(Setting::Level, "Level"),
            Field::choice(Setting::Bell, "Bell"),
        ];
        Self { form: FormState::new(fields).with_button("Done"), failure: None }
    }

    /// What `setting` becomes after an edit, or after a `step` through its values.
    fn changed(&self, setting: Setting, step: isize, preferences: &Preferences) -> Preference {
        let Preferences { theme, glyphs, level, bell, .. } = *preferences;
        match setting {
            Setting::Board => {
                Preference::Theme(fields::cycled(BoardColors::value_variants(), theme, step))
            }
            Setting::Pieces => {
                Preference::Glyphs(fields::cycled(Glyphs::value_variants(), glyphs, step))
            }
            Setting::Name => Preference::Name(self.form.text(&setting).to_owned()),
            Setting::Bell => Preference::Bell(bell.toggled()),
            Setting::Level => Preference::Level(fields::stepped_level(level, step)),
        }
    }

    fn explanation(&self, preferences: &Preferences) -> Message {
        if let Some(failure) = &self.failure {
            return Message(Tone::Warning, failure.clone());
        }
        let text = match self.form.focused() {
            Setting::Board => "The colours of the squares.".to_owned(),
            Setting::Pieces => {
                let value = preferences.glyphs.to_possible_value();
                let help = value.and_then(|value| value.get_help().cloned());
                format!("{}.", help.unwrap_or_default())
            }
            Setting::Name => "It goes into your games against the computer.".to_owned(),
            Setting::Bell => "It rings on your turn in a game on lichess.".to_owned(),
            Setting::Level => format!("The computer {}.", preferences.level.description()),
        };
        Message(Tone::Quiet, text)
    }
}

/// How the present choice of `setting` is shown.
fn value(setting: Setting, Chess { preferences, theme, .. }: &Chess) -> Line<'static> {
    match setting {
        Setting::Board => format!("{:?}", preferences.theme).into(),
        Setting::Pieces => {
            let mut line = Line::from(format!("{:<10}", format!("{:?}", preferences.glyphs)));
            for side in Color::ALL {
                for role in [Role::King, Role::Knight, Role::Pawn] {
                    let sample = format!(" {} ", theme.symbol(role.of(side)));
                    line.push_span(Span::styled(sample, theme.off_board(side)));
                }
            }
            line
        }
        Setting::Name => Line::default(),
        Setting::Bell => format!("{:?}", preferences.bell).into(),
        Setting::Level => words::level(preferences.level).into(),
    }
}

impl Screen<Chess> for SettingsScreen {
    fn update(&mut self, input: Input, context: &mut Context) -> Route {
        let preferences = &context.app.preferences;
        let preference = match self.form.update(&input) {
            Some(FormEvent::Submitted | FormEvent::Cancelled) => return Route::Back,
            Some(FormEvent::Stepped(setting, step)) => {
                Some(self.changed(setting, step, preferences))
            }
            Some(FormEvent::Edited(setting)) => Some(self.changed(setting, 0, preferences)),
            Some(FormEvent::Left(_)) => {
                self.failure = None;
                None
            }
            None if self.form.focused() == Setting::Level => {
                fields::typed_level(&input).map(Preference::Level)
            }
            None => None,
        };
        if let Some(preference) = preference {
            self.failure = context.app.prefer(preference).err().map(|error| format!("{error:#}"));
        }
        Route::Stay
    }

    fn view(&mut self, frame: &mut Frame, context: &Context, hotspots: &mut Hotspots) {
        let chess = &context.app;
        let explanation = self.explanation(&chess.preferences);
        let value = |setting: &Setting| value(*setting, chess);
        banner::draw_form(&mut self.form, value, explanation, frame, chess, hotspots);
    }

    fn minimum_size(&self, _: &Context) -> Size {
        SMALLEST_WINDOW
    }
}
