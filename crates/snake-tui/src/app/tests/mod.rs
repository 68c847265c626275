//! The screens, driven through the event loop with a clock that the test moves.

mod files;
mod looks;
mod modes;
mod play;

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use jiff::ZonedDateTime;
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use ratatui::layout::Size;
use snake_core::{Autopilot, Direction, Settings};
use tempfile::TempDir;
use tui_kit::{Charset, ColorDepth, Event, KeyCode, text};

use super::App;
use super::event_loop::EventLoop;
use crate::screens::Route;
use crate::session::{Mode, Profile};
use crate::storage::{Choice, ScoreFile, SizeChoice, Store};

const WINDOW: Size = Size::new(80, 24);
const SEED: u64 = 3;
const SMALL: &str = "12x10-o10-t100";
/// The keys for each step of a shortest way through the first level.
const FIRST_LEVEL: &str = "ssssddddddwwwwwwaaaaasssssddddddddwwwwwa";
/// From the key that resumes a game to its moving again.
const COUNTDOWN: u64 = 1_200;

fn clock() -> ZonedDateTime {
    "2027-01-31T12:00Z[UTC]".parse().unwrap()
}

/// A data folder that holds the score file fixture.
fn folder_with_scores() -> TempDir {
    let folder = TempDir::new().unwrap();
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/snake");
    fs::copy(fixtures.join("snake-scores.json"), folder.path().join("snake-scores.json")).unwrap();
    folder
}

fn saved_scores(folder: &TempDir) -> ScoreFile {
    let mut store = Store::<ScoreFile>::in_folder(folder.path());
    store.refresh().unwrap();
    store.get().clone()
}

/// The name and score of each saved entry of `table`, with a `?` after one that is practice. Every
/// replay among them must be true.
fn saved(folder: &TempDir, table: &str) -> Vec<String> {
    let scores = saved_scores(folder);
    let entries = scores.table(&table.parse().unwrap()).best_first();
    let describe = |(_, entry): (usize, &snake_core::GameEntry)| {
        entry.whole_replay().inspect(|replay| replay.verify().unwrap());
        format!("{} {}{}", entry.name(), entry.score(), if entry.is_practice() { "?" } else { "" })
    };
    entries.map(describe).collect()
}

fn flags(settings: &str) -> [Choice; 4] {
    let settings: Settings = settings.parse().unwrap();
    [
        Choice::Size(SizeChoice::Fixed(settings.size())),
        Choice::Obstacles(settings.density()),
        Choice::Tick(settings.pace()),
        Choice::Wrap(settings.wraps()),
    ]
}

/// Classic play on the boards of [`SEED`].
fn launch(folder: &TempDir, flags: impl IntoIterator<Item = Choice>) -> Player {
    launch_at(Route::Play(Mode::Classic), folder, flags)
}

fn launch_at(route: Route, folder: &TempDir, flags: impl IntoIterator<Item = Choice>) -> Player {
    Player::new(Profile::open(folder.path(), flags, clock).with_seed(Some(SEED)), route)
}

struct Player {
    event_loop: EventLoop,
    now: Instant,
    has_left: bool,
}

impl Player {
    fn new(profile: Profile, route: Route) -> Self {
        let now = Instant::now();
        let app = App::new(profile, route, WINDOW, now);
        Self {
            event_loop: EventLoop::new(app, ColorDepth::True, Charset::Unicode),
            now,
            has_left: false,
        }
    }

    fn event(&mut self, event: Event) -> &mut Self {
        self.has_left |= self.event_loop.handle(Some(event), self.now).is_break();
        self
    }

    /// Presses a key for each character; `\n` is Enter, and `\x1b` is Esc.
    fn keys(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            let code = match key {
                '\n' => KeyCode::Enter,
                '\x1b' => KeyCode::Esc,
                _ => KeyCode::Char(key),
            };
            self.event(Event::Key(code.into()));
        }
        self
    }

    fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.event_loop.app.context.window = Size::new(width, height);
        self.event(Event::Resize)
    }

    fn wait(&mut self, milliseconds: u64) -> &mut Self {
        let end = self.now + Duration::from_millis(milliseconds);
        while self.event_loop.app.deadline().is_some_and(|deadline| deadline <= end) {
            self.next_deadline();
        }
        self.now = end;
        self
    }

    fn next_deadline(&mut self) -> &mut Self {
        self.now = self.event_loop.app.deadline().expect("something is moving");
        assert!(self.event_loop.handle(None, self.now).is_continue());
        self
    }

    /// Steers as the autopilot would until the score is reached, or the board is full.
    fn score(&mut self, settings: &str, score: u32) -> &mut Self {
        self.follow(&mut Autopilot::new(settings.parse().unwrap(), SEED), score)
    }

    fn follow(&mut self, pilot: &mut Autopilot, score: u32) -> &mut Self {
        while pilot.game().score() < score && pilot.game().ending().is_none() {
            pilot.step();
            let key = match pilot.game().snake().heading() {
                Direction::Up => "w",
                Direction::Down => "s",
                Direction::Left => "a",
                Direction::Right => "d",
            };
            self.keys(key).next_deadline();
        }
        self
    }

    /// Takes a step for each key.
    fn steps(&mut self, keys: &str) -> &mut Self {
        keys.split_inclusive(|_| true).fold(self, |player, key| player.keys(key).next_deadline())
    }

    /// Lets a running snake go straight on until it crashes.
    fn crash(&mut self) -> &mut Self {
        while !self.event_loop.app.screen().is_settling() {
            self.next_deadline();
        }
        self
    }

    fn buffer(&self) -> Buffer {
        let Size { width, height } = self.event_loop.app.context.window;
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        terminal.draw(|frame| self.event_loop.view(frame)).unwrap().buffer.clone()
    }

    fn text(&self) -> String {
        let buffer = self.buffer();
        let rows = buffer.area.rows().map(|row| {
            let mut line = String::new();
            while text::width(&line) < row.width.into() {
                line += buffer[(text::width(&line) as u16, row.y)].symbol();
            }
            line.trim_end().to_owned() + "\n"
        });
        rows.collect()
    }

    #[track_caller]
    fn sees(&mut self, text: &str) -> &mut Self {
        assert!(self.text().contains(text), "no {text:?} in\n{}", self.text());
        self
    }

    #[track_caller]
    fn lacks(&mut self, text: &str) -> &mut Self {
        assert!(!self.text().contains(text), "{text:?} in\n{}", self.text());
        self
    }

    /// The column and row of the head of the first ASCII snake, in cells of the screen.
    fn head(&self) -> (usize, usize) {
        self.find("@@")
    }

    fn find(&self, symbols: &str) -> (usize, usize) {
        let text = self.text();
        text.lines().enumerate().find_map(|(y, line)| Some((line.find(symbols)? / 2, y))).unwrap()
    }
}
