//! The full screen of a recorded game.

use std::time::{Duration, Instant};

use chess_core::{Color, Game};
use chess_engine::Level;
use ratatui::Frame;
use terminal_session::{KeyCode, KeyEvent, TextInput};

use super::cursor::Cursor;
use super::view;
use crate::input::games::Reading;
use crate::narration;
use crate::screens::{Destination, Route, Screen};
use crate::session::engine::LiveAnalysis;
use crate::session::play::setup::Setup;
use crate::widgets::event::{Context, Hotspots, Input, Target};
use crate::widgets::popup::Popup;

/// The times that autoplay may take over a move, in milliseconds, quickest first.
const PACES: [u64; 6] = [125, 250, 500, 1_000, 2_000, 4_000];
const USUAL_PACE: usize = 3;

const HELP: [(&str, &str); 13] = [
    ("Left, Right", "Step back and on. So does the wheel."),
    ("PgUp, PgDn", "Five moves back and on."),
    ("Home, End", "Go to either end."),
    ("23 Enter", "Go to White's 23rd move; 23b is Black's. Or click a move."),
    ("Space", "Start or stop autoplay."),
    ("+ -", "Play faster or slower."),
    ("Down, Up", "Enter the next variation, and leave it."),
    ("Enter", "Read a long comment in full."),
    ("i", "Show the game's tags and this position's FEN."),
    ("e", "Show the evaluation bar and the best line."),
    ("f, Tab", "Turn the board round."),
    ("p, c", "Play on from here, with a friend or against the computer."),
    ("Esc, q", "Go back, and quit."),
];

/// A recorded game, and how the reader is looking at it.
pub(crate) struct Viewer {
    pub(crate) cursor: Cursor,
    /// What stopped the reading of the game.
    pub(crate) fault: Option<String>,
    pub(crate) bottom: Color,
    /// The number of the move to go to, as it is typed.
    pub(crate) destination: TextInput,
    /// When autoplay makes its next move.
    pub(crate) next_step: Option<Instant>,
    /// An index into [`PACES`].
    pace: usize,
    pub(crate) analysis: Option<LiveAnalysis>,
    pub(crate) refusal: Option<String>,
    pub(crate) sheet: Option<Popup>,
}

impl Viewer {
    pub(crate) fn new(Reading { record, fault, .. }: Reading) -> Self {
        Self {
            cursor: Cursor::new(record),
            fault,
            bottom: Color::White,
            destination: TextInput::new(12),
            next_step: None,
            pace: USUAL_PACE,
            analysis: None,
            refusal: None,
            sheet: None,
        }
    }

    pub(crate) fn pace(&self) -> Duration {
        Duration::from_millis(PACES[self.pace])
    }

    fn press(&mut self, key: KeyEvent, context: &Context) -> Route {
        self.refusal = None;
        if !self.destination.text().is_empty()
            || key.code.as_char().is_some_and(|key| key.is_ascii_digit())
        {
            self.type_destination(key);
            return Route::Stay;
        }
        match key.code {
            KeyCode::Left | KeyCode::Char('h' | '[') => self.step(-1),
            KeyCode::Right | KeyCode::Char('l' | ']') => self.step(1),
            KeyCode::PageUp => self.step(-10),
            KeyCode::PageDown => self.step(10),
            KeyCode::Home => self.step(isize::MIN),
            KeyCode::End => self.step(isize::MAX),
            KeyCode::Down | KeyCode::Char('j' | 'v') => self.cursor.enter_variation(),
            KeyCode::Up | KeyCode::Char('k') => self.cursor.leave_variation(),
            KeyCode::Char(' ') => self.toggle_autoplay(context.now),
            KeyCode::Char('+') => self.pace = self.pace.saturating_sub(1),
            KeyCode::Char('-') => self.pace = (self.pace + 1).min(PACES.len() - 1),
            KeyCode::Char('f') | KeyCode::Tab => self.bottom = !self.bottom,
            KeyCode::Char('e' | '=') => {
                self.analysis =
                    self.analysis.is_none().then(|| LiveAnalysis::new(context.engine.clone()))
            }
            KeyCode::Char('p') => return self.play_on(None),
            KeyCode::Char('c') => return self.play_on(Some(Level::default())),
            KeyCode::Char('?') | KeyCode::F(1) => self.open(Popup::new("Help", HELP)),
            KeyCode::Char('i') => self.show_tags(),
            KeyCode::Enter => self.show_comment(),
            KeyCode::Esc => return Route::Back,
            KeyCode::Char('q') => return Route::Quit,
            _ => {}
        }
        Route::Stay
    }

