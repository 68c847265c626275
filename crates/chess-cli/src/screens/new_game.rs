//! The questions before a new game.

use chess_core::live::{InvalidTimeControl, TimeControl};
use chess_core::{Color, Position};
use chess_engine::Level;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use terminal_session::text::wrap;
use terminal_session::{KeyCode, TextInput, widgets};

use super::{Destination, Route, Screen};
use crate::session::play::setup::{self, Computer, LONGEST_NAME, Players, Setup};
use crate::session::random_seed;
use crate::widgets::backdrop;
use crate::widgets::event::{Context, Hotspots, Input, Target};
use crate::widgets::theme::Theme;

const LABEL_WIDTH: u16 = 12;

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
pub(crate) struct NewGameForm {
    fields: &'static [Field],
    /// An index into `fields`.
    focus: usize,
    /// By side. Against the computer, the player's own is the first.
    names: [TextInput; 2],
    /// An index into [`SIDES`].
    side: usize,
    level: Level,
    clock: TextInput,
    is_chess960: bool,
    error: Option<InvalidTimeControl>,
}

impl NewGameForm {
    pub(super) fn new(against_computer: bool) -> Self {
        let fields: &[Field] = if against_computer {
            &[Field::Level, Field::Side, Field::OwnName, Field::Clock, Field::Rules]
        } else {
            &[Field::Name(Color::White), Field::Name(Color::Black), Field::Clock, Field::Rules]
        };
        Self {
            fields,
            focus: 0,
            names: Color::ALL.map(|_| TextInput::new(LONGEST_NAME)),
            side: 0,
            level: Level::default(),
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
            let side = SIDES[self.side].unwrap_or_else(|| Color::ALL[random_seed() as usize % 2]);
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

    fn text(&mut self) -> Option<&mut TextInput> {
        match self.fields[self.focus] {
            Field::Name(side) => Some(&mut self.names[side.index()]),
            Field::OwnName => Some(&mut self.names[0]),
            Field::Clock => Some(&mut self.clock),
            Field::Side | Field::Level | Field::Rules => None,
        }
    }

    /// Moves the focused field to its next or previous choice.
    fn cycle(&mut self, step: isize) {
        let turned =
            |index: usize, count: usize| (index + count).saturating_add_signed(step) % count;
        match self.fields[self.focus] {
            Field::Side => self.side = turned(self.side, SIDES.len()),
            Field::Rules => self.is_chess960 = !self.is_chess960,
            Field::Level => {
                let next = if step < 0 { self.level.weaker() } else { self.level.stronger() };
                self.level = next.unwrap_or(self.level);
            }
            Field::Clock => {
                let typed = self.clock.take();
                let index = USUAL_CLOCKS.iter().position(|&usual| usual == typed).unwrap_or(0);
                self.clock.insert(USUAL_CLOCKS[turned(index, USUAL_CLOCKS.len())]);
            }
            Field::Name(_) | Field::OwnName => {}
        }
    }

    fn is_on_a_name(&self) -> bool {
        matches!(self.fields[self.focus], Field::Name(_) | Field::OwnName)
    }

    fn draw_field(&self, index: usize, frame: &mut Frame, row: Rect, theme: &Theme) {
        let choice = |text: String| (None, text);
        let (label, (input, text)) = match self.fields[index] {
            Field::Name(side) => {
                (side.pick("White", "Black"), (Some(&self.names[side.index()]), "name".into()))
            }
            Field::OwnName => ("Your name", (Some(&self.names[0]), "name".into())),
            Field::Clock => ("Clock", (Some(&self.clock), "untimed".into())),
            Field::Side => (
                "You play",
                choice(SIDES[self.side].map_or("Either side".into(), |side| side.to_string())),
            ),
            Field::Level => {
                ("Level", choice(format!("{}, {}", self.level.name(), self.level.label())))
            }
            Field::Rules => {
                ("Rules", choice(if self.is_chess960 { "Chess960" } else { "Standard" }.into()))
            }
        };
        let has_focus = index == self.focus;
        let style = if has_focus { theme.accent.reversed() } else { Style::new() };
        frame.render_widget(Span::styled(format!(" {label:<10}"), style), row);
        let value = Rect { x: row.x + LABEL_WIDTH + 1, width: row.width - LABEL_WIDTH - 1, ..row };
        let shown = match input.map(TextInput::text) {
            Some("") => Span::styled(text, theme.quiet),
            Some(_) if has_focus => Span::default(),
            Some(typed) => typed.into(),
            None if has_focus => format!("{text} {}", theme.charset.pick("▸", ">")).into(),
            None => text.into(),
        };
        frame.render_widget(shown, value);
        if let Some(input) = input.filter(|_| has_focus) {
            input.render(frame, value, Style::new());
        }
    }

    fn explanation(&self) -> String {
        match self.fields[self.focus] {
            Field::Level => format!("It {}.", self.level.description()),
            Field::Clock => "Minutes each + seconds a move, such as 5+3.".to_owned(),
            Field::Rules => "Chess960 shuffles the back rank.".to_owned(),
            Field::Name(_) | Field::OwnName | Field::Side => String::new(),
        }
    }
}

impl Screen for NewGameForm {
    fn update(&mut self, input: Input, _: &Context) -> Route {
        let count = self.fields.len();
        if matches!(input, Input::Key(_) | Input::Press(_)) {
            self.error = None;
        }
        match input {
            Input::Key(key) => match key.code {
                KeyCode::Enter => return self.start(),
                KeyCode::Esc => return Route::Back,
                KeyCode::Up | KeyCode::BackTab => self.focus = (self.focus + count - 1) % count,
                KeyCode::Down | KeyCode::Tab => self.focus = (self.focus + 1) % count,
                KeyCode::Left if !self.is_on_a_name() => self.cycle(-1),
                KeyCode::Right if !self.is_on_a_name() => self.cycle(1),
                KeyCode::Char(digit) if self.fields[self.focus] == Field::Level => {
                    self.level = digit.to_string().parse().unwrap_or(self.level);
                }
                _ => _ = self.text().map(|text| text.handle_key(key)),
            },
            Input::Paste(pasted) => _ = self.text().map(|text| text.insert(&pasted)),
            Input::Press(Target::Item(index)) if index == count => return self.start(),
            Input::Press(Target::Item(index)) if index == self.focus => self.cycle(1),
            Input::Press(Target::Item(index)) => self.focus = index,
            Input::Scroll(step) => self.cycle(-step),
            _ => {}
        }
        Route::Stay
    }

    fn view(&self, frame: &mut Frame, Context { theme, .. }: &Context) -> Hotspots {
        let (body, footer) = backdrop::draw(frame, theme);
        let (mut hotspots, mut rows) = (Hotspots::default(), body.rows());
        for (index, row) in (0..self.fields.len()).zip(&mut rows) {
            self.draw_field(index, frame, row, theme);
            hotspots.add_item(row, index);
        }
        if let Some(row) = rows.next() {
            frame.render_widget(Span::styled(" [ Start ]", theme.accent), row);
            hotspots.add_item(row, self.fields.len());
        }
        let (text, style) = match self.error {
            Some(error) => (error.to_string(), theme.warning),
            None => (self.explanation(), theme.quiet),
        };
        for (line, row) in wrap(&text, usize::from(body.width) - 1).into_iter().zip(rows.skip(1)) {
            frame.render_widget(Line::styled(format!(" {line}"), style), row);
        }
        let change = if self.is_on_a_name() {
            ("Type", "a name")
        } else {
            (theme.charset.pick("←→", "Left/Right"), "change")
        };
        let keys = [
            (theme.charset.pick("↑↓", "Tab"), "field"),
            change,
            ("Enter", "start"),
            ("Esc", "back"),
        ];
        frame.render_widget(
            widgets::key_hints(&keys, theme.accent, footer.width).centered(),
            footer,
        );
        hotspots
    }
}
