//! Watching a game that plays itself: a replay, or the autopilot.

use std::time::{Duration, Instant};

use ratatui::Frame;
use ratatui::layout::Size;
use snake_core::{Autopilot, Game, Playback, TableId};
use tui_kit::{Binding, Keymap};

use super::destination::Route;
use super::page::Page;
use super::shared::{Context, Input, fitting_size};
use crate::narration::{self, Sides};
use crate::session::{PastGame, Ticker, random_seed};
use crate::widgets::board::{BoardView, Scale};
use crate::widgets::figures::{self, figure};
use crate::widgets::layout::{self, Layout};

/// Speeds are powers of two, from a quarter of the game's own pace.
const SPEED_EXPONENTS: std::ops::RangeInclusive<i32> = -2..=10;
/// Above this rate, several steps share a frame.
const SHORTEST_FRAME: Duration = Duration::from_millis(20);
/// The end of a round stays up for this many steps' time.
const ROUND_BREAK_STEPS: u32 = 10;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Command {
    Pause,
    /// Doubles the speed, or with -1 halves it.
    ChangeSpeed(i32),
    StepForward,
    StepBack,
    SkipToEnd,
    Restart,
    ToggleRoute,
    Leave,
}

#[derive(Debug)]
enum Source {
    Replay(Box<Playback>),
    Autopilot { pilot: Box<Autopilot>, shows_route: bool },
}

impl Source {
    fn game(&self) -> &Game {
        match self {
            Self::Replay(playback) => playback.game(),
            Self::Autopilot { pilot, .. } => pilot.game(),
        }
    }
}

#[derive(Debug)]
pub(crate) struct WatchScreen {
    source: Source,
    /// The table that such a game would be for, which gives its title and its look.
    table: TableId,
    is_practice: bool,
    speed_exponent: i32,
    /// `None` while paused, and at the end.
    ticker: Option<Ticker>,
}

impl WatchScreen {
    pub(crate) fn replay(game: PastGame, context: &Context) -> Self {
        let source = Source::Replay(Box::new(Playback::new(game.replay)));
        Self {
            table: game.table,
            is_practice: game.is_practice,
            ..Self::start(source, context.now)
        }
    }

    pub(crate) fn autopilot(context: &Context) -> Self {
        let pilot = Box::new(new_pilot(context));
        Self::start(Source::Autopilot { pilot, shows_route: false }, context.now)
    }

    fn start(source: Source, now: Instant) -> Self {
        let table = TableId::of(source.game().ruleset(), None);
        let mut screen =
            Self { source, table, is_practice: false, speed_exponent: 0, ticker: None };
        screen.resume(now);
        screen
    }

    fn title(&self) -> String {
        let kind = match self.source {
            Source::Replay(_) => "Replay",
            Source::Autopilot { .. } => "Autopilot",
        };
        let game = self.game();
        // A replay does not say who steered the second snake.
        if game.duel().is_some() {
            return kind.to_owned();
        }
        format!("{kind}: {}", narration::game_title(game, &self.table))
    }

    fn game(&self) -> &Game {
        self.source.game()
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
        if let Some(mut ticker) = self.ticker
            && ticker.deadline() <= now
        {
            let (steps, _) = self.frame();
            for _ in 0..steps {
                self.step();
            }
            let (_, interval) = self.frame();
            ticker.tick(now, interval);
            self.ticker = Some(ticker);
        }
        if self.game().ending().is_some() {
            self.ticker = None;
        }
    }

    fn restart(&mut self, context: &Context) {
        match &mut self.source {
            Source::Replay(playback) => playback.seek(0),
            Source::Autopilot { pilot, .. } => {
                **pilot = new_pilot(context);
                // The new board may have been fitted to another window.
                self.table = TableId::of(pilot.game().ruleset(), None);
            }
        }
        self.resume(context.now);
    }

    fn speed(&self) -> String {
        let factor = 1 << self.speed_exponent.unsigned_abs();
        if self.speed_exponent < 0 { format!("1/{factor}") } else { format!("{factor}x") }
    }
}

fn new_pilot(context: &Context) -> Autopilot {
    let profile = &context.app.profile;
    let settings = profile.preferences().settings(fitting_size(context.window));
    Autopilot::new(settings, profile.chosen_seed().unwrap_or_else(random_seed))
}

impl Page for WatchScreen {
    type Command = Command;

    fn keymap(&self, _context: &Context) -> Keymap<Command> {
        const STEP_KEYS: &str = "Right .";
        let own = match self.source {
            Source::Replay(_) => [
                Binding::new("Left ,", Command::StepBack)
                    .and(STEP_KEYS, Command::StepForward)
                    .help_name("Left, Right")
                    .footer("step")
                    .help("step back, forward"),
                Binding::new("r Home", Command::Restart).footer("again").help("start again"),
                Binding::new("End", Command::SkipToEnd).help("skip to the end"),
            ],
            Source::Autopilot { .. } => [
                Binding::new(STEP_KEYS, Command::StepForward).help("take one step"),
                Binding::new("v", Command::ToggleRoute)
                    .footer("route")
                    .help("view the planned route"),
                Binding::new("r", Command::Restart).footer("new game").help("start a new game"),
            ],
        };
        Keymap::from([
            Binding::new("p Space", Command::Pause).footer("pause").help("pause and resume"),
            Binding::new("+ = Up", Command::ChangeSpeed(1))
                .and("- _ Down", Command::ChangeSpeed(-1))
                .help_name("+, -")
                .footer("speed")
                .help("faster, slower"),
        ])
        .chain(own.into())
        .with(Binding::new("q Esc", Command::Leave).footer("leave").help("leave"))
    }

    fn execute(&mut self, command: Command, context: &mut Context) -> Route {
        match (command, &mut self.source) {
            (Command::Pause, _) if self.ticker.is_some() => self.ticker = None,
            (Command::Pause, _) => self.resume(context.now),
            (Command::ChangeSpeed(change), _) => {
                let exponent = self.speed_exponent + change;
                if SPEED_EXPONENTS.contains(&exponent) {
                    self.speed_exponent = exponent;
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
            (Command::Restart, _) => self.restart(context),
            (Command::ToggleRoute, Source::Autopilot { shows_route, .. }) => {
                *shows_route = !*shows_route;
            }
            (Command::Leave, _) => return Route::Back,
            (Command::StepBack | Command::SkipToEnd | Command::ToggleRoute, _) => {}
        }
        Route::Stay
    }

    fn update(&mut self, input: &Input, context: &mut Context) -> Route {
        if let Input::Tick = input {
            self.pass_time(context.now);
        }
        Route::Stay
    }

    fn hide(&mut self) {
        self.ticker = None;
    }

    fn deadline(&self) -> Option<Instant> {
        self.ticker.map(Ticker::deadline)
    }

    fn body_size(&self, context: &Context) -> Size {
        Scale::size_within(self.game().board(), layout::room_in(context.window))
    }

    fn has_outer_wall(&self) -> bool {
        !self.game().board().wraps()
    }

    fn status(&self, _context: &Context) -> Option<String> {
        narration::outcome(self.game(), Sides::BY_START)
            .or_else(|| self.ticker.is_none().then(|| "Paused".to_owned()))
    }

    fn view(&mut self, frame: &mut Frame, layout: &Layout, _context: &Context) {
        let game = self.game();
        let mut board = BoardView::new(game, layout.theme, layout.body)
            .with_chapter(self.table.chapter())
            .with_solid_wall(layout.solid_wall());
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
        layout.marked_header(frame, &self.title(), narration::title_mark(self.is_practice), &shown);
    }
}
