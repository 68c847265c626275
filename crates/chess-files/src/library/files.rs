//! Where a library's files are, and the two lists that it keeps beside its games.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use chess_core::GameResult;
use chess_core::pgn::Tags;
use chess_study::identity::Identity;
use cli_support::AtomicFile;

use crate::drafts::Drafts;
use crate::folder::{latest_first, pgn_files_in};
use crate::game_file::is_same_file;
use crate::input::encoding::EncodingOption;
use crate::input::games::Games;

/// In the games' folder: the path of each game that was saved outside it, one a line.
const ELSEWHERE: &str = "elsewhere.txt";

/// In the games' folder: each name under which the user has imported games, one a line.
const NAMES: &str = "names.txt";

/// In the games' folder: the folder of the imported games.
pub(super) const IMPORTED: &str = "imported";

/// How the names start of the files of imported games that have no date.
pub(super) const UNDATED: &str = "undated";

/// The games and the drafts of one data folder.
#[derive(Clone, Debug)]
pub struct Library {
    /// The games' folder.
    folder: Option<PathBuf>,
    /// The user's name in the settings.
    name: Option<String>,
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
        Self { folder: data_folder.map(|data| data.join("chess")), name: None }
    }

    /// The same library, of a user who has given this `name` in the settings.
    #[must_use]
    pub fn with_name(self, name: Option<String>) -> Self {
        Self { name, ..self }
    }

    /// What tells the user's side in a game. It reads the names that games were imported under.
    pub fn identity(&self) -> Identity {
        Identity::new(&self.names())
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

    /// The files of all the games: the saved ones, and then the imported ones by month.
    pub fn files(&self) -> Vec<PathBuf> {
        let Some(folder) = &self.folder else { return Vec::new() };
        let mut imported: Vec<_> = pgn_files_in(&folder.join(IMPORTED)).collect();
        imported.sort();
        let saved = self.paths().into_iter().filter(|path| !self.is_imported(path));
        saved.chain(imported).collect()
    }

    /// Whether the games of the file at `path`, however that is spelt, are in the library.
    pub fn has_file(&self, path: &Path) -> bool {
        self.files().iter().any(|own| is_same_file(own, path))
    }

    /// Whether `path` is one of the files of imported games.
    pub fn is_imported(&self, path: &Path) -> bool {
        self.folder().is_some_and(|folder| path.parent() == Some(&folder.join(IMPORTED)))
    }

    /// Whether `path` is outside the data folder, and so is the user's own file.
    pub fn is_elsewhere(&self, path: &Path) -> bool {
        path.parent() != self.folder() && !self.is_imported(path)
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
        append_line(folder, ELSEWHERE, &line_for(&path)?)
    }

    /// Stops counting the file at `path`, which is elsewhere, among the saved games.
    pub(super) fn forget(&self, path: &Path) -> io::Result<()> {
        let Some(folder) = self.folder() else { return Ok(()) };
        let mut list = String::new();
        for other in elsewhere(folder).iter().filter(|&other| other != path) {
            list.push_str(&line_for(other)?);
            list.push('\n');
        }
        AtomicFile::replace(&folder.join(ELSEWHERE), list.as_bytes())
    }

    /// Every name that the user has played under.
    pub(super) fn names(&self) -> Vec<String> {
        let list = self.folder().and_then(|folder| fs::read(folder.join(NAMES)).ok());
        let list = list.unwrap_or_default();
        let list = cli_support::decode::text(&list, None).text;
        let names = list.lines().map(str::trim).filter(|name| !name.is_empty());
        names.map(str::to_owned).chain(self.name.clone()).collect()
    }

    /// Counts `name` among those, from now on.
    pub(super) fn remember_name(&self, name: &str) -> io::Result<()> {
        let Some(folder) = self.folder() else { return Ok(()) };
        let name = name.replace(char::is_control, " ");
        if self.names().contains(&name) {
            return Ok(());
        }
        append_line(folder, NAMES, &name)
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
    let list = fs::read(folder.join(ELSEWHERE)).unwrap_or_default();
    // One damaged line must not hide the others.
    let list = String::from_utf8_lossy(&list);
    let read = |line| serde_json::from_str::<OsString>(line).unwrap_or_else(|_| line.into());
    list.lines().map(read).map(PathBuf::from).filter(|path| path.is_absolute()).collect()
}

/// Text with no control code stands as it is. Any other path is JSON, which no absolute one is.
fn line_for(path: &Path) -> io::Result<String> {
    Ok(match path.to_str() {
        Some(text) if !text.contains(char::is_control) => text.to_owned(),
        _ => serde_json::to_string(path.as_os_str())?,
    })
}

fn append_line(folder: &Path, list: &str, line: &str) -> io::Result<()> {
    cli_support::create_private_folder(folder)?;
    let mut list = File::options().append(true).create(true).open(folder.join(list))?;
    list.write_all(format!("{line}\n").as_bytes())
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::ffi::OsStrExt;

    use super::*;

    #[test]
    fn the_list_of_games_elsewhere_opens_whole() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/saved-games");
        let [plain, latin] = &elsewhere(&folder)[..] else { panic!("it has two lines") };
        assert_eq!(plain, Path::new("/home/odile/très bien.pgn"));
        assert_eq!(latin.as_os_str().as_bytes(), b"/home/odile/\xE9.pgn");
    }
}
