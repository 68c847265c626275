//! The questions before a new game on lichess.

use anyhow::{Result, anyhow, ensure};
use chess_core::Color;
use chess_online::board::{NewGame, Opponent, Pace};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::Line;
use tui_kit::widgets::{Field, Form, FormEvent, FormState, TextBox};

use super::command::DEFAULT_PACE;
use crate::fields::cycled;
use crate::target::Input;
use crate::theme::Theme;

/// Room for the address of a profile page.
const LONGEST_NAME: usize = 200;
const LONGEST_CLOCK: usize = 20;

const OPPONENTS: [OpponentKind; 3] = [OpponentKind::Anyone, OpponentKind::Friend, OpponentKind::Ai];
const LEVELS: [u8; 8] = [1, 2, 3, 4, 5, 6, 7, 8];
const DAYS: [u32; 7] = [1, 2, 3, 5, 7, 10, 14];
const SIDES: [Option<Color>; 3] = [None, Some(Color::White), Some(Color::Black)];
/// What Left and Right offer in the clock's field. A seek is not offered the first three, which are blitz.
const USUAL_CLOCKS: [&str; 8] = ["3+2", "5+0", "5+3", "10+0", "10+5", "15+10", "30+0", "30+20"];
const BLITZ_CLOCKS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum OpponentKind {
    Anyone,
    Friend,
    Ai,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Question {
    Opponent,
    User,
    Level,
    Pace,
    Clock,
    Days,
    Side,
    Stakes,
    Rules,
}

/// The answers so far. Those of a question that is not being asked are kept for when it is.
struct Answers {
    opponent_kind: OpponentKind,
    user: String,
    level: u8,
    is_correspondence: bool,
    clock: String,
    days: u32,
    side: Option<Color>,
    is_rated: bool,
    is_chess960: bool,
}

/// A form whose questions follow from the answers above them.
pub(super) struct NewGameForm {
    pub(super) state: FormState<Question>,
    answers: Answers,
}

impl NewGameForm {
    pub(super) fn new() -> Self {
        let answers = Answers {
            opponent_kind: OpponentKind::Anyone,
            user: String::new(),
            level: 3,
            is_correspondence: false,
            clock: DEFAULT_PACE.to_string(),
            days: 3,
            side: None,
            is_rated: false,
            is_chess960: false,
        };
        Self { state: answers.form(), answers }
    }

    pub(super) fn update(&mut self, input: &Input) -> Option<FormEvent<Question>> {
        let event = self.state.update(input)?;
        match event {
            FormEvent::Stepped(question, step) => {
                self.answers.step(question, step);
                self.state = self.answers.form();
                self.state.focus(&question);
            }
            FormEvent::Edited(Question::User) => {
                self.state.text(&Question::User).clone_into(&mut self.answers.user);
            }
            FormEvent::Edited(Question::Clock) => {
                self.state.text(&Question::Clock).clone_into(&mut self.answers.clock);
            }
            _ => {}
        }
        Some(event)
    }

    /// The game that has been filled in. If an answer cannot be read, its field gets the focus.
    pub(super) fn game(&mut self) -> Result<NewGame> {
        let answers = &self.answers;
        let opponent = answers.opponent().inspect_err(|_| self.state.focus(&Question::User))?;
        let pace = answers.pace().inspect_err(|_| self.state.focus(&Question::Clock))?;
        Ok(NewGame {
            opponent,
            pace,
            side: answers.side.filter(|_| answers.has_side()),
            rated: answers.is_rated && answers.opponent_kind != OpponentKind::Ai,
            chess960: answers.is_chess960,
        })
    }

    /// What there is to know about the field in focus.
    pub(super) fn explanation(&self) -> &'static str {
        match (self.state.focused(), self.answers.opponent_kind) {
            (Question::Opponent, OpponentKind::Anyone) => {
                "lichess finds you an opponent near your rating."
            }
            (Question::Opponent | Question::User, OpponentKind::Friend) => {
                "Any player on lichess, by name."
            }
            (Question::Opponent | Question::Level, _) => {
                "lichess's own computer, from level 1 to 8."
            }
            (Question::Pace | Question::Days, _) => {
                "With days a move, you can leave the game and come back to it."
            }
            (Question::Clock, OpponentKind::Anyone) => {
                "Minutes each + seconds a move. lichess allows us a seek at rapid or slower."
            }
            (Question::Clock, _) => {
                "Minutes each + seconds a move. lichess allows us blitz or slower."
            }
            (Question::Stakes, _) => "A rated game changes your rating on lichess.",
            (Question::Rules, _) => "Chess960 shuffles the back rank.",
            (Question::User | Question::Side, _) => "",
        }
    }

    pub(super) fn draw(&mut self, frame: &mut Frame, area: Rect, theme: &Theme) {
        let value = |question: &Question| Line::from(self.answers.value(*question));
        Form::new(value, theme.styles()).draw(frame, area, &mut self.state);
    }
}

