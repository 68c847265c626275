//! The settings screen. Each change shows at once, and is remembered at once.

use chess_core::{Color, Role};
use clap::ValueEnum;
use ratatui::Frame;
use tui_kit::TextInput;

use super::{Route, Screen};
use crate::preferences::{BoardColors, Glyphs, Preference, Preferences};
use crate::session::play::setup::LONGEST_NAME;
use crate::widgets::event::{Context, Hotspots, Input};
use crate::widgets::form::{self, Form, FormAction, Value};
use crate::widgets::messages::{Message, Tone};
use crate::words;

#[derive(Clone, Copy, Debug)]
enum Field {
    Theme,
    Glyphs,
    Name,
    Level,
}

const FIELDS: [Field; 4] = [Field::Theme, Field::Glyphs, Field::Name, Field::Level];

pub(super) struct Settings {
    /// An index into [`FIELDS`].
    focus: usize,
    name: TextInput,
    /// Why the last change will not outlast this launch.
    failure: Option<String>,
}

impl Settings {
    pub(super) fn new(preferences: &Preferences) -> Self {
        let mut name = TextInput::new(LONGEST_NAME);
        name.insert(&preferences.name);
        Self { focus: 0, name, failure: None }
    }

    /// What `input` changes, if anything. It asks for another choice if there is a `step`.
    fn change(
        &mut self,
        input: &Input,
        step: Option<isize>,
        context: &Context,
    ) -> Option<Preference> {
        let Preferences { theme, glyphs, level, .. } = context.preferences;
        match FIELDS[self.focus] {
            Field::Theme => {
                Some(Preference::Theme(form::cycled(BoardColors::value_variants(), theme, step?)))
            }
            Field::Glyphs => {
                Some(Preference::Glyphs(form::cycled(Glyphs::value_variants(), glyphs, step?)))
            }
            Field::Name => {
                let before = self.name.text().to_owned();
                form::edit(&mut self.name, input);
                (self.name.text() != before).then(|| Preference::Name(self.name.text().to_owned()))
            }
            Field::Level => {
                let changed = form::changed_level(level, input, step);
                (changed != level).then_some(Preference::Level(changed))
            }
        }
    }

    fn field(&self, field: Field, context: &Context) -> (&'static str, Value<'_>) {
        let Preferences { theme, glyphs, level, .. } = context.preferences;
        match field {
            Field::Theme => ("Board", Value::Choice(format!("{theme:?}"))),
            Field::Glyphs => {
                let roles = [Role::King, Role::Knight, Role::Pawn];
                let pieces =
                    Color::ALL.into_iter().flat_map(|side| roles.map(|role| role.of(side)));
                ("Pieces", Value::Pieces(format!("{glyphs:?}"), pieces.collect()))
            }
            Field::Name => ("Your name", Value::Name(&self.name)),
            Field::Level => ("Level", Value::Choice(words::level(level))),
        }
    }

    fn explanation(&self, preferences: &Preferences) -> Message {
        let text = match (&self.failure, FIELDS[self.focus]) {
            (Some(failure), _) => return Message(Tone::Warning, failure.clone()),
            (_, Field::Theme) => "The colours of the squares.".to_owned(),
            (_, Field::Glyphs) => {
                let help = preferences
                    .glyphs
                    .to_possible_value()
                    .and_then(|value| value.get_help().cloned());
                format!("{}.", help.unwrap_or_default())
            }
            (_, Field::Name) => "It goes into your games against the computer.".to_owned(),
            (_, Field::Level) => format!("The computer {}.", preferences.level.description()),
        };
        Message(Tone::Quiet, text)
    }
}

impl Screen for Settings {
    fn update(&mut self, input: Input, context: &Context) -> Route {
        let step = match (form::action(&input, self.focus, FIELDS.len()), &input) {
            (Some(FormAction::Submit | FormAction::Cancel), _) => return Route::Back,
            (Some(FormAction::Focus(index)), _) => {
                (self.focus, self.failure) = (index, None);
                return Route::Stay;
            }
            (Some(FormAction::Cycle(step)), _) => Some(step),
            (None, Input::Failure(cause)) => {
                self.failure = Some(cause.clone());
                return Route::Stay;
            }
            (None, _) => None,
        };
        self.change(&input, step, context).map_or(Route::Stay, Route::Prefer)
    }

    fn view(&self, frame: &mut Frame, context: &Context) -> Hotspots {
        let fields = FIELDS.map(|field| self.field(field, context)).into();
        let explanation = self.explanation(&context.preferences);
        Form { fields, focus: self.focus, button: "Done", explanation }.draw(frame, &context.theme)
    }
}
