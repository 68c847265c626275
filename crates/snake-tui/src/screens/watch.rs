//! Watching a game that plays itself: a replay, or the autopilot.

use std::time::{Duration, Instant};

use ratatui::Frame;
use ratatui::layout::Size;
use snake_core::{Autopilot, Game, Playback, Replay, TableId};

use super::{Context, Route, Screen};
use crate::narration::{self, Sides};
use crate::session::{Ticker, random_seed};
use crate::widgets::board::{BoardView, Scale};
use crate::widgets::figures::{self, figure};
use crate::widgets::keys::{Command, Input, KeyHint, Keymap};
use crate::widgets::layout::{self, Layout};

/// Speeds are powers of two, from a quarter of the game's own pace.
const SPEED_EXPONENTS: std::ops::RangeInclusive<i32> = -2..=10;
/// Above this rate, several steps share a frame.
const SHORTEST_FRAME: Duration = Duration::from_millis(20);
/// The end of a round stays up for this many steps' time.
const ROUND_BREAK_STEPS: u32 = 10;

#[derive(Debug)]
enum Source {
    Replay(Box<Playback>),
    Autopilot { pilot: Box<Autopilot>, shows_route: bool },
}

#[derive(Debug)]
pub(crate) struct WatchScreen {
    source: Source,
    title: String,
    speed_exponent: i32,
    /// `None` while paused, and at the end.
    ticker: Option<Ticker>,
}

impl WatchScreen {
    pub(crate) fn replay(replay: Replay, now: Instant) -> Self {
        Self::start("Replay", Source::Replay(Box::new(Playback::new(replay))), now)
    }

    pub(crate) fn autopilot(context: &Context, now: Instant) -> Self {
        let settings = context.profile.preferences().settings(context.fitting_size());
        let seed = context.profile.chosen_seed().unwrap_or_else(random_seed);
        let pilot = Box::new(Autopilot::new(settings, seed));
        Self::start("Autopilot", Source::Autopilot { pilot, shows_route: false }, now)
    }

    fn start(kind: &str, source: Source, now: Instant) -> Self {
        let mut screen = Self { source, title: kind.to_owned(), speed_exponent: 0, ticker: None };
        let game = screen.game();
        // A replay does not say who steered the second snake.
        if game.duel().is_none() {
            let board = narration::game_title(game, &TableId::of(game.ruleset(), None));
            screen.title = format!("{kind}: {board}");
        }
        screen.resume(now);
        screen
    }

    fn game(&self) -> &Game {
        match &self.source {
            Source::Replay(playback) => playback.game(),
            Source::Autopilot { pilot, .. } => pilot.game(),
        }
    }

    /// How many steps the next frame takes, and how long it lasts.
    fn frame(&self) -> (u32, Duration) {
        let game = self.game();
        let interval =
            game.tick_interval() * if game.is_between_rounds() { ROUND_BREAK_STEPS } else { 1 };
        let step = interval.div_f64(2_f64.powi(self.speed_exponent));
        let steps = SHORTEST_FRAME.div_duration_f64(step).ceil() as u32;
        (steps, step * steps)
    }

    fn resume(&mut self, now: Instant) {
        self.ticker = Some(Ticker::start(now, self.frame().1));
    }

    fn step(&mut self) {
        match &mut self.source {
            Source::Replay(playback) => playback.step(),
            Source::Autopilot { pilot, .. } => pilot.step(),
        }
    }

    fn pass_time(&mut self, now: Instant) {
        if self.ticker.is_some_and(|ticker| ticker.deadline() <= now) {
            (0..self.frame().0).for_each(|_| self.step());
            let (_, interval) = self.frame();
            self.ticker.as_mut().map(|ticker| ticker.tick(now, interval));
        }
    }

