//! The user's saved games: those in the data folder, and those known to be elsewhere.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use chess_core::GameResult;
use chess_core::pgn::Tags;

use crate::drafts::Drafts;
use crate::folder::{latest_first, pgn_files_in};
use crate::input::encoding::EncodingOption;
use crate::input::games::Games;

/// In the games' folder: the path of each game that was saved outside it, one a line.
const ELSEWHERE: &str = "elsewhere.txt";

/// The saved games and the drafts of one data folder.
#[derive(Clone, Debug)]
pub struct Library {
    /// The games' folder.
    folder: Option<PathBuf>,
}

/// A file with a game in it.
#[derive(Debug)]
pub struct SavedGame {
    /// Where it is.
    pub path: PathBuf,
    /// The tags of its first game.
    pub tags: Tags,
}

impl Library {
    /// The library in `data_folder`, where nothing is created until something is saved. Without a
    /// folder it is empty, and saving to it fails.
    pub fn new(data_folder: Option<&Path>) -> Self {
        Self { folder: data_folder.map(|data| data.join("chess")) }
    }

    /// The edits that have not been saved.
    pub fn drafts(&self) -> Drafts {
        Drafts::new(self.folder.as_ref().map(|folder| folder.join("drafts")))
    }

    /// The files of the saved games, latest first.
    pub fn paths(&self) -> Vec<PathBuf> {
        let Some(folder) = &self.folder else { return Vec::new() };
        let paths = pgn_files_in(folder).chain(elsewhere(folder));
        latest_first(paths).into_iter().map(|(_, path)| path).collect()
    }

    /// The unfinished game that was saved last.
    pub fn latest_unfinished(&self) -> Option<SavedGame> {
        let mut games = self.paths().into_iter().filter_map(SavedGame::read);
        games.find(|game| game.tags.result() == GameResult::Unfinished)
    }

    /// The games' folder, which may not exist yet.
    pub(crate) fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// Counts the game at `path` among the saved games, wherever it is.
    pub(crate) fn remember(&self, path: &Path) -> io::Result<()> {
        let Some(folder) = self.folder() else { return Ok(()) };
        let path = std::path::absolute(path)?;
        if path.parent() == Some(folder) || elsewhere(folder).contains(&path) {
            return Ok(());
        }
        // Text with no control code stands as it is. Any other path is JSON, which no absolute one is.
        let line = match path.to_str() {
            Some(text) if !text.contains(char::is_control) => text.to_owned(),
            _ => serde_json::to_string(path.as_os_str())?,
        };
        cli_support::create_private_folder(folder)?;
        let mut list = File::options().append(true).create(true).open(folder.join(ELSEWHERE))?;
        list.write_all(format!("{line}\n").as_bytes())
    }
}

impl SavedGame {
    fn read(path: PathBuf) -> Option<Self> {
        let mut games = Games::open_quietly(&path, EncodingOption::default()).ok()?;
        let tags = games.next()?.ok()?.tags();
        Some(Self { path, tags })
    }
}

fn elsewhere(folder: &Path) -> Vec<PathBuf> {
    let list = fs::read_to_string(folder.join(ELSEWHERE)).unwrap_or_default();
    let read = |line| serde_json::from_str::<OsString>(line).unwrap_or_else(|_| line.into());
    list.lines().map(read).map(PathBuf::from).filter(|path| path.is_absolute()).collect()
}
