//! The rules, seen from outside.

mod arcade;
mod autopilot;
mod boards;
mod campaign;
mod duels;
mod levels;
mod replays;
mod rules;
mod scores;
mod solver;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use snake_core::{Density, Game, Pace, Position, Recording, Replay, Settings, Size};

fn settings(text: &str) -> Settings {
    text.parse().unwrap()
}

/// The only apple.
fn apple(game: &Game) -> Option<Position> {
    game.apples().next()
}

/// The game comes back from its text, and can be carried on from there.
fn assert_replay_holds(recording: &Recording) {
    let replay = recording.replay().unwrap();
    assert_eq!(Replay::from_text(&replay.to_text()).as_ref(), Ok(&replay));
    assert_eq!(Recording::resume(&replay).unwrap().replay(), Some(replay));
}

/// Any settings whose sides are at most `longest`.
fn any_settings(longest: u16) -> impl Strategy<Value = Settings> {
    (8..=longest, 8..=longest, Density::PERCENT, any::<bool>()).prop_map(
        |(width, height, percent, wraps)| {
            let density = Density::new(percent).unwrap();
            let pace = Pace::new(120).unwrap();
            Settings::new(Size::at_most(width, height), density, pace).with_wrap(wraps)
        },
    )
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// The autopilot's game as the direction of each tick.
fn winning_directions(settings: Settings, seed: u64) -> Vec<snake_core::Direction> {
    let mut autopilot = snake_core::Autopilot::new(settings, seed);
    let mut directions = Vec::new();
    while autopilot.game().ending().is_none() {
        autopilot.step();
        directions.push(autopilot.game().snake().heading());
    }
    directions
}