    fn execute(&mut self, command: Command, now: Instant, context: &Context) {
        match (command, &mut self.source) {
            (Command::Pause, _) if self.ticker.is_some() => self.ticker = None,
            (Command::Pause, _) => self.resume(now),
            (Command::Faster | Command::Slower, _) => {
                let change = if command == Command::Faster { 1 } else { -1 };
                if SPEED_EXPONENTS.contains(&(self.speed_exponent + change)) {
                    self.speed_exponent += change;
                }
            }
            (Command::StepForward, _) => {
                self.step();
                self.ticker = None;
            }
            (Command::StepBack, Source::Replay(playback)) => {
                playback.seek(playback.game().ticks().saturating_sub(1));
                self.ticker = None;
            }
            (Command::SkipToEnd, Source::Replay(playback)) => playback.seek(u32::MAX),
            (Command::Restart, Source::Replay(playback)) => {
                playback.seek(0);
                self.resume(now);
            }
            (Command::Restart, &mut Source::Autopilot { shows_route, .. }) => {
                *self =
                    Self { speed_exponent: self.speed_exponent, ..Self::autopilot(context, now) };
                if shows_route {
                    self.execute(Command::ToggleRoute, now, context);
                }
            }
            (Command::ToggleRoute, Source::Autopilot { shows_route, .. }) => *shows_route ^= true,
            _ => {}
        }
    }

    fn speed(&self) -> String {
        let factor = 1 << self.speed_exponent.unsigned_abs();
        if self.speed_exponent < 0 { format!("1/{factor}") } else { format!("{factor}x") }
    }
}

impl Screen for WatchScreen {
    fn update(&mut self, input: Input, now: Instant, context: &mut Context) -> Option<Route> {
        match input {
            Input::Command(Command::Quit | Command::Back) => return Some(Route::Back),
            Input::Command(command) => self.execute(command, now, context),
            Input::Hidden => self.ticker = None,
            Input::Time => self.pass_time(now),
            _ => {}
        }
        if self.game().ending().is_some() {
            self.ticker = None;
        }
        None
    }

    fn deadline(&self) -> Option<Instant> {
        self.ticker.map(Ticker::deadline)
    }

    fn keymap(&self) -> Keymap {
        match self.source {
            Source::Replay(_) => Keymap::Replay,
            Source::Autopilot { .. } => Keymap::Autopilot,
        }
    }

    fn body_size(&self, context: &Context) -> Size {
        Scale::within(self.game(), layout::room_in(context.window)).size(self.game().board())
    }

    fn hints(&self, _context: &Context) -> Vec<KeyHint> {
        let own = match self.source {
            Source::Replay(_) => [("Left/Right", "step"), ("r", "again")],
            Source::Autopilot { .. } => [("v", "route"), ("r", "new game")],
        };
        [[("p", "pause"), ("+/-", "speed")], own, [("q", "leave"), ("?", "help")]].concat()
    }

    fn status(&self, _context: &Context) -> Option<String> {
        narration::outcome(self.game(), Sides::BY_START)
            .or_else(|| self.ticker.is_none().then(|| "Paused".to_owned()))
    }

    fn view(&self, frame: &mut Frame, layout: &Layout, _context: &Context) {
        let game = self.game();
        let mut board = BoardView::new(game, layout.theme, layout.body);
        let step = match &self.source {
            Source::Replay(playback) => {
                let last = playback.replay().result().ticks.to_string();
                format!("{:>1$}/{last}", game.ticks(), last.len())
            }
            Source::Autopilot { pilot, shows_route } => {
                board = board.with_route(pilot.route().filter(|_| *shows_route));
                game.ticks().to_string()
            }
        };
        board.draw(frame.buffer_mut());
        let mut shown = figures::of_game(game, Sides::BY_START, layout.theme);
        // A level's other figures are about its steps, which are shown anyway.
        shown.truncate(if game.ruleset().level().is_some() { 1 } else { 2 });
        shown.extend([figure("Step", step, 5), figure("Speed", self.speed(), 3)]);
        layout.header(frame, &self.title, &shown);
    }
}
