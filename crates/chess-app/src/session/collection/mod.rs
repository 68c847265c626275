//! The games of the open files, which the list, the analysis board and the explorer share.
//!
//! A [`Collection`] keeps a [`Row`] and an offset for each game, and reads the game itself when it
//! is wanted. A file that has changed, as when a game is written back, is listed again.

mod derived;
mod explorer;
mod file;
mod game;
mod listing;
mod query;
mod row;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Result, anyhow, bail};
use chess_core::Position;

pub use self::explorer::{Explorer, Findings};
use self::file::{ListedFile, Room, Showing};
pub use self::game::ListedGame;
pub use self::listing::{Entry, Listing, SortKey};
pub use self::row::Row;
use chess_files::input::encoding::EncodingOption;
use chess_files::input::games::FaultyInput;
use chess_files::input::is_archive;

/// To open one game of a file larger than this, or of an archive a tenth as large, the others are
/// not listed: that would take more than a second.
const MAX_BYTES_AROUND_A_GAME: u64 = 256 << 20;

/// Some PGN files, in order. Clones share them.
#[derive(Clone)]
pub struct Collection(Arc<Mutex<Files>>);

/// The files as they were at one moment.
type Files = Vec<Arc<ListedFile>>;

/// Which file of a collection, and which game of that file; both from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct GameId {
    file: u32,
    index: u32,
}

impl Collection {
    /// Lists the games of `paths`, with a progress bar, and returns game `number` of them all, or
    /// else the first. A file that breaks off gives the games before, and [an error](Self::ensure_whole).
    pub fn open_at(
        paths: &[PathBuf],
        number: Option<u64>,
        encoding: EncodingOption,
    ) -> Result<ListedGame> {
        let only = number.filter(|_| matches!(paths, [path] if !is_quick_to_list(path)));
        let mut room = Room::default();
        let list = |path: &PathBuf| ListedFile::read(path, encoding, only, &mut room, Showing::Bar);
        let collection = Self::of(paths.iter().map(list).collect::<Result<_>>()?);
        let number = number.filter(|_| only.is_none()).unwrap_or(1);
        let order = all_games(&collection.files()).collect();
        if let Some(game) = ListedGame::new(&collection.clone().into(), order, number as usize - 1)
        {
            return Ok(game);
        }
        collection.ensure_whole()?;
        let files = collection.name();
        match collection.len() {
            0 => bail!(FaultyInput(format!("{files} holds no game"))),
            count => bail!("{files} has no game {number}: its last is game {count}"),
        }
    }

    /// Lists the games of those `paths` that can be read, and prints nothing.
    pub fn of_readable(paths: impl IntoIterator<Item = PathBuf>) -> Self {
        let (encoding, mut room) = (EncodingOption::default(), Room::default());
        let list =
            |path: PathBuf| ListedFile::read(&path, encoding, None, &mut room, Showing::Nothing);
        Self::of(paths.into_iter().flat_map(list).collect())
    }

    fn of(files: Vec<ListedFile>) -> Self {
        Self(Arc::new(Mutex::new(files.into_iter().map(Arc::new).collect())))
    }

    /// `games.pgn`, or `games.pgn and 2 more`; safe to print.
    pub fn name(&self) -> String {
        match &self.files()[..] {
            [] => String::new(),
            [only] => only.name.clone(),
            [first, rest @ ..] => format!("{} and {} more", first.name, rest.len()),
        }
    }

    /// How many games there are.
    pub fn len(&self) -> usize {
        self.files().iter().map(|file| file.rows.len()).sum()
    }

    /// Fails if a file could not be read to its end.
    pub fn ensure_whole(&self) -> Result<()> {
        let error = self.files().iter().find_map(|file| file.error.clone());
        error.map_or(Ok(()), |error| Err(anyhow!(error)))
    }

    /// The files as they are now. One that can no longer be read stays as it was.
    fn files(&self) -> Files {
        let mut files = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        for file in files.iter_mut().filter(|file| file.has_changed()) {
            if let Ok(new) = file.read_again() {
                *file = Arc::new(new);
            }
        }
        files.clone()
    }
}

fn is_quick_to_list(path: &Path) -> bool {
    let limit = MAX_BYTES_AROUND_A_GAME / if is_archive(path) { 10 } else { 1 };
    path.metadata().is_ok_and(|file| file.is_file() && file.len() <= limit)
}

fn all_games(files: &Files) -> impl Iterator<Item = GameId> {
    let games = |(file, listed): (u32, &Arc<ListedFile>)| {
        (0..listed.rows.len() as u32).map(move |index| GameId { file, index })
    };
    (0..).zip(files).flat_map(games)
}

fn are_same(one: &Files, other: &Files) -> bool {
    one.len() == other.len() && one.iter().zip(other).all(|(one, other)| Arc::ptr_eq(one, other))
}

/// Some games of a collection, to list.
pub struct Selection {
    collection: Collection,
    /// `None` for all.
    games: Option<Vec<GameId>>,
    /// A position that they all reach, and so are opened at.
    position: Option<Arc<Position>>,
}

impl From<Collection> for Selection {
    fn from(collection: Collection) -> Self {
        Self { collection, games: None, position: None }
    }
}
