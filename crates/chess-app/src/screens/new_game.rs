//! The questions before a new game.

use chess_core::live::{InvalidTimeControl, TimeControl};
use chess_core::{Color, Position};
use chess_engine::Level;
use ratatui::Frame;
use tui_kit::TextInput;

use super::{Destination, Route, Screen};
use crate::preferences::Preferences;
use crate::session::play::setup::{self, Computer, LONGEST_NAME, Players, Setup};
use crate::session::random_seed;
use crate::widgets::event::{Context, Hotspots, Input};
use crate::widgets::form::{self, Form, FormAction, Value};
use crate::widgets::messages::{Message, Tone};
use crate::words;

/// What Left and Right offer in the clock's field.
const USUAL_CLOCKS: [&str; 7] = ["", "1+0", "3+2", "5+3", "10+5", "15+10", "30+20"];

/// The sides that a player may ask for; `None` leaves it to chance.
const SIDES: [Option<Color>; 3] = [Some(Color::White), Some(Color::Black), None];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Field {
    Name(Color),
    OwnName,
    Side,
    Level,
    Clock,
    Rules,
}

/// The screen that sets up a game. Enter starts it from any field.
pub(super) struct NewGameForm {
    fields: &'static [Field],
    /// An index into `fields`.
    focus: usize,
    /// By side. Against the computer, the player's own is the first.
    names: [TextInput; 2],
    side: Option<Color>,
    level: Level,
    clock: TextInput,
    is_chess960: bool,
    error: Option<InvalidTimeControl>,
}

impl NewGameForm {
    pub(super) fn new(against_computer: bool, preferences: &Preferences) -> Self {
        let mut names = Color::ALL.map(|_| TextInput::new(LONGEST_NAME));
        let fields: &[Field] = if against_computer {
            names[0].insert(&preferences.name);
            &[Field::Level, Field::Side, Field::OwnName, Field::Clock, Field::Rules]
        } else {
            &[Field::Name(Color::White), Field::Name(Color::Black), Field::Clock, Field::Rules]
        };
        Self {
            fields,
            focus: 0,
            names,
            side: Some(Color::White),
            level: preferences.level,
            clock: TextInput::new(20),
            is_chess960: false,
            error: None,
        }
    }

    fn setup(&self) -> Result<Setup, InvalidTimeControl> {
        let typed = |input: &TextInput| {
            Some(input.text().trim().to_owned()).filter(|text| !text.is_empty())
        };
        let control = typed(&self.clock).map(|text| text.parse::<TimeControl>()).transpose()?;
        let mut players = Players { names: self.names.each_ref().map(typed), computer: None };
        if self.fields.contains(&Field::Level) {
            players.computer = Some(Computer { side: Color::Black, level: self.level });
            let side = self.side.unwrap_or_else(|| Color::ALL[random_seed() as usize % 2]);
            if side == Color::Black {
                players = players.swapped();
            }
        }
        let start =
            if self.is_chess960 { setup::chess960(random_seed()) } else { Position::start() };
        Ok(Setup { players, control, ..Setup::new(start, self.is_chess960) })
    }

    fn start(&mut self) -> Route {
        match self.setup() {
            Ok(setup) => return Route::Replace(Destination::NewGame(Box::new(setup))),
            Err(error) => self.error = Some(error),
        }
        self.focus = self.fields.iter().position(|&field| field == Field::Clock).unwrap_or(0);
        Route::Stay
    }

    /// Gives `input` to the field in focus. It asks for another choice if there is a `step`.
    fn change(&mut self, input: &Input, step: Option<isize>) {
        match (self.fields[self.focus], step) {
            (Field::Name(side), _) => form::edit(&mut self.names[side.index()], input),
            (Field::OwnName, _) => form::edit(&mut self.names[0], input),
            (Field::Side, Some(step)) => self.side = form::cycled(&SIDES, self.side, step),
            (Field::Rules, Some(_)) => self.is_chess960 = !self.is_chess960,
            (Field::Level, _) => self.level = form::changed_level(self.level, input, step),
            (Field::Clock, Some(step)) => {
                let typed = self.clock.take();
                self.clock.insert(form::cycled(&USUAL_CLOCKS, &typed, step));
            }
            (Field::Clock, None) => form::edit(&mut self.clock, input),
            (Field::Side | Field::Rules, None) => {}
        }
    }

    fn field(&self, field: Field) -> (&'static str, Value<'_>) {
        match field {
            Field::Name(side) => {
                (side.pick("White", "Black"), Value::Name(&self.names[side.index()]))
            }
            Field::OwnName => ("Your name", Value::Name(&self.names[0])),
            Field::Clock => ("Clock", Value::Text(&self.clock, "untimed")),
            Field::Side => {
                let side = self.side.map_or("Either side".to_owned(), |side| side.to_string());
                ("You play", Value::Choice(side))
            }
            Field::Level => ("Level", Value::Choice(words::level(self.level))),
            Field::Rules => {
                let rules = if self.is_chess960 { "Chess960" } else { "Standard" };
                ("Rules", Value::Choice(rules.to_owned()))
            }
        }
    }

    fn explanation(&self) -> Message {
        let text = match (self.error, self.fields[self.focus]) {
            (Some(error), _) => return Message(Tone::Warning, error.to_string()),
            (_, Field::Level) => format!("It {}.", self.level.description()),
            (_, Field::Clock) => "Minutes each + seconds a move, such as 5+3.".to_owned(),
            (_, Field::Rules) => "Chess960 shuffles the back rank.".to_owned(),
            (_, Field::Name(_) | Field::OwnName | Field::Side) => String::new(),
        };
        Message(Tone::Quiet, text)
    }
}

impl Screen for NewGameForm {
    fn update(&mut self, input: Input, _: &Context) -> Route {
        if matches!(input, Input::Key(_) | Input::Press(_)) {
            self.error = None;
        }
        match form::action(&input, self.focus, self.fields.len()) {
            Some(FormAction::Submit) => return self.start(),
            Some(FormAction::Cancel) => return Route::Back,
            Some(FormAction::Focus(index)) => self.focus = index,
            Some(FormAction::Cycle(step)) => self.change(&input, Some(step)),
            None => self.change(&input, None),
        }
        Route::Stay
    }

    fn view(&self, frame: &mut Frame, context: &Context) -> Hotspots {
        let fields = self.fields.iter().map(|&field| self.field(field)).collect();
        Form { fields, focus: self.focus, button: "Start", explanation: self.explanation() }
            .draw(frame, &context.theme)
    }
}
