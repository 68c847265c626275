//! The screens, driven through the event loop with a clock that the test moves.

mod bytes;
mod daily;
mod files;
mod looks;
mod modes;
mod mouse;
mod play;

use std::fs;
use std::ops::RangeInclusive;
use std::path::Path;

use jiff::ZonedDateTime;
use snake_core::{Autopilot, Direction, Settings};
use tempfile::TempDir;
use tui_kit::testing::{self, Driver};
use tui_kit::{Charset, ColorDepth};

use crate::screens::{Destination, Shared};
use crate::session::{Mode, Profile};
use crate::storage::{CampaignProgress, Choice, Clearance, ScoreFile, SizeChoice, Store};

const SEED: u64 = 3;
const NORMAL: &str = "38x20-o5-t120";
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

/// A data folder in which each of the `cleared` levels took 1000 steps.
fn folder_with_campaign(cleared: RangeInclusive<usize>) -> TempDir {
    let folder = TempDir::new().unwrap();
    let mut store = Store::<CampaignProgress>::in_folder(folder.path());
    store.change(cleared.map(|level| Clearance { level, steps: 1_000 })).unwrap();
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
        if let Ok(replay) = entry.replay() {
            replay.verify().unwrap();
        }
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
    launch_at(Destination::Play(Mode::Classic), folder, flags)
}

fn launch_at(
    first: Destination,
    folder: &TempDir,
    flags: impl IntoIterator<Item = Choice>,
) -> Player {
    start(Profile::open(folder.path(), flags, clock).with_seed(Some(SEED)), first)
}

fn start(profile: Profile, first: Destination) -> Player {
    let shared = Shared::new(profile, ColorDepth::True, Charset::Unicode);
    Driver::new(super::start(testing::context(shared), first).unwrap())
}

fn key_for(direction: Direction) -> &'static str {
    match direction {
        Direction::Up => "w",
        Direction::Down => "s",
        Direction::Left => "a",
        Direction::Right => "d",
    }
}

type Player = Driver<Shared>;

/// What a player of Snake does.
trait Play {
    /// Steers as the autopilot would until the score is reached, or the board is full.
    fn score(&mut self, settings: &str, score: u32) -> &mut Self;

    fn follow(&mut self, pilot: &mut Autopilot, score: u32) -> &mut Self;

    /// Takes a step for each key.
    fn steps(&mut self, keys: &str) -> &mut Self;

    /// Lets the game run until the screen shows `text`.
    fn run_until(&mut self, text: &str) -> &mut Self;

    /// Lets a running snake go straight on until the game is over.
    fn crash(&mut self) -> &mut Self;

    /// The column and row of the head of the first ASCII snake, in cells of the board's size.
    fn head(&self) -> (u16, u16);

    fn cell_of(&self, symbols: &str) -> (u16, u16);
}

impl Play for Player {
    fn score(&mut self, settings: &str, score: u32) -> &mut Self {
        self.follow(&mut Autopilot::new(settings.parse().unwrap(), SEED), score)
    }

    fn follow(&mut self, pilot: &mut Autopilot, score: u32) -> &mut Self {
        self.unseen(|player| {
            while pilot.game().score() < score && pilot.game().ending().is_none() {
                pilot.step();
                player.write(key_for(pilot.game().snake().heading())).next_deadline();
            }
        })
    }

    fn steps(&mut self, keys: &str) -> &mut Self {
        self.unseen(|player| {
            for key in keys.chars() {
                player.write(&key.to_string()).next_deadline();
            }
        })
    }

    fn run_until(&mut self, text: &str) -> &mut Self {
        for _ in 0..1_000 {
            if self.text().contains(text) {
                break;
            }
            self.next_deadline();
        }
        self.shows(text)
    }

    fn crash(&mut self) -> &mut Self {
        // The title is "Game over" or "Match over".
        self.run_until(" over ")
    }

    fn head(&self) -> (u16, u16) {
        self.cell_of("@@")
    }

    fn cell_of(&self, symbols: &str) -> (u16, u16) {
        let place = self.find(symbols).unwrap();
        (place.x / 2, place.y)
    }
}
