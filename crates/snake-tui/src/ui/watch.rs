//! Watching a game that plays itself: a replay, or the autopilot.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use ratatui::Frame;
use ratatui::layout::Size;
use snake_core::{Autopilot, Game, Playback, Replay, Table};
use terminal_session::Charset;

use super::field::{self, Field};
use super::keys::{Command, Hint, Keymap};
use super::page::{self, Notice, Page};
use super::play::ending_sentence;
use super::shell::{Input, Program};
use super::ticker::Ticker;
use crate::setup::Setup;

/// Speeds are powers of two, from a quarter of the game's own pace.
const SPEED_EXPONENTS: std::ops::RangeInclusive<i32> = -2..=10;
/// Above this rate, several steps share a frame.
const SHORTEST_FRAME: Duration = Duration::from_millis(20);

#[derive(Debug)]
enum Show {
    Replay(Box<Playback>),
    Autopilot { pilot: Box<Autopilot>, setup: Setup, window: Size, shows_route: bool },
}

#[derive(Debug)]
pub(crate) struct Watch {
    show: Show,
    charset: Charset,
    speed_exponent: i32,
    /// `None` while paused, and at the end.
    ticker: Option<Ticker>,
}

impl Watch {
    pub(crate) fn replay(replay: Replay, charset: Charset, now: Instant) -> Self {
        Self::start(Show::Replay(Box::new(Playback::new(replay))), charset, now)
    }

    pub(crate) fn autopilot(setup: Setup, window: Size, now: Instant) -> Self {
        let pilot = Box::new(new_pilot(setup, window));
        let show = Show::Autopilot { pilot, setup, window, shows_route: false };
        Self::start(show, setup.preferences.charset, now)
    }

    fn start(show: Show, charset: Charset, now: Instant) -> Self {
        let mut watch = Self { show, charset, speed_exponent: 0, ticker: None };
        watch.resume(now);
        watch
    }

    fn game(&self) -> &Game {
        match &self.show {
            Show::Replay(playback) => playback.game(),
            Show::Autopilot { pilot, .. } => pilot.game(),
        }
    }

    /// How many steps the next frame takes, and how long it lasts.
    fn frame(&self) -> (u32, Duration) {
        let step = self.game().tick_interval().div_f64(2_f64.powi(self.speed_exponent));
        let steps = SHORTEST_FRAME.div_duration_f64(step).ceil() as u32;
        (steps, step * steps)
    }

    fn resume(&mut self, now: Instant) {
        self.ticker = Some(Ticker::start(now, self.frame().1));
    }

    fn step(&mut self) {
        match &mut self.show {
            Show::Replay(playback) => playback.step(),
            Show::Autopilot { pilot, .. } => pilot.step(),
        }
    }

    fn obey(&mut self, command: Command, now: Instant) -> ControlFlow<()> {
        match (command, &mut self.show) {
            (Command::Quit | Command::Back, _) => return ControlFlow::Break(()),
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
            (Command::StepBack, Show::Replay(playback)) => {
                playback.seek(playback.game().ticks().saturating_sub(1));
                self.ticker = None;
            }
            (Command::SkipToEnd, Show::Replay(playback)) => playback.seek(u32::MAX),
            (Command::Restart, Show::Replay(playback)) => {
                playback.seek(0);
                self.resume(now);
            }
            (Command::Restart, Show::Autopilot { pilot, setup, window, .. }) => {
                **pilot = new_pilot(*setup, *window);
                self.resume(now);
            }
            (Command::ToggleRoute, Show::Autopilot { shows_route, .. }) => *shows_route ^= true,
            _ => {}
        }
        ControlFlow::Continue(())
    }

    fn speed(&self) -> String {
        let factor = 1 << self.speed_exponent.unsigned_abs();
        if self.speed_exponent < 0 { format!("1/{factor}") } else { format!("{factor}x") }
    }
}

fn new_pilot(setup: Setup, window: Size) -> Autopilot {
    let deal = setup.deal(page::board_to_fill(window));
    Autopilot::new(deal.settings, deal.seed)
}

impl Program for Watch {
    fn update(&mut self, input: Input, now: Instant) -> ControlFlow<()> {
        match (input, &mut self.show) {
            (Input::Command(command), _) => self.obey(command, now)?,
            (Input::Hidden, _) => self.ticker = None,
            (Input::Resized(size), Show::Autopilot { window, .. }) => *window = size,
            (Input::Time, _) => {
                let (steps, interval) = self.frame();
                if self.ticker.as_mut().is_some_and(|ticker| ticker.tick(now, interval)) {
                    (0..steps).for_each(|_| self.step());
                }
            }
            _ => {}
        }
        if self.game().ending().is_some() {
            self.ticker = None;
        }
        ControlFlow::Continue(())
    }

    fn deadline(&self) -> Option<Instant> {
        self.ticker.map(Ticker::deadline)
    }

    fn keymap(&self) -> Keymap {
        match self.show {
            Show::Replay(_) => Keymap::Replay,
            Show::Autopilot { .. } => Keymap::Autopilot,
        }
    }

    fn charset(&self) -> Charset {
        self.charset
    }

    fn body_size(&self) -> Size {
        field::size(self.game())
    }

    fn hints(&self) -> &'static [Hint] {
        const PAUSE: Hint = ("p", "pause");
        const SPEED: Hint = ("+/-", "speed");
        const LEAVE: Hint = ("q", "leave");
        const HELP: Hint = ("?", "help");
        match self.show {
            Show::Replay(_) => &[PAUSE, SPEED, ("Left/Right", "step"), ("r", "again"), LEAVE, HELP],
            Show::Autopilot { .. } => {
                &[PAUSE, SPEED, ("v", "route"), ("r", "new game"), LEAVE, HELP]
            }
        }
    }

    fn view(&self, frame: &mut Frame, page: &Page) {
        let game = self.game();
        let field = Field { game, theme: page.theme, area: page.body };
        let (title, steps) = match &self.show {
            Show::Replay(playback) => {
                field.draw(frame.buffer_mut(), None);
                let last = playback.replay().claim().ticks().to_string();
                ("Replay", format!("{:>1$}/{last}", game.ticks(), last.len()))
            }
            Show::Autopilot { pilot, shows_route, .. } => {
                field.draw(
                    frame.buffer_mut(),
                    shows_route.then(|| pilot.route()).into_iter().flatten(),
                );
                ("Autopilot", format!("{:<5}", game.ticks()))
            }
        };
        let figures = [
            ("Score", format!("{:<4}", game.score())),
            ("Length", format!("{:<3}", game.snake().length())),
            ("Step", steps),
            ("Speed", format!("{:<3}", self.speed())),
        ];
        page.header(frame, &format!("{title}, {}", Table::from(game.settings())), &figures);

        let status = match game.ending() {
            Some(ending) => Some(ending_sentence(ending)),
            None => self.ticker.is_none().then_some("Paused"),
        };
        if let Some(status) = status {
            page.notice(frame, &Notice::Remark(status.to_owned()));
        }
    }
}