    fn step(&mut self, plies: isize) {
        self.seek(self.cursor.path().len().saturating_add_signed(plies));
    }

    fn seek(&mut self, plies: usize) {
        self.next_step = None;
        self.cursor.seek(plies);
    }

    fn toggle_autoplay(&mut self, now: Instant) {
        if self.next_step.take().is_none() {
            if self.cursor.is_at_end() {
                self.cursor.seek(0);
            }
            self.next_step = Some(now);
        }
    }

    fn type_destination(&mut self, key: KeyEvent) {
        self.next_step = None;
        match key.code {
            KeyCode::Esc => _ = self.destination.take(),
            KeyCode::Enter => {
                let typed = self.destination.take();
                let digits = typed.trim_end_matches(['.', 'b', 'w', ' ']);
                let is_blacks = typed.ends_with(['b']) || typed.ends_with("..");
                let sides = if is_blacks { &[Color::Black][..] } else { &Color::ALL };
                let number = digits.parse::<u32>().ok();
                if number == Some(0) {
                    self.cursor.seek(0);
                } else if !number.is_some_and(|number| {
                    sides.iter().any(|&side| self.cursor.seek_move(number, side))
                }) {
                    self.refusal = Some(format!("This line has no move {typed}"));
                }
            }
            _ => _ = self.destination.handle_key(key),
        }
    }

    /// The reader takes the side to move, if the other is to be the computer at `level`.
    fn play_on(&mut self, level: Option<Level>) -> Route {
        let start = self.cursor.shown().position().clone();
        if let Some(ending) = Game::new(start.clone()).ending() {
            self.refusal = Some(format!("{ending} here, so step back to play on."));
            return Route::Stay;
        }
        (self.next_step, self.analysis) = (None, None);
        Route::Open(Destination::NewGame(Box::new(Setup::from_line(
            self.cursor.record(),
            self.cursor.node(),
            level,
        ))))
    }

    fn show_tags(&mut self) {
        let fen = self.cursor.shown().position().to_string();
        self.open(Popup::new(
            "Game",
            self.cursor.record().tags.iter().chain([("Position", &*fen)]),
        ));
    }

    fn show_comment(&mut self) {
        let comment = narration::commentary(self.cursor.record().notes(self.cursor.node()));
        if !comment.is_empty() {
            self.open(Popup::new("Comment", [("", comment)]));
        }
    }

    fn open(&mut self, sheet: Popup) {
        (self.sheet, self.next_step) = (Some(sheet), None);
    }
}

impl Screen for Viewer {
    fn update(&mut self, input: Input, context: &Context) -> Route {
        let mut step = Route::Stay;
        match input {
            _ if self.sheet.is_some() => {
                _ = self.sheet.take_if(|sheet| !sheet.update(&input, context));
            }
            Input::Key(key) => step = self.press(key, context),
            Input::Scroll(plies) => self.step(plies),
            Input::Press(Target::Move(node)) => self.seek(self.cursor.record().path_to(node).len()),
            Input::Hidden => self.next_step = None,
            _ => {}
        }
        if self.next_step.is_some_and(|due| due <= context.now) {
            self.step(1);
            self.next_step = (!self.cursor.is_at_end()).then(|| context.now + self.pace());
        }
        if let Some(analysis) = &mut self.analysis {
            analysis.follow(self.cursor.shown(), 1, &context.waker);
        }
        step
    }

    fn view(&self, frame: &mut Frame, context: &Context) -> Hotspots {
        view::draw(self, frame, &context.theme)
    }

    fn deadline(&self, _: Instant) -> Option<Instant> {
        self.next_step
    }
}
