//! The user's saved games: those in the data folder, and those known to be elsewhere.

use std::cmp::Reverse;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use chess_core::GameResult;
use chess_core::pgn::Tags;

use crate::input::encoding::EncodingOption;
use crate::input::games::Games;

/// In the games' folder: the path of each game that was saved outside it, one a line.
const ELSEWHERE: &str = "elsewhere.txt";

/// A file with a game in it.
#[derive(Debug)]
pub struct SavedGame {
    pub path: PathBuf,
    pub tags: Tags,
}

impl SavedGame {
    pub fn is_unfinished(&self) -> bool {
        self.tags.result() == GameResult::Unfinished
    }

    fn read(path: PathBuf) -> Option<Self> {
        let game = Games::open_quietly(&path, EncodingOption::default()).ok()?.next()?.ok()?;
        Some(Self { path, tags: game.tags() })
    }
}

/// The files of the saved games, latest first.
pub fn paths() -> impl Iterator<Item = PathBuf> {
    let mut paths = Vec::new();
    if let Ok(folder) = folder() {
        let entries = fs::read_dir(&folder).into_iter().flatten().flatten();
        paths.extend(entries.map(|entry| entry.path()));
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "pgn"));
        paths.extend(elsewhere(&folder));
    }
    let dated = |path: PathBuf| {
        let modified = fs::metadata(&path).ok().filter(fs::Metadata::is_file)?.modified().ok()?;
        Some(Reverse((modified, path)))
    };
    let mut games: Vec<_> = paths.into_iter().filter_map(dated).collect();
    games.sort();
    games.dedup();
    games.into_iter().map(|Reverse((_, path))| path)
}

/// The unfinished game that was saved last.
pub fn latest_unfinished() -> Option<SavedGame> {
    paths().filter_map(SavedGame::read).find(SavedGame::is_unfinished)
}

/// A name for a game that starts now, in the games' folder.
pub fn new_path() -> Result<PathBuf> {
    let name = jiff::ZonedDateTime::now().strftime("%Y-%m-%d-%H%M%S.pgn").to_string();
    Ok(created_folder()?.join(name))
}

/// Counts the game at `path` among the saved games, wherever it is.
pub fn remember(path: &Path) -> Result<()> {
    let (folder, path) = (created_folder()?, std::path::absolute(path)?);
    if path.is_file() && path.parent() != Some(&folder) && !elsewhere(&folder).contains(&path) {
        let mut list = File::options().append(true).create(true).open(folder.join(ELSEWHERE))?;
        // Text with no control code stands as it is. Any other path is JSON, which no absolute one is.
        let plain =
            path.to_str().filter(|text| !text.contains(char::is_control)).map(str::to_owned);
        let line = plain.map_or_else(|| serde_json::to_string(path.as_os_str()), Ok)?;
        list.write_all(format!("{line}\n").as_bytes())?;
    }
    Ok(())
}

fn elsewhere(folder: &Path) -> Vec<PathBuf> {
    let list = fs::read_to_string(folder.join(ELSEWHERE)).unwrap_or_default();
    let path = |line| serde_json::from_str::<OsString>(line).unwrap_or_else(|_| line.into()).into();
    list.lines().map(path).filter(|path: &PathBuf| path.is_absolute()).collect()
}

fn folder() -> Result<PathBuf> {
    Ok(cli_support::data_folder()?.join("chess"))
}

fn created_folder() -> Result<PathBuf> {
    let folder = folder()?;
    cli_support::create_private_folder(&folder)
        .with_context(|| format!("cannot create {}", folder.display()))?;
    Ok(folder)
}
