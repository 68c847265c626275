//! Some PGN files, and some of their games.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Result, anyhow};
use chess_core::Position;

use super::listed_file::{ListedFile, Showing};
use super::usage::Usage;
use crate::input::encoding::EncodingOption;
use crate::library::Library;

/// Some PGN files, in order. Clones share them.
#[derive(Clone, Debug)]
pub struct Collection(Arc<Mutex<Files>>);

/// The files as they were at one moment.
pub(super) type Files = Vec<Arc<ListedFile>>;

/// Which file of a collection, and which game of that file; both from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct GameId {
    pub(super) file: u32,
    pub(super) index: u32,
}

/// Some games of a collection, to list.
#[derive(Debug)]
pub struct Selection {
    pub(super) collection: Collection,
    /// `None` for all.
    pub(super) games: Option<Vec<GameId>>,
    /// A position that they all reach, and so are opened at.
    pub(super) position: Option<Arc<Position>>,
}

impl Collection {
    /// Lists the games of `library` that can be read, with the user's side, and prints nothing. A
    /// file that is as it was in an `earlier` list is not read again.
    pub fn of_library(library: &Library, earlier: Option<&Self>) -> Self {
        let identity = Arc::new(library.identity());
        let earlier = earlier.map(Self::files).unwrap_or_default();
        let reusable = earlier.iter().filter(|file| file.is_listed_for(&identity));
        let reusable: HashMap<_, _> = reusable.map(|file| (&file.path, file)).collect();
        let mut usage = Usage::default();
        let list = |path: PathBuf| {
            if let Some(&file) = reusable.get(&path) {
                return Some(Arc::clone(file));
            }
            let identity = Some(Arc::clone(&identity));
            let encoding = EncodingOption::default();
            let file =
                ListedFile::read(&path, encoding, None, identity, &mut usage, Showing::Nothing);
            file.ok().map(Arc::new)
        };
        Self(Arc::new(Mutex::new(library.files().into_iter().filter_map(list).collect())))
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
        count_games(&self.files())
    }

    /// Whether there is no game.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Checks that every file was read to its end.
    ///
    /// # Errors
    ///
    /// Why the first that breaks off does.
    pub fn ensure_whole(&self) -> Result<()> {
        match self.files().iter().find_map(|file| file.error.clone()) {
            Some(error) => Err(anyhow!(error)),
            None => Ok(()),
        }
    }

    pub(super) fn of(files: Vec<ListedFile>) -> Self {
        Self(Arc::new(Mutex::new(files.into_iter().map(Arc::new).collect())))
    }

    /// The files as they are now. One that can no longer be read stays as it was.
    pub(super) fn files(&self) -> Files {
        let mut files = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        for file in files.iter_mut().filter(|file| file.has_changed()) {
            if let Ok(new) = file.read_again() {
                *file = Arc::new(new);
            }
        }
        files.clone()
    }
}

impl From<Collection> for Selection {
    fn from(collection: Collection) -> Self {
        Self { collection, games: None, position: None }
    }
}

pub(super) fn all_games(files: &Files) -> impl Iterator<Item = GameId> {
    (0..).zip(files).flat_map(|(file, listed)| {
        (0..listed.rows.len() as u32).map(move |index| GameId { file, index })
    })
}

pub(super) fn count_games(files: &Files) -> usize {
    files.iter().map(|file| file.rows.len()).sum()
}

/// Whether no file has been listed again between the two moments.
pub(super) fn are_same(one: &Files, other: &Files) -> bool {
    one.len() == other.len() && one.iter().zip(other).all(|(one, other)| Arc::ptr_eq(one, other))
}
