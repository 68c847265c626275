//! The screens, driven through the shell with a clock that the test moves.

mod behaviour;
mod looks;

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use cli_support::DataFile;
use jiff::ZonedDateTime;
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use ratatui::layout::Size;
use snake_core::{Autopilot, Direction, Settings};
use tempfile::TempDir;
use terminal_session::{ColorDepth, Event, KeyCode, text};

use super::App;
use super::shell::{Program, Shell};
use crate::preferences::{Choice, SizeChoice};
use crate::scorekeeper::Scorekeeper;
use crate::setup::Boards;
use crate::storage::ScoreFile;

const WINDOW: Size = Size::new(80, 24);
const SEED: u64 = 3;
const SMALL: &str = "12x10-o10-t100";

fn calendar() -> ZonedDateTime {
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
    DataFile::in_folder(folder.path()).read().unwrap()
}

fn flags(settings: &str) -> [Choice; 4] {
    let settings: Settings = settings.parse().unwrap();
    [
        Choice::Size(SizeChoice::Fixed(settings.size())),
        Choice::Density(settings.density()),
        Choice::Pace(settings.pace()),
        Choice::Wrap(settings.wraps()),
    ]
}

fn launch(folder: &TempDir, flags: impl IntoIterator<Item = Choice>) -> Player<App> {
    let keeper = Scorekeeper::open(folder.path(), None, calendar);
    let settings_file = DataFile::in_folder(folder.path());
    Player::new(App::new(keeper, settings_file, flags, Boards::Seeded(SEED), WINDOW))
}

struct Player<P> {
    shell: Shell<P>,
    now: Instant,
    has_left: bool,
}

impl<P: Program> Player<P> {
    fn new(program: P) -> Self {
        let shell = Shell::new(program, WINDOW, ColorDepth::True);
        Self { shell, now: Instant::now(), has_left: false }
    }

    fn event(&mut self, event: Event) -> &mut Self {
        self.has_left |= self.shell.handle(Some(event), self.now).is_break();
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
        self.shell.window = Size::new(width, height);
        self.event(Event::Resize)
    }

    fn wait(&mut self, milliseconds: u64) -> &mut Self {
        let end = self.now + Duration::from_millis(milliseconds);
        while self.shell.program.deadline().is_some_and(|deadline| deadline <= end) {
            self.next_deadline();
        }
        self.now = end;
        self
    }

    fn next_deadline(&mut self) -> &mut Self {
        self.now = self.shell.program.deadline().expect("something is moving");
        assert!(self.shell.handle(None, self.now).is_continue());
        self
    }

    /// Steers as the autopilot would until the score is reached, or the board is full.
    fn score(&mut self, settings: &str, score: u32) -> &mut Self {
        let mut pilot = Autopilot::new(settings.parse().unwrap(), SEED);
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

    fn buffer(&self) -> Buffer {
        let Size { width, height } = self.shell.window;
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        terminal.draw(|frame| self.shell.view(frame)).unwrap().buffer.clone()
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

    /// The column and row of the head of an ASCII snake, in cells of the screen.
    fn head(&self) -> (usize, usize) {
        let text = self.text();
        text.lines().enumerate().find_map(|(y, line)| Some((line.find("@@")? / 2, y))).unwrap()
    }
}
