//! A large file of Snake's scores, and a game that soon ends with one more.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::{Value, json};
use snake_core::{Autopilot, Direction, Game, Recording, Scoreboard, Settings};

use super::chess_data::data_folder;

const SCORE_BYTES: usize = 35_000_000;

/// Writes tables of won games, each with its replay, and returns the size of the file.
pub(super) fn fill_scores(home: &Path) -> Result<usize> {
    let mut tables = Vec::new();
    let mut bytes = 0;
    while bytes < SCORE_BYTES {
        let table = full_table(format!("30x30-o0-t{}", 100 + tables.len()).parse()?)?;
        bytes += table.to_string().len();
        tables.push(table);
    }
    let text = json!({ "version": 3, "tables": tables }).to_string();
    fs::create_dir_all(data_folder(home))?;
    fs::write(data_folder(home).join("snake-scores.json"), &text)?;
    Ok(text.len())
}

/// One game of the autopilot's, under as many names as a table holds.
fn full_table(settings: Settings) -> Result<Value> {
    let mut autopilot = Autopilot::new(settings, 0);
    let mut recording = Recording::new(settings, 0);
    while autopilot.game().ending().is_none() {
        autopilot.step();
        recording.step(autopilot.game().snake().heading());
    }
    let replay = recording.replay().context("the game has no replay")?.to_text();
    let game = recording.game();
    let entry = |number| {
        json!({
            "name": format!("Player {number}"),
            "score": game.score(),
            "length": game.snake().length(),
            "date": "2026-03-04",
            "replay": replay,
        })
    };
    let entries: Vec<Value> = (0..Scoreboard::CAPACITY).map(entry).collect();
    Ok(json!({ "name": settings.to_string(), "entries": entries }))
}

/// The options for a board on which going straight on eats an apple and then hits the wall.
pub(super) fn short_game() -> Result<String> {
    let settings: Settings = "12x8-o0-t10".parse()?;
    let scores = |seed: &u64| {
        let mut game = Game::new(settings, *seed);
        while game.ending().is_none() {
            game.step(Direction::Right);
        }
        game.score() > 0
    };
    let seed = (0..10_000).find(scores).context("no board has an apple straight ahead")?;
    Ok(format!("--size 12x8 --obstacles 0 --tick 10 --name Ada --seed {seed}"))
}
