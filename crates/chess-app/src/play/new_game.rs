//! The questions before a new game.

use chess_core::live::{InvalidTimeControl, TimeControl};
use chess_core::{Color, Position};
use chess_engine::Level;
use chess_study::players::{Computer, Players};
use ratatui::Frame;
use ratatui::layout::Size;
use ratatui::text::Line;
use tui_kit::Screen;
use tui_kit::widgets::{Field, FormEvent, FormState, TextBox};

use super::setup::{self, Setup, random_seed};
use crate::banner;
use crate::board::messages::{Message, Tone};
use crate::board::reply::Reply;
use crate::context::{Chess, Context, SMALLEST_WINDOW};
use crate::fields;
use crate::preferences::Preference;
use crate::route::{Destination, Opponent, Route};
use crate::target::{Hotspots, Input};
use crate::words;

/// What Left and Right offer in the clock's field.
const USUAL_CLOCKS: [&str; 7] = ["", "1+0", "3+2", "5+3", "10+5", "15+10", "30+20"];

/// The sides that a player may ask for; `None` leaves it to chance.
const SIDES: [Option<Color>; 3] = [Some(Color::White), Some(Color::Black), None];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Question {
    /// Against the computer, the player's own name is asked for as White's.
    Name(Color),
    Side,
    Level,
    Clock,
    Rules,
}

/// The screen that sets up a game. Enter starts it from any field.
pub(crate) struct NewGameScreen {
    opponent: Opponent,
    form: FormState<Question>,
    side: Option<Color>,
    level: Level,
    is_chess960: bool,
    error: Option<InvalidTimeControl>,
}

impl NewGameScreen {
    pub(crate) fn new(opponent: Opponent, chess: &Chess) -> Self {
        let mut fields = match opponent {
            Opponent::Computer => vec![
                Field::choice(Question::Level, "Level"),
                Field::choice(Question::Side, "You play"),
                fields::name(Question::Name(Color::White), "Your name", &chess.preferences.name),
            ],
            Opponent::Friend => vec![
                fields::name(Question::Name(Color::White), "White", ""),
                fields::name(Question::Name(Color::Black), "Black", ""),
            ],
        };
        let clock = TextBox::new(20).placeholder("untimed").suggesting(&chess.preferences.clock);
        fields.push(Field::text(Question::Clock, "Clock", clock).with_steps());
        fields.push(Field::choice(Question::Rules, "Rules"));
        Self {
            opponent,
            form: FormState::new(fields).with_button("Start"),
            side: Some(Color::White),
            level: chess.preferences.level,
            is_chess960: false,
            error: None,
        }
    }

    fn typed(&self, question: Question) -> Option<String> {
        let text = self.form.text(&question).trim();
        if text.is_empty() { None } else { Some(text.to_owned()) }
    }

    fn setup(&self) -> Result<Setup, InvalidTimeControl> {
        let clock = self.typed(Question::Clock);
        let control = clock.map(|text| text.parse::<TimeControl>()).transpose()?;
        let names = Color::ALL.map(|side| self.typed(Question::Name(side)));
        let mut players = Players { names, computer: None };
        if self.opponent == Opponent::Computer {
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

    /// Keeps the answers that have changed for the next game.
    fn remember(&self, chess: &mut Chess) {
        let text = |question| self.typed(question).unwrap_or_default();
        let mut answers = vec![Preference::Clock(text(Question::Clock))];
        if self.opponent == Opponent::Computer {
            answers.push(Preference::Level(self.level));
            answers.push(Preference::Name(text(Question::Name(Color::White))));
        }
        answers.retain(|answer| !answer.is_in(&chess.preferences));
        if let Err(error) = answers.into_iter().try_for_each(|answer| chess.prefer(answer)) {
            chess.news.push(Reply::Warning(format!("Your choices were not kept: {error:#}")));
        }
    }

    fn step(&mut self, question: Question, step: isize) {
        match question {
            Question::Side => self.side = fields::cycled(&SIDES, self.side, step),
            Question::Level => self.level = fields::stepped_level(self.level, step),
            Question::Rules => self.is_chess960 = !self.is_chess960,
            Question::Clock => {
                let typed = self.form.text(&question).to_owned();
                self.form.set_text(&question, fields::cycled(&USUAL_CLOCKS, &typed, step));
            }
            Question::Name(_) => {}
        }
    }

    fn explanation(&self) -> Message {
        if let Some(error) = self.error {
            return Message(Tone::Warning, error.to_string());
        }
        let text = match self.form.focused() {
            Question::Level => format!("It {}.", self.level.description()),
            Question::Clock => "Minutes each + seconds a move, such as 5+3.".to_owned(),
            Question::Rules => "Chess960 shuffles the back rank.".to_owned(),
            Question::Name(_) | Question::Side => String::new(),
        };
        Message(Tone::Quiet, text)
    }
}

impl Screen<Chess> for NewGameScreen {
    fn update(&mut self, input: Input, context: &mut Context) -> Route {
        if input.is_action() {
            self.error = None;
        }
        if self.form.focused() == Question::Level {
            self.level = fields::typed_level(&input).unwrap_or(self.level);
        }
        match self.form.update(&input) {
            Some(FormEvent::Submitted) => match self.setup() {
                Ok(setup) => {
                    self.remember(&mut context.app);
                    return Route::Replace(Destination::NewGame(Box::new(setup)));
                }
                Err(error) => {
                    self.error = Some(error);
                    self.form.focus(&Question::Clock);
                }
            },
            Some(FormEvent::Cancelled) => return Route::Back,
            Some(FormEvent::Stepped(question, step)) => self.step(question, step),
            Some(FormEvent::Edited(_) | FormEvent::Left(_)) | None => {}
        }
        Route::Stay
    }

    fn view(&mut self, frame: &mut Frame, context: &Context, hotspots: &mut Hotspots) {
        let explanation = self.explanation();
        let value = |question: &Question| {
            Line::from(match question {
                Question::Side => self.side.map_or("Either side".into(), |side| side.to_string()),
                Question::Level => words::level(self.level),
                Question::Rules if self.is_chess960 => "Chess960".to_owned(),
                Question::Rules => "Standard".to_owned(),
                Question::Name(_) | Question::Clock => String::new(),
            })
        };
        banner::draw_form(&mut self.form, value, explanation, frame, &context.app, hotspots);
    }

    fn minimum_size(&self, _: &Context) -> Size {
        SMALLEST_WINDOW
    }
}