impl Answers {
    fn form(&self) -> FormState<Question> {
        let mut fields = vec![Field::choice(Question::Opponent, "Opponent")];
        match self.opponent_kind {
            OpponentKind::Anyone => {}
            OpponentKind::Friend => {
                let name = TextBox::new(LONGEST_NAME).placeholder("their name on lichess");
                fields.push(Field::text(Question::User, "Name", name.with_text(&self.user)));
            }
            OpponentKind::Ai => fields.push(Field::choice(Question::Level, "Level")),
        }
        fields.push(Field::choice(Question::Pace, "Pace"));
        if self.is_correspondence {
            fields.push(Field::choice(Question::Days, "Days"));
        } else {
            let clock = TextBox::new(LONGEST_CLOCK).suggesting(&self.clock);
            fields.push(Field::text(Question::Clock, "Clock", clock).with_steps());
        }
        if self.has_side() {
            fields.push(Field::choice(Question::Side, "You play"));
        }
        if self.opponent_kind != OpponentKind::Ai {
            fields.push(Field::choice(Question::Stakes, "Game"));
        }
        fields.push(Field::choice(Question::Rules, "Rules"));
        FormState::new(fields).with_button("Play")
    }

    /// lichess lets nobody choose a side in a correspondence seek.
    fn has_side(&self) -> bool {
        !(self.opponent_kind == OpponentKind::Anyone && self.is_correspondence)
    }

    fn step(&mut self, question: Question, step: isize) {
        match question {
            Question::Opponent => self.opponent_kind = cycled(&OPPONENTS, self.opponent_kind, step),
            Question::Level => self.level = cycled(&LEVELS, self.level, step),
            Question::Pace => self.is_correspondence = !self.is_correspondence,
            Question::Clock => {
                let fastest =
                    if self.opponent_kind == OpponentKind::Anyone { BLITZ_CLOCKS } else { 0 };
                self.clock = cycled(&USUAL_CLOCKS[fastest..], &self.clock, step).to_owned();
            }
            Question::Days => self.days = cycled(&DAYS, self.days, step),
            Question::Side => self.side = cycled(&SIDES, self.side, step),
            Question::Stakes => self.is_rated = !self.is_rated,
            Question::Rules => self.is_chess960 = !self.is_chess960,
            Question::User => {}
        }
    }

    /// The answer to a choice, in words.
    fn value(&self, question: Question) -> String {
        let either = |is_second, first: &str, second: &str| {
            if is_second { second.to_owned() } else { first.to_owned() }
        };
        match question {
            Question::Opponent => match self.opponent_kind {
                OpponentKind::Anyone => "Anyone".to_owned(),
                OpponentKind::Friend => "A friend".to_owned(),
                OpponentKind::Ai => "lichess's AI".to_owned(),
            },
            Question::Level => self.level.to_string(),
            Question::Pace => either(self.is_correspondence, "A clock", "Days a move"),
            Question::Days => self.days.to_string(),
            Question::Side => self.side.map_or("Either side".to_owned(), |side| side.to_string()),
            Question::Stakes => either(self.is_rated, "Casual", "Rated"),
            Question::Rules => either(self.is_chess960, "Standard", "Chess960"),
            Question::User | Question::Clock => String::new(),
        }
    }

    fn opponent(&self) -> Result<Opponent> {
        Ok(match self.opponent_kind {
            OpponentKind::Anyone => Opponent::Anyone,
            OpponentKind::Ai => Opponent::Ai(self.level),
            OpponentKind::Friend => {
                ensure!(!self.user.trim().is_empty(), "Type your friend's name on lichess.");
                let user = self.user.parse();
                Opponent::User(user.map_err(|error| anyhow!("That cannot be right: {error}."))?)
            }
        })
    }

    fn pace(&self) -> Result<Pace> {
        if self.is_correspondence {
            return Ok(Pace::Days(self.days));
        }
        Ok(self.clock.parse()?)
    }
}
